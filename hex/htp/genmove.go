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
func (s *Server) choose(ctx context.Context, colour string) (record.Ply, error) {
	player, err := rules.ParsePlayer(colour)
	if err != nil {
		return record.Ply{}, syntaxError(err)
	}
	p := s.positionFor(player)
	if winner, over := p.Winner(); over && winner == player {
		return record.Ply{Player: player, Kind: record.Pass}, nil
	} else if over {
		return record.Ply{Player: player, Kind: record.Resign}, nil
	}
	clock := engine.NewClock(time.Now().Add(s.clocks[player].allowance(lower(s.MoveTime, s.mohex.maxTime), p.Empty().Count())))
	// A controller whose clock has run out would get any cell, so the engine always gets a look.
	if look := time.Now().Add(30 * time.Millisecond); clock.Watchdog.Before(look) {
		clock.Watchdog = look
	}
	earlier, forgets := s.thinking, s.mohex.forgets
	move := s.Engine.Move(ctx, engine.Turn{
		Position: p, Clock: clock, Limits: analysis.Limits{Playouts: lower(s.Playouts, s.mohex.maxGames)},
		Swap: s.AllowSwap && (player == rules.Black || s.game.Len() == 1 && isSquare(p.Size())),
		Before: func(context.Context) {
			if await(earlier); forgets {
				s.Engine.Forget()
			}
		},
	})
	s.thinking = move.Done
	return move.Ply, nil
}

// lower returns the lower of two limits, where 0 is none.
func lower[T cmp.Ordered](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// await waits for a search that the watchdog has left running, if there is one.
func await(thinking <-chan struct{}) {
	if thinking != nil {
		<-thinking
	}
}

func (s *Server) suggestMove(ctx context.Context, args []string) (string, error) {
	move, err := s.choose(ctx, args[0])
	if err != nil {
		return "", err
	}
	return move.Name(s.size()), nil
}

func (s *Server) genMove(ctx context.Context, args []string) (string, error) {
	start := time.Now()
	move, err := s.choose(ctx, args[0])
	if err != nil {
		return "", err
	}
	s.clocks[move.Player].charge(time.Since(start))
	// A controller sends no undo for a pass or resignation that it did not send itself.
	if move.Kind != record.Pass && move.Kind != record.Resign {
		err = s.add(move)
	}
	s.ponderOn = s.game.Position()
	return move.Name(s.size()), err
}

// maxPonder keeps a controller that was left open from using the machine for ever.
const maxPonder = 5 * time.Minute

// ponder searches the opponent's move until idle ends. The graph keeps what it finds.
func (s *Server) ponder(idle context.Context) {
	p := s.game.Position()
	if !s.Ponder || s.mohex.forgets || p != s.ponderOn || idle.Err() != nil {
		return
	}
	s.think(idle, p, analysis.Limits{Time: maxPonder, Playouts: lower(s.Playouts, s.mohex.maxGames), Exhaustive: true}, func(analysis.Result) {})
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
