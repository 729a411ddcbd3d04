package arena

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"bitply/bench/arena/internal/contest"
)

// roster is who is in a tournament from some time on. Only games between its entries count.
type roster struct {
	Entries  []entry   `json:"roster"` // in order of name
	Rounds   int       `json:"rounds"`
	Gauntlet string    `json:"gauntlet,omitempty"`
	Since    time.Time `json:"since"`
}

func (r roster) find(name string) int {
	return slices.IndexFunc(r.Entries, func(e entry) bool { return e.Name == name })
}

func (r roster) check(boards int) error {
	n := len(r.Entries)
	switch {
	case n < 2 || n > maxPlayers:
		return fmt.Errorf("a tournament needs from 2 to %d entrants, not %d", maxPlayers, n)
	case r.Rounds < 1 || r.Rounds > maxTournamentGames/(boards*n*(n-1)):
		return fmt.Errorf("a tournament may have %d games, so this one may have from 1 to %d rounds", maxTournamentGames, maxTournamentGames/(boards*n*(n-1)))
	case r.Gauntlet != "" && r.find(r.Gauntlet) < 0:
		return fmt.Errorf("the gauntlet is for %q, who is not in the roster", r.Gauntlet)
	}
	for i, e := range r.Entries {
		if r.find(e.Name) != i {
			return fmt.Errorf("two entrants are named %q", e.Name)
		}
	}
	return nil
}

// equals leaves the time aside.
func (r roster) equals(other roster) bool {
	return r.Rounds == other.Rounds && r.Gauntlet == other.Gauntlet &&
		slices.EqualFunc(r.Entries, other.Entries, func(a, b entry) bool { return a.ID == b.ID && a.Program == b.Program })
}

// identify gives each outside program the ID that it last had in some earlier rosters, or a new one.
// Its ID so far covers only the files that its command names, as do those of format version 1.
func (r roster) identify(earlier []roster) {
	known, unclaimed := map[string]string{}, map[string]bool{}
	for _, old := range earlier {
		for _, e := range old.Entries {
			known[e.Program], unclaimed[e.ID] = e.ID, e.Program == ""
		}
	}
	for i, e := range r.Entries {
		if e.Program != "" && (known[e.Program] != "" || !unclaimed[e.ID]) {
			r.Entries[i].ID = cmp.Or(known[e.Program], e.Program)
		}
	}
}

// changesSince says who has come, changed or gone. New settings for everybody are more
// likely a forgotten flag than a wish to play every game again, so they are an error.
func (r roster) changesSince(old roster) (changes []string, err error) {
	var added, replaced, withdrawn []string
	var reset []differences
	for _, e := range r.Entries {
		switch i := old.find(e.Name); {
		case i < 0:
			added = append(added, e.Name)
		case old.Entries[i].ID != e.ID:
			replaced = append(replaced, e.Name)
			before := old.Entries[i].Player
			if before.Command, before.Dir = e.Command, e.Dir; !reflect.DeepEqual(before, e.Player) && e.Time != contest.NoLimit {
				var d differences
				d.player(e.Name+"'s ", before, e.Player)
				reset = append(reset, d)
			}
		}
	}
	for _, e := range old.Entries {
		if r.find(e.Name) < 0 {
			withdrawn = append(withdrawn, e.Name)
		}
	}
	if len(reset) > 1 && len(reset) == len(r.Entries)-len(added) {
		return nil, reset[0].err("every entrant's settings have changed, so that needs a new file")
	}
	for _, group := range []struct {
		title string
		names []string
	}{{"New", added}, {"Changed, and playing their games again", replaced}, {"Withdrawn, so that their games no longer count", withdrawn}} {
		if len(group.names) > 0 {
			changes = append(changes, group.title+": "+strings.Join(group.names, ", ")+".")
		}
	}
	return changes, nil
}
