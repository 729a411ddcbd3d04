package arena

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"iter"
	"slices"

	"bitply/bench/stats"
)

var faults = [...]string{Crash, Hang, Illegal, Overrun}

// Results holds games decided over the board. Games lost by a fault are not in it.
type Results struct {
	Games [3]int // losses, draws, wins
	Pairs [5]int // of the openings that had such a game with both colours
}

// Estimate scores every game. Its interval is based on pairs, which cancel the
// first move's advantage, and on the games that are left without theirs.
func (r Results) Estimate() stats.Estimate { return stats.PartlyPaired(r.Games[:], r.Pairs[:]) }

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
	BySide      [2]Results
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

// halfPoints is 0, 1 or 2 for a side's loss, draw or win.
func (g Game) halfPoints(side int) int {
	if g.Winner < 0 {
		return 1
	}
	return 2 * (1 - (side ^ g.Winner))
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
	all, pairings := make([]Standing, len(m.Settings.Players)), m.Settings.pairings()
	for i, player := range m.Settings.Players {
		all[i] = Standing{Player: player, Against: make([]Results, len(all)), Faults: map[string]int{}}
	}
	for at, g := range m.Games {
		_, players := fixture(pairings, g.Index)
		for side, player := range players {
			s := &all[player]
			s.Tagline, s.Overruns = cmp.Or(g.Taglines[side], s.Tagline), s.Overruns+g.Overruns[side]
			if g.Fault != "" {
				if g.Winner == side {
					s.ForfeitWins++
				} else {
					s.Faults[g.Fault]++
				}
				continue
			}
			s.BySide[side].Games[g.halfPoints(side)]++
			for _, r := range []*Results{&s.Results, &s.Against[players[1-side]]} {
				r.Games[g.halfPoints(side)]++
				if first, paired := m.firstOfPair(at); paired {
					r.Pairs[first.halfPoints(1-side)+g.halfPoints(side)]++
				}
			}
		}
	}
	return all
}

// rankOrder returns the players' numbers by score. One with no game that counts has none, and comes last.
func rankOrder(standings []Standing) (order []int) {
	for player := range standings {
		order = append(order, player)
	}
	score := func(player int) float64 { return tally(standings[player].Results.Games).score() }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(score(b), score(a)) })
	return order
}

// firstOfPair returns the game before m.Games[at], if the two are a pair that
// no fault has spoilt.
func (m *Match) firstOfPair(at int) (first Game, paired bool) {
	if second := m.Games[at]; at > 0 && second.Index%2 == 1 && second.Fault == "" {
		first = m.Games[at-1]
		return first, first.Index == second.Index-1 && first.Fault == ""
	}
	return Game{}, false
}

// sequentialTest is an SPRT over the first games of a match. It stops at the pair
// that decides it, so that games which were still running then cannot undo the verdict.
type sequentialTest struct {
	games   int
	pairs   [5]int
	verdict string
}

// through returns the test carried on to the match's first n games.
func (t sequentialTest) through(m *Match, n int) sequentialTest {
	for at := t.games; at < n && t.verdict == "" && m.Settings.SPRT != nil; at++ {
		if first, paired := m.firstOfPair(at); paired {
			t.pairs[first.halfPoints(0)+m.Games[at].halfPoints(1)]++
			t.verdict = m.Settings.SPRT.Verdict(t.pairs[:])
		}
	}
	t.games = n
	return t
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
	repeats(m.listed(), wholeGame, func(g, first *Game) { duplicates[g.Index] = first.Index })
	return duplicates
}

func wholeGame(g *Game) (players [2]string, moves []string) { return g.Players, g.Moves }

// repeats calls found for each game whose key an earlier game has. It keeps hashes,
// as the keys themselves would be a second copy of the match.
func repeats(games iter.Seq[listed], key func(*Game) (players [2]string, moves []string), found func(g, first *Game)) {
	firsts := map[uint64]*Game{}
	var hash maphash.Hash
	for l := range games {
		g := l.Game
		players, moves := key(g)
		hash.Reset()
		maphash.WriteComparable(&hash, players)
		for _, move := range moves {
			hash.WriteString(move)
		}
		for slot := hash.Sum64(); ; slot++ {
			first := firsts[slot]
			if first == nil {
				firsts[slot] = g
				break
			}
			if theirPlayers, theirMoves := key(first); players == theirPlayers && slices.Equal(moves, theirMoves) {
				found(g, first)
				break
			}
		}
	}
}
