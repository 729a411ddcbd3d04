// Code generated from hex/internal/gumbel/proofs.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package gumbel

import (
	"context"
	"sync"

	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/internal/wide/side19/solver"
	"bitply/hex/internal/wide/side19/vc"
	"bitply/hex/rules"
)

// proof is who wins, with the stones and the carrier of the winning connection.
type proof struct {
	found  bool
	winner rules.Player
	cells  cellset.Set
}

func newProof(b *board.Board, winner rules.Player, carrier cellset.Set) proof {
	first, last := b.Edges(winner)
	return proof{true, winner, cellset.Flood(last, cellset.Flood(first, b.Stones[winner].Or(carrier))).AndNot(b.Dead)}
}

func (p *proof) value(mover rules.Player) float32 {
	if p.winner == mover {
		return 1
	}
	return -1
}

// These take megabytes, and a batch has thousands of players. The solver orders its work
// by the built-in network, so nobody waits for a batch while holding one.
var (
	hSearches = sync.Pool{New: func() any { return new(vc.HSearch) }}
	solvers   = sync.Pool{New: func() any { return solver.New(solver.Options{Threads: 1, Memory: make([]byte, 2<<20)}) }}
)

// connect returns what fill-in and connections prove.
func connect(b *board.Board) proof {
	if winner, over := b.Winner(); over {
		return newProof(b, winner, cellset.Set{})
	}
	s := hSearches.Get().(*vc.HSearch)
	defer hSearches.Put(s)
	switch s.Connect(b) {
	case vc.Won:
		return newProof(b, b.Turn, s.Own.Threat.Carrier)
	case vc.Lost:
		return newProof(b, b.Turn.Other(), s.Other.Threat.Carrier)
	}
	return proof{}
}

// solveBack gives exact values to a game's last turns, for as long as each takes no more
// than so many expansions.
func solveBack(turns []turn, expansions int) {
	if expansions == 0 {
		return
	}
	s := solvers.Get().(*solver.Solver)
	defer solvers.Put(s)
	for i := len(turns) - 1; i >= 0; i-- {
		t := &turns[i]
		r := s.Solve(context.Background(), &t.board, uint64(expansions), nil)
		if !r.Solved {
			return
		}
		t.proof, t.exact = newProof(&t.board, rules.Player(r.Proof.Winner), r.Proof.Cells), true
		value := t.proof.value(t.board.Turn)
		if move := int(r.Proof.Move); value > 0 && t.Value < 0 && t.board.Empty.AndNot(t.board.Vulnerable()).Has(move) {
			t.Policy = [cellset.Capacity]float32{} // the search missed the win
			t.Policy[move] = 1
		}
		t.Value = value
	}
}
