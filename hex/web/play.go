package web

import (
	"context"
	"math/rand/v2"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/search"
)

// levelHashMB holds the few playouts of any level below the best.
const levelHashMB = 4

type moveRequest struct {
	question
	Level string
}

func (b *Board) move(ctx context.Context, q moveRequest, send func(any)) error {
	source, err := q.unfinished()
	if err != nil {
		return err
	}
	level, err := engine.ParseLevel(q.Level)
	if err != nil {
		return err
	}
	e := b.Engine
	if level != engine.Best { // what the shared engine has learnt from hints would make it stronger
		if e, err = engine.New(engine.Options{Level: level, Seed: rand.Uint64(), Search: search.Options{Threads: 1, HashMB: levelHashMB}}); err != nil {
			return err
		}
		defer e.Close()
	}
	p := source.Position()
	turn := engine.Turn{Position: p, Limits: analysis.Limits{Time: b.within(b.MoveTime), Playouts: b.Playouts}, Swap: q.Swap && source.Len() < 2}
	var d engine.Decision
	if err = b.turns.Do(ctx, func(func()) { d = e.Move(ctx, turn) }); err == nil {
		send(map[string]string{"move": d.Name(p.Size())})
	}
	return err
}
