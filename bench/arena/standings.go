package arena

import (
	"cmp"
	"fmt"
	"slices"

	"bitply/bench/stats"
)

var faults = [...]string{Crash, Hang, Illegal, Overrun}

// Results holds games, of which those lost by a fault are losses like any other.
type Results struct {
	Games   [3]int // losses, draws, wins
	Pairs   [5]int // of the openings that were played with both colours
	Repeats int    // games with the players and moves of an earlier one
}

func (r *Results) add(g marked, side int) {
	if r.Games[g.halfPoints(side)]++; g.repeats.Game != nil {
		r.Repeats++
	}
}

// Estimate scores every game. Its interval is based on pairs, which cancel the first move's
// advantage, and on the games that are left without theirs. A repeated game does not narrow it.
func (r Results) Estimate() stats.Estimate {
	return stats.PartlyPaired(r.Games[:], r.Pairs[:], r.Repeats)
}

func (r Results) empty() bool { return r.Games == [3]int{} }

// String returns wins, draws and losses.
func (r Results) String() string {
	return fmt.Sprintf("+%d =%d -%d", r.Games[2], r.Games[1], r.Games[0])
}

// tally counts losses, draws and wins.
type tally [3]int

func (t tally) games() int { return t[0] + t[1] + t[2] }

func (t tally) points() float64 { return float64(t[2]) + float64(t[1])/2 }

// score is the share of the points, or less than any share if there is no game.
func (t tally) score() float64 {
	if t.games() == 0 {
		return -1
	}
	return t.points() / float64(t.games())
}

// Standing is one player's match.
type Standing struct {
	Player  Player
	Tagline string
	Results Results
	// Against holds the results against each player, in the settings' order.
	Against []Results
	// BySide holds losses, draws and wins when moving first, and second.
	BySide [2]Results
	// PlayedOut holds the games that no fault ended.
	PlayedOut   Results
	Faults      map[string]int // games lost, by fault
	ForfeitWins int
	Overruns    int // late moves, whatever they cost
	Seconds     []float64
}

// MeanSeconds returns the mean time for a move.
func (s Standing) MeanSeconds() (mean float64) {
	for _, seconds := range s.Seconds {
		mean += seconds / float64(len(s.Seconds))
	}
	return mean
}

// WorstSeconds returns the longest time for a move.
func (s Standing) WorstSeconds() (worst float64) {
	for _, seconds := range s.Seconds {
		worst = max(worst, seconds)
	}
	return worst
}

// Standings returns the players in the settings' order.
func (m *Match) Standings() []Standing {
	all := m.results()
	for player, c := range m.clocks() { // growing the lists of times would take twice their memory
		all[player].Seconds = slices.Grow(all[player].Seconds, c.turns)
	}
	for player, seconds := range m.turns {
		all[player].Seconds = append(all[player].Seconds, seconds)
	}
	return all
}

// turns yields the player and the seconds of every timed turn.
func (m *Match) turns(yield func(player int, seconds float64) bool) {
	for g := range m.listed() {
		for turn, seconds := range g.Seconds {
			if !yield(g.players[(g.Opening+turn)%2], seconds) {
				return
			}
		}
	}
}

// clock sums up a player's times.
type clock struct {
	turns       int
	mean, worst float64
}

func (m *Match) clocks() []clock {
	all := make([]clock, len(m.Settings.Players))
	for player, seconds := range m.turns {
		c := &all[player]
		c.turns++
		c.mean, c.worst = c.mean+(seconds-c.mean)/float64(c.turns), max(c.worst, seconds)
	}
	return all
}

// results is Standings without the lists of times, which are a large part of a match.
func (m *Match) results() []Standing {
	all := make([]Standing, len(m.Settings.Players))
	for i, player := range m.Settings.Players {
		all[i] = Standing{Player: player, Against: make([]Results, len(all)), Faults: map[string]int{}}
	}
	var last marked
	for g := range m.listing().marked {
		for side, player := range g.players {
			s := &all[player]
			s.Tagline, s.Overruns = cmp.Or(g.Taglines[side], s.Tagline), s.Overruns+g.Overruns[side]
			switch {
			case g.Fault == "":
				s.PlayedOut.add(g, side)
			case g.Winner != side:
				s.Faults[g.Fault]++
			case !g.void:
				s.ForfeitWins++
			}
			s.BySide[side].add(g, side)
			for _, r := range []*Results{&s.Results, &s.Against[g.players[1-side]]} {
				if r.add(g, side); isPair(last.Game, g.Game) {
					r.Pairs[last.halfPoints(1-side)+g.halfPoints(side)]++
				}
			}
		}
		last = g
	}
	return all
}

// rankOrder returns the players' numbers by score. One with no game has none, and comes last.
func rankOrder(standings []Standing) (order []int) {
	for player := range standings {
		order = append(order, player)
	}
	score := func(player int) float64 { return tally(standings[player].Results.Games).score() }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(score(b), score(a)) })
	return order
}

func isPair(first, second *Game) bool {
	return first != nil && second.Index%2 == 1 && first.Index == second.Index-1
}

// sequentialTest is an SPRT over the first games of a match. It stops at the pair
// that decides it, so that games which were still running then cannot undo the verdict.
type sequentialTest struct {
	games   int
	pairs   [5]int
	verdict string
	firsts  map[uint64]int // the lowest index of a game with each key
}

// through returns the test carried on to the match's first n games.
func (t sequentialTest) through(m *Match, n int) sequentialTest {
	if t.firsts == nil {
		t.firsts = map[uint64]int{}
	}
	for at := max(t.games, 1); at < n && t.verdict == "" && m.Settings.SPRT != nil; at++ {
		first, second := &m.Games[at-1], &m.Games[at]
		if !isPair(first, second) {
			continue
		}
		if firstIsNew, secondIsNew := t.isNew(first), t.isNew(second); firstIsNew || secondIsNew {
			t.pairs[first.halfPoints(0)+second.halfPoints(1)]++
			t.verdict = m.Settings.SPRT.Verdict(t.pairs[:])
		}
	}
	t.games = n
	return t
}

// isNew is false for a game that repeats an earlier one, and so is no evidence.
func (t sequentialTest) isNew(g *Game) bool {
	key, telling := g.key(0)
	if first, seen := t.firsts[key]; telling && seen && first < g.Index {
		return false
	}
	t.firsts[key] = g.Index
	return true
}

// decided reports whether a growing match has a verdict. It keeps its work on the
// games before the first gap, among which no other can arrive.
func (t *sequentialTest) decided(m *Match) bool {
	settled := t.games
	for settled < len(m.Games) && m.Games[settled].Index == settled {
		settled++
	}
	*t = t.through(m, settled)
	return t.through(m, len(m.Games)).verdict != ""
}

// Duplicates maps the index of each game that repeats an earlier one, move for
// move with the same players, to that one's index.
func (m *Match) Duplicates() map[int]int {
	duplicates := map[int]int{}
	for g := range m.listing().marked {
		if g.repeats.Game != nil {
			duplicates[g.Index] = g.repeats.Index
		}
	}
	return duplicates
}
