package engine

import (
	"context"
	"math"
	"testing"
	"testing/synctest"
	"time"
)

func TestDecidedOnlyWhenTheLeadIsSafe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		timed, cancel := context.WithTimeout(t.Context(), 3*time.Second)
		defer cancel()
		time.Sleep(2 * time.Second) // 2,000 playouts so far leave time for 1,000
		for _, c := range []struct {
			ctx   context.Context
			lead  uint64
			empty int
			want  bool
		}{
			{timed, 990, 100, false}, {timed, 1010, 100, true}, {timed, 1010, 40, false}, {timed, math.MaxUint64, 40, false}, {timed, math.MaxUint64, 100, true},
			{t.Context(), 1e9, 100, false}, {t.Context(), math.MaxUint64, 100, true},
		} {
			if decided(c.ctx, start, 2000, c.lead, c.empty) != c.want {
				t.Errorf("a lead of %d with %d empty cells should give %v", c.lead, c.empty, c.want)
			}
		}
	})
}
