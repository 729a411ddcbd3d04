package htp

import (
	"cmp"
	"context"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// choose resigns only when the game is over.
func (c *call) choose() record.Ply {
	player := c.p.Turn()
	if winner, over := c.p.Winner(); over && winner == player {
		return record.Ply{Player: player, Kind: record.Pass}
	} else if over {
		return record.Ply{Player: player, Kind: record.Resign}
	}
	clock := engine.NewClock(time.Now().Add(c.clocks[player].allowance(lower(c.MoveTime, c.maxTime), c.p.Empty().Count())))
	// A controller whose clock has run out would get any cell, so the engine always gets a look.
	if look := time.Now().Add(30 * time.Millisecond); clock.Watchdog.Before(look) {
		clock.Watchdog = look
	}
	earlier, forgets := c.thinking, c.forgets
	move := c.Engine.Move(c.ctx, engine.Turn{
		Position: c.p, Clock: clock, Limits: analysis.Limits{Playouts: lower(c.Playouts, c.maxGames)},
		Swap: c.AllowSwap && (player == rules.Black || c.game.Len() == 1 && c.mayMirror()),
		Before: func(context.Context) {
			if await(earlier); forgets {
				c.Engine.Forget()
			}
		},
	})
	c.thinking = move.Done
	return move.Ply
}

// lower returns the lower of two limits, where 0 is none.
func lower[T cmp.Ordered](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

func (c *call) genMove() (reply string, err error) {
	start := time.Now()
	move := c.choose()
	c.clocks[move.Player].charge(time.Since(start))
	// A controller sends no undo for a pass or resignation that it did not send itself.
	if move.Kind != record.Pass && move.Kind != record.Resign {
		err = c.add(move, false)
	}
	c.ponderOn = c.game.Position()
	return move.Name(c.size()), err
}

// ponder searches the opponent's move until idle ends. The graph keeps what it finds.
func (s *Server) ponder(idle context.Context) {
	const longest = 5 * time.Minute // or a controller that was left open would use the machine for ever
	if p := s.game.Position(); s.Ponder && !s.forgets && p == s.ponderOn && idle.Err() == nil {
		s.think(idle, p, analysis.Limits{Time: longest, Playouts: lower(s.Playouts, s.maxGames), Exhaustive: true}, func(analysis.Result) {})
	}
}

// think searches in the background, once the engine is free.
func (s *Server) think(ctx context.Context, p rules.Position, limits analysis.Limits, found func(analysis.Result)) {
	earlier, done := s.thinking, make(chan struct{})
	s.thinking = done
	go func() {
		defer close(done)
		await(earlier)
		found(s.Engine.Search(ctx, p, limits))
	}()
}

func await(thinking <-chan struct{}) {
	if thinking != nil {
		<-thinking
	}
}

// idleEngine waits for any search in the background.
func (s *Server) idleEngine() *engine.Engine {
	await(s.thinking)
	return s.Engine
}
