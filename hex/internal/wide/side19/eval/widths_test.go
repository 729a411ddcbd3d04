// Code generated from hex/internal/eval/widths_test.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package eval

import (
	"testing"

	"bitply/hex/internal/neural"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/rules"
)

// A loop over a set allocates if it is not inlined.
func TestPlayingAndEvaluatingDoNotAllocate(t *testing.T) {
	e := NewCache(make([]byte, 1<<16), Running(neural.Small())).NewEvaluator()
	b := board.New(rules.NewPosition(rules.Square(cellset.MaxSide)))
	if n := testing.AllocsPerRun(4, func() {
		b.Play(b.Empty.Rest().Rest().First())
		e.Evaluate(&b)
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
