package timeman

import (
	"bytes"
	"context"
	"log"
	"math"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestPlanKeepsMostOfTheTimeAndEndsBeforeTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, limit := range []time.Duration{time.Millisecond, 50 * time.Millisecond, 3 * time.Second, time.Hour} {
			deadline := time.Now().Add(limit)
			if p := NewPlan(deadline); time.Until(p.Stop) < limit*4/5 || !p.Stop.Before(p.Watchdog) || !p.Watchdog.Before(deadline) {
				t.Errorf("%v: stop after %v, watchdog after %v", limit, time.Until(p.Stop), time.Until(p.Watchdog))
			}
		}
	})
}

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
			if Decided(c.ctx, start, 2000, c.lead, c.empty) != c.want {
				t.Errorf("a lead of %d with %d empty cells should give %v", c.lead, c.empty, c.want)
			}
		}
	})
}

func brokenSearch(context.Context) { panic("broken") }

func TestGuardLogsAPanicWithItsStack(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	if <-NewPlan(time.Now().Add(time.Hour)).Guard(t.Context(), brokenSearch); !strings.Contains(logged.String(), "brokenSearch") {
		t.Errorf("logged %q", &logged)
	}
}
