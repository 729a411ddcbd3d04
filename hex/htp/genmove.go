package htp

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/internal/timeman"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// choose resigns only when the game is over.
func (s *Server) choose(ctx context.Context, colour string) (record.Ply, error) {
	player, err := rules.ParsePlayer(colour)
	if err != nil {
		return record.Ply{}, fmt.Errorf("syntax error: %w", err)
	}
	p := s.game.Position().WithTurn(player)
	if winner, over := p.Winner(); over && winner == player {
		return record.Ply{Player: player, Kind: record.Pass}, nil
	} else if over {
		return record.Ply{Player: player, Kind: record.Resign}, nil
	}
	size := s.size()
	if s.AllowSwap && p.Empty() == size.Cells() && min(size.Width(), size.Height()) > 3 {
		// A strong first stone would be taken. On the solved boards a3 is the nearest to even.
		return record.Ply{Player: player, Cell: size.Named(0, 2)}, nil
	}
	swappable := s.AllowSwap && size.Width() == size.Height() &&
		s.game.Len() == 1 && player == rules.White && p.Stones(rules.Black).Count() == 1 && p.Stones(rules.White).Empty()

	plan := timeman.NewPlan(time.Now().Add(s.clocks[player].allowance(s.MoveTime, p.Empty().Count()))).Lenient()
	best, earlier := timeman.NewFallback(p, p.Empty()), s.thinking
	var swaps atomic.Bool
	s.thinking = plan.Guard(ctx, func(ctx context.Context) {
		await(earlier)
		if swaps.Store(swappable && s.Engine.Swaps(ctx, p, analysis.Limits{Playouts: s.Playouts})); !swaps.Load() {
			best.Offer(s.Engine.Search(ctx, p, analysis.Limits{Playouts: s.Playouts, Progress: func(a analysis.Result) { best.Offer(a.Move) }}).Move)
		}
	})
	if swaps.Load() {
		return record.Ply{Player: player, Kind: record.SwapPieces}, nil
	}
	return record.Ply{Player: player, Cell: best.Move()}, nil
}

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
	return move.Name(s.size()), s.game.Play(move)
}
