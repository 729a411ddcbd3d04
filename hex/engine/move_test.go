package engine

import (
	"bytes"
	"context"
	"log"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/record"
	"bitply/hex/rules"
)

func TestClockKeepsMostOfTheTimeAndEndsBeforeTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, limit := range []time.Duration{time.Millisecond, 50 * time.Millisecond, 3 * time.Second, time.Hour} {
			deadline := time.Now().Add(limit)
			if c := NewClock(deadline); time.Until(c.Stop) < limit*4/5 || !c.Stop.Before(c.Watchdog) || !c.Watchdog.Before(deadline) {
				t.Errorf("%v: stop after %v, watchdog after %v", limit, time.Until(c.Stop), time.Until(c.Watchdog))
			}
		}
	})
}

func brokenSearch() { panic("broken") }

func TestWatchdogGivesTheBestMoveSoFarInTime(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	nothing, late := func() {}, func() { time.Sleep(time.Hour) }
	reported, occupied := rules.CellAt(4, 4), rules.CellAt(3, 3)
	for name, fault := range map[string]struct{ during, after func() }{
		"late search": {late, nothing}, "slow save": {nothing, late}, "panic": {brokenSearch, nothing}, "illegal move": {nothing, nothing},
	} {
		synctest.Test(t, func(t *testing.T) { // on a clock that is simulated
			deadline := time.Now().Add(time.Second)
			turn := Turn{Position: rules.NewPosition(rules.Square(7)).After(occupied), Clock: NewClock(deadline), After: func(Decision) { fault.after() }}
			d := turn.guard(t.Context(), func(_ context.Context, turn Turn) Decision {
				turn.Limits.Progress(analysis.Result{Move: reported})
				fault.during()
				return turn.stone(occupied, nil)
			})
			if d.Ply != (record.Ply{Player: rules.White, Cell: reported}) || !time.Now().Before(deadline) {
				t.Errorf("%s: %+v, with %v left", name, d, time.Until(deadline))
			}
			<-d.Done
		})
	}
	if !strings.Contains(logged.String(), "brokenSearch") {
		t.Errorf("the panic was logged as %q", &logged)
	}
}
