package side11

import (
	"testing"

	"bitply/hex/rules"
)

// Whoever moves first on an empty board wins.
func TestRecalledProofHoldsOnlyForItsTurn(t *testing.T) {
	fresh := func() *Solver { return NewSolver(Options{Threads: 1, Memory: make([]byte, 1<<20)}) }
	start := rules.NewPosition(rules.Square(6))
	first, b := fresh(), New(start)
	first.Solve(t.Context(), &b, 0, nil)
	for mover := range rules.Player(2) {
		s, b := fresh(), New(start.WithTurn(mover))
		s.Learn(start.Size(), first.Proofs(start, 100))
		r := s.Solve(t.Context(), &b, 0, nil)
		if recalled := r.Expanded == 0; !r.Solved || rules.Player(r.Proof.Winner) != mover || recalled != (mover == rules.Black) {
			t.Errorf("with %v to move: %+v", mover, r)
		}
	}
}
