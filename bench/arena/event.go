// Package arena runs and referees matches and tournaments of Hex and Dynamic
// Connect-3, records them, and sums them up.
package arena

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"time"

	"bitply/bench/arena/internal/play"
)

// Player is a player's settings. Make one with [ParsePlayer] or [Defaults].
type Player = play.Player

// Defaults are what every player has, unless its own words say otherwise.
type Defaults = play.Defaults

// Game is the record of a finished game.
type Game = play.Game

// ErrNoCommand is the error for an outside program without cmd=.
var ErrNoCommand = play.ErrNoCommand

const usualTime = time.Second

// ParsePlayer reads key=value words, such as "proto=htp", "cmd=mohex" and "st=1".
func ParsePlayer(words ...string) (Player, error) { return Defaults{Time: usualTime}.Player(words...) }

// Build runs a line of the shell in an entrant's folder. It may run the entrant's own
// scripts, so it gets a player's plain environment, and does not outlive the arena.
func Build(folder, line string) error { return play.Build(folder, line) }

// The kinds of event. A match has one board and one roster, and stops at a program that the
// system will not run. In a tournament entrants come and go, and such a program loses.
const (
	match      = "match"
	tournament = "tournament"
)

// Event is a match or a tournament: in each round, every two entrants play on each board
// with both colours. The zero Event is ready for [Event.Read].
type Event struct {
	kind    string
	boards  []board
	rosters []roster // oldest first; the last is in force
	checks  map[string]play.Check
	names   map[string]string // of every entrant that a file has named, by ID
	games   []*Game           // as they came, with those of former entrants, which do not count
	played  map[uint64]*Game  // by placeOf
	sides   map[play.Sides]*play.Sides
	// outdated says that a file which was read must be written anew before it can grow.
	outdated bool
	journal  *journal
}

// board is one board of an event. [Event.Ready] sets its entrants and openings.
type board struct {
	Settings
	rules    play.Rules
	entrants []play.Entrant
	openings func(round int) []string
}

func newEvent(kind string, boards ...Settings) (*Event, error) {
	if len(boards) == 0 {
		return nil, errors.New("there is no board")
	}
	e := &Event{kind: kind, checks: map[string]play.Check{}, names: map[string]string{}, played: map[uint64]*Game{}, sides: map[play.Sides]*play.Sides{}}
	for _, s := range boards {
		rules, err := s.checkedRules()
		if err != nil {
			return nil, err
		}
		if s.Game != boards[0].Game || slices.Contains(e.boardNames(), s.Board) {
			return nil, fmt.Errorf("the board %s is given twice, or is for another game", s.Board)
		}
		if s.Players = slices.Clone(s.Players); kind == tournament {
			s.Players, s.SPRT = nil, nil
		}
		e.boards = append(e.boards, board{Settings: s, rules: rules})
	}
	return e, nil
}

// NewMatch returns a match with no game. It checks what can be judged without the players' programs.
func NewMatch(s Settings) (*Event, error) {
	e, err := newEvent(match, s)
	switch {
	case err != nil:
		return nil, err
	case len(s.Players) < 2 || len(s.Players) > maxEntrants:
		return nil, fmt.Errorf("a match needs from 2 to %d players, not %d", maxEntrants, len(s.Players))
	case s.SPRT != nil && len(s.Players) != 2:
		return nil, errors.New("an SPRT needs exactly two players")
	case s.SPRT != nil && s.SPRT.Check() != nil:
		return nil, s.SPRT.Check()
	}
	e.rosters = []roster{{Entrants: entrantsOf(s.Players)}}
	return e, nil
}

// NewTournament returns a tournament with no game. The boards' own Players and SPRT are not
// used. Gauntlet, if it is not empty, names the one entrant whose games are played.
func NewTournament(boards []Settings, players []Player, rounds int, gauntlet string) (*Event, error) {
	e, err := newEvent(tournament, slices.SortedFunc(slices.Values(boards), func(a, b Settings) int {
		return cmp.Or(len(a.Board)-len(b.Board), cmp.Compare(a.Board, b.Board))
	})...)
	if err != nil {
		return nil, err
	}
	r := roster{Entrants: entrantsOf(players), Rounds: rounds, Gauntlet: gauntlet}
	slices.SortFunc(r.Entrants, func(a, b entrant) int { return cmp.Compare(a.Name, b.Name) })
	for i := range r.Entrants {
		r.Entrants[i].fingerprint()
	}
	e.rosters = []roster{r}
	return e, r.check(len(boards))
}

func (e *Event) roster() roster { return e.rosters[len(e.rosters)-1] }

func (e *Event) entrants() []entrant { return e.roster().Entrants }

func (e *Event) boardNames() (names []string) {
	for _, b := range e.boards {
		names = append(names, b.Board)
	}
	return names
}

// slot is a game's place in the schedule. Its numbers count from 0.
type slot struct {
	board, round int
	players      [2]int // by side, in the roster in force
}

// slotAt numbers the schedule by round, board, pair and colour. The pairs are 0 and 1,
// 0 and 2, 1 and 2 and so on, and no number depends on how many rounds there are.
func (e *Event) slotAt(index int) slot {
	n := len(e.entrants())
	pairs := n * (n - 1) / 2
	pair, stage := index/2%pairs, index/2/pairs
	later := int(1+math.Sqrt(float64(1+8*pair))) / 2
	players := [2]int{pair - later*(later-1)/2, later}
	return slot{stage % len(e.boards), stage / len(e.boards), [2]int{players[index%2], players[1-index%2]}}
}

// unplayed returns the game with an index as far as the schedule decides it. A tournament's
// has a place that does not depend on who else takes part.
func (e *Event) unplayed(index int) Game {
	s := e.slotAt(index)
	first, second := &e.entrants()[s.players[0]], &e.entrants()[s.players[1]]
	players := [2]string{first.Name, second.Name}
	if e.kind == match {
		return Game{Index: index, Sides: &play.Sides{Players: players}}
	}
	return Game{Board: e.boards[s.board].Board, Round: s.round + 1, Sides: &play.Sides{Entries: [2]string{first.ID, second.ID}, Players: players}}
}

var hashSeed = maphash.MakeSeed()

// placeOf is equal for records of the same game.
func placeOf(g Game) uint64 {
	return maphash.Comparable(hashSeed, [...]any{g.Index, g.Board, g.Round, g.Entries})
}

// nameOf identifies a game for a reader, and in the page's address.
func (e *Event) nameOf(g *Game) string {
	if e.kind == match {
		return strconv.Itoa(g.Index + 1)
	}
	return fmt.Sprintf("%s/%d/%s/%s", g.Board, g.Round, g.Players[0], g.Players[1])
}

// add keeps a game, unless the event already has one in its place.
func (e *Event) add(g *Game) bool {
	place := placeOf(*g)
	if e.played[place] != nil {
		return false
	}
	e.games, e.played[place] = append(e.games, g), g
	return true
}

// Games returns the games that count, by board, round and pair.
func (e *Event) Games() (games []Game) {
	for _, g := range e.counted() {
		games = append(games, *g.Game)
	}
	return games
}
