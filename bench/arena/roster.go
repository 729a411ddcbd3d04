package arena

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"bitply/bench/arena/internal/play"
)

// These keep the tables, the schedule and the page within memory.
const (
	maxEntrants        = 256
	maxTournamentGames = 1_000_000
)

// entrant is a player as it was at one time. In a tournament, if any of its settings or
// files changes, it is a new entrant whose games are yet to be played.
type entrant struct {
	ID string `json:"id"`
	// Program is the checksum of its settings and all its files, unless it is built in.
	Program string `json:"program,omitempty"`
	Player
}

func entrantsOf(players []Player) (entrants []entrant) {
	for _, p := range players {
		entrants = append(entrants, entrant{Player: p})
	}
	return entrants
}

func (e *entrant) fingerprint() {
	if e.ID = idOf(e.Player, play.Fingerprint(e.Player)); len(e.Command) > 0 {
		e.Program = idOf(e.ID, play.OtherFiles(e.Player))
	}
}

func idOf(values ...any) string { return fmt.Sprintf("%016x", digest(values...)) }

// digest is the same on every machine and in every release.
func digest(values ...any) uint64 {
	text, _ := json.Marshal(values) // they are plain data
	return xxhash.Sum64(text)
}

// roster is who takes part from some time on. Only games between its entrants count.
// A match's has only the Entrants, and they have no IDs.
type roster struct {
	Entrants []entrant `json:"roster"`
	Rounds   int       `json:"rounds"`
	Gauntlet string    `json:"gauntlet,omitempty"`
	Since    time.Time `json:"since"`
}

func (r roster) find(name string) int {
	return slices.IndexFunc(r.Entrants, func(e entrant) bool { return e.Name == name })
}

func (r roster) check(boards int) error {
	n := len(r.Entrants)
	switch most := maxTournamentGames / max(boards*n*(n-1), 1); {
	case n < 2 || n > maxEntrants:
		return fmt.Errorf("a tournament needs from 2 to %d entrants, not %d", maxEntrants, n)
	case r.Rounds < 1 || r.Rounds > most:
		return fmt.Errorf("a tournament may have %d games, so this one may have from 1 to %d rounds", maxTournamentGames, most)
	case r.Gauntlet != "" && r.find(r.Gauntlet) < 0:
		return fmt.Errorf("the gauntlet is for %q, who is not in the roster", r.Gauntlet)
	}
	for i, e := range r.Entrants {
		if r.find(e.Name) != i {
			return fmt.Errorf("two entrants are named %q", e.Name)
		}
	}
	return nil
}

// equals leaves the time aside.
func (r roster) equals(other roster) bool {
	return r.Rounds == other.Rounds && r.Gauntlet == other.Gauntlet &&
		slices.EqualFunc(r.Entrants, other.Entrants, func(a, b entrant) bool { return a.ID == b.ID && a.Program == b.Program })
}

// enter puts a roster in force.
func (e *Event) enter(r roster) {
	if r.Since = time.Now().UTC(); len(e.rosters) > 0 && !r.Since.After(e.roster().Since) { // this machine's clock is behind
		r.Since = e.roster().Since.Add(time.Second)
	}
	e.rosters = append(e.rosters, r)
}

// succeed puts the event's roster after those of its file, and says how it differs. The rounds never become fewer.
func (e *Event) succeed(earlier []roster, say func(string)) error {
	now := e.roster()
	now.identify(earlier)
	if e.rosters = earlier; len(earlier) > 0 {
		old := e.roster()
		if now.Rounds = max(now.Rounds, old.Rounds); now.equals(old) {
			now.Since = old.Since
			e.rosters[len(earlier)-1] = now // the file has lost whatever in a path was not UTF-8
			return nil
		}
		if err := cmp.Or(now.check(len(e.boards)), now.tellChanges(old, say)); err != nil {
			return err
		}
	}
	e.enter(now)
	return nil
}

// identify gives each outside program the ID that it last had in some earlier rosters, or a new one.
// Its ID so far covers only the files that its command names, as do those of format version 1.
func (r roster) identify(earlier []roster) {
	known, unclaimed := map[string]string{}, map[string]bool{}
	for _, old := range earlier {
		for _, e := range old.Entrants {
			known[e.Program], unclaimed[e.ID] = e.ID, e.Program == ""
		}
	}
	for i, e := range r.Entrants {
		if e.Program != "" && (known[e.Program] != "" || !unclaimed[e.ID]) {
			r.Entrants[i].ID = cmp.Or(known[e.Program], e.Program)
		}
	}
}

// tellChanges says who has come, changed or gone. New settings for everybody are more
// likely a forgotten flag than a wish to play every game again, so they are an error.
func (r roster) tellChanges(old roster, say func(string)) error {
	var added, replaced, withdrawn []string
	var reset []differences
	for _, e := range r.Entrants {
		switch i := old.find(e.Name); {
		case i < 0:
			added = append(added, e.Name)
		case old.Entrants[i].ID != e.ID:
			replaced = append(replaced, e.Name)
			var d differences
			before := old.Entrants[i].Player
			before.Command, before.Dir, before.Version = e.Command, e.Dir, e.Version
			if d.player(e.Name+"'s ", before, e.Player); len(d) > 0 && e.Time != play.NoLimit {
				reset = append(reset, d)
			}
		}
	}
	for _, e := range old.Entrants {
		if r.find(e.Name) < 0 {
			withdrawn = append(withdrawn, e.Name)
		}
	}
	if len(reset) > 1 && len(reset) == len(r.Entrants)-len(added) {
		return reset[0].err("every entrant's settings have changed, so that needs a new file")
	}
	titles := []string{"New", "Changed, and playing their games again", "Withdrawn, so that their games no longer count"}
	for i, names := range [][]string{added, replaced, withdrawn} {
		if len(names) > 0 {
			say(titles[i] + ": " + strings.Join(names, ", ") + ".")
		}
	}
	return nil
}
