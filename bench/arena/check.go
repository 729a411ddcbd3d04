package arena

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bitply/bench/arena/internal/play"
)

// Check asks each entrant of a tournament that has not yet passed for its tagline and one
// move. It says what their problems are, and returns how many are broken.
func (e *Event) Check(ctx context.Context, plan Plan, say func(string)) (broken int, err error) {
	var unproven []int
	for i, p := range e.entrants() {
		if c, checked := e.checks[p.ID]; !checked || c.Fault != "" {
			unproven = append(unproven, i)
		}
	}
	err = e.inParallel(ctx, plan, unproven, func(player int, unlocked unlocker) error {
		var c play.Check
		r := e.referee(slot{players: [2]int{player, player}})
		if err := unlocked(func(ctx context.Context) (err error) { c, err = r.Check(ctx); return err }); err != nil {
			return err
		}
		return e.keepCheck(player, c, say)
	})
	if err != nil {
		return 0, err
	}
	for _, p := range e.entrants() {
		c, verdict := e.checks[p.ID], " plays:\n"
		if c.Fault != "" {
			broken, verdict = broken+1, " is broken:\n"
		}
		if c.Problem != "" {
			say(p.Name + verdict + strings.TrimSpace(c.Problem+"\n"+c.Advice))
		}
	}
	say(fmt.Sprintf("%d of %d entrants passed the check.", len(e.entrants())-broken, len(e.entrants())))
	return broken, nil
}

// keepCheck makes an entrant that was broken and now passes a new one, whatever has repaired it.
func (e *Event) keepCheck(player int, c play.Check, say func(string)) error {
	r := e.roster()
	r.Entrants = slices.Clone(r.Entrants)
	p := &r.Entrants[player]
	switch before := e.checks[p.ID]; {
	case before.Fault == "":
	case c.Fault == before.Fault && c.Problem == before.Problem:
		return nil
	case c.Fault == "" && p.Program != "":
		p.ID = idOf(p.ID, "repaired")
		e.enter(r)
		if err := e.journal.write(e.roster()); err != nil {
			return err
		}
		say(p.Name + " is no longer broken, and plays its games again.")
	}
	c.Entry = p.ID
	e.checks[p.ID] = c
	return e.journal.write(checkLine{&c})
}

// Estimate returns how many seconds some pending games should take, one after another: at the
// pace of the entrants' games or checks, and if every move uses all its time.
func (e *Event) Estimate(indexes []int) (likely, slow float64) {
	standings := e.Standings()
	for _, index := range indexes {
		s := e.slotAt(index)
		turns, pace, limit := e.boards[s.board].rules.UsualTurns(), 0.0, 0.0
		for _, player := range s.players {
			p := standings[player]
			switch fault := p.check.Fault; {
			case (fault == play.Hang || fault == play.Overrun) && p.Overrun == play.ForfeitMove:
				turns = min(turns, play.MaxForfeitedMoves)
			case fault != "":
				turns = 1
			}
			own := (min(p.check.Seconds, p.Time.Seconds()) + p.Seconds) / float64(1+p.Turns)
			if pace += own; p.Time != play.NoLimit {
				own = p.Time.Seconds()
			}
			limit += own
		}
		likely, slow = likely+turns*pace, slow+turns*limit
	}
	return likely, max(likely, slow)
}
