package side11

import (
	"testing"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// A loop over a set allocates if it is not inlined.
func TestPlayingAndEvaluatingDoNotAllocate(t *testing.T) {
	e := NewEvaluators(make([]byte, 1<<16), neural.NewEvaluator(neural.Small()))[0]
	b := New(rules.NewPosition(rules.Square(maxSide)))
	if n := testing.AllocsPerRun(4, func() {
		b.Play(b.Empty.Rest().Rest().First())
		e.Evaluate(&b)
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
