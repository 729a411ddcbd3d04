package side11

import (
	"context"
	"sync"
	"sync/atomic"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
	"bitply/search/mcts"
)

// Engine and the types below it implement package core's interfaces.
type Engine struct{}

func (Engine) Width() *core.Width                 { return &width }
func (Engine) Filled(p rules.Position) core.Board { return &anyBoard{New(p)} }

func (Engine) Unfilled(p rules.Position, dead rules.Cells) core.Board {
	b := &anyBoard{Unfilled(p)}
	b.Board.Dead = Pack(dead)
	return b
}

func (Engine) NewEvaluators(memory []byte, networks ...core.Network) (all []core.Evaluator) {
	for _, e := range NewEvaluators(memory, networks...) {
		all = append(all, anyEvaluator{e})
	}
	return all
}

func (Engine) NewSolver(memory []byte, threads int, guides ...core.Evaluator) core.Solver {
	options := Options{Threads: threads, Memory: memory}
	for _, guide := range guides {
		options.Guides = append(options.Guides, guide.(anyEvaluator).Evaluator)
	}
	return anySolver{NewSolver(options)}
}

type anyBoard struct{ Board }

func own(b core.Board) *Board { return &b.(*anyBoard).Board }

func (b *anyBoard) Size() rules.Size                  { return b.Board.Size }
func (b *anyBoard) Turn() rules.Player                { return b.Board.Turn }
func (b *anyBoard) Stones(p rules.Player) rules.Cells { return Unpack(b.Board.Stones[p]) }
func (b *anyBoard) Empty() rules.Cells                { return Unpack(b.Board.Empty) }
func (b *anyBoard) Dead() rules.Cells                 { return Unpack(b.Board.Dead) }
func (b *anyBoard) Moves() rules.Cells                { return Unpack(b.Board.Empty.AndNot(b.Vulnerable())) }
func (b *anyBoard) Ring(cell rules.Cell) core.Ring    { return b.rings[Number(cell)&cellMask] }

func (b *anyBoard) Result() mcts.Proof {
	winner, over := b.Winner()
	return proofFor(&b.Board, winner, over)
}

func proofFor(b *Board, winner rules.Player, proved bool) mcts.Proof {
	switch {
	case !proved:
		return mcts.Unproved
	case winner == b.Turn:
		return mcts.Won
	}
	return mcts.Lost
}

func (b *anyBoard) After(move rules.Cell) core.Board {
	next := *b
	next.Play(Number(move))
	return &next
}

func (b *anyBoard) Follow(parent core.Board, move rules.Cell) uint64 {
	if move == rules.NoCell || !own(parent).Empty.Has(Number(move)) {
		return 0
	}
	b.Board = *own(parent)
	b.Play(Number(move))
	return b.Key()
}

// A builder grows to megabytes.
var builders = sync.Pool{New: func() any { return new(Builder) }}

func (b *anyBoard) Threat(player rules.Player) core.Threat {
	builder := builders.Get().(*Builder)
	defer builders.Put(builder)
	builder.Build(&b.Board, player)
	t := &builder.Threat
	return core.Threat{Semi: t.Semi, Full: t.Full, Key: Cell(t.Key), Carrier: Unpack(t.Carrier), MustPlay: Unpack(t.MustPlay)}
}

func (b *anyBoard) Planes(grid *neural.Grid) {
	var in Input
	in.Set(&b.Board, b.Vulnerable())
	*grid = in.Grid
}

type anyEvaluator struct{ *Evaluator }

func (e *Entry) shared() core.Entry {
	return core.Entry{Width: &width, Behind: e.Behind[:], ValueLogit: e.ValueLogit}
}

func (e anyEvaluator) Evaluate(b core.Board) core.Entry { return e.Evaluator.Evaluate(own(b)).shared() }

func (e anyEvaluator) Get(key uint64) (core.Entry, bool) {
	found := e.cache.Get(key, &e.entry)
	return e.entry.shared(), found
}

func (e anyEvaluator) Put(key uint64, entry core.Entry) {
	e.cache.Put(key, &Entry{ValueLogit: entry.ValueLogit, Behind: [capacity]uint8(entry.Behind)}, 1)
}

type anySolver struct{ *Solver }

func (r Result) shared(b core.Board) core.Result {
	proof := proofFor(own(b), rules.Player(r.Proof.Winner), r.Solved)
	return core.Result{Proof: proof, Move: Cell(int(r.Proof.Move)), Cells: Unpack(r.Proof.Cells.Or(r.Open)), Work: r.Work, Expanded: r.Expanded, Estimate: r.Estimate}
}

func (s anySolver) Guide() core.Evaluator { return anyEvaluator{s.Threads[0].Guide} }

func (s anySolver) Solve(ctx context.Context, b core.Board, budget uint64, expanded *atomic.Uint64) core.Result {
	return s.Solver.Solve(ctx, own(b), budget, expanded).shared(b)
}

func (s anySolver) Prove(ctx context.Context, thread int, b core.Board, budget uint64) core.Result {
	return s.Threads[thread].Prove(ctx, own(b), budget, nil).shared(b)
}

func (s anySolver) Afresh(ctx context.Context, b core.Board, budget uint64) core.Result {
	return s.Solver.Afresh(ctx, own(b), budget).shared(b)
}

func (s anySolver) Known(b core.Board) (core.Result, bool) {
	if r, examined := s.Solver.Known(own(b)); examined {
		return r.shared(b), true
	}
	return core.Result{}, false
}
