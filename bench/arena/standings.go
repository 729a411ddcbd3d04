package arena

import (
	"cmp"
	"fmt"
	"slices"

	"bitply/bench/arena/internal/play"
	"bitply/bench/stats"
)

// Results counts games, of which those lost by a fault are losses like any other.
type Results struct {
	Games   [3]int // losses, draws, wins
	Pairs   [5]int // of the openings that were played with both colours, by half points
	Repeats int    // games with the players and moves of an earlier one
}

func (r *Results) add(g *scored, side int) {
	if r.Games[g.halfPoints(side)]++; g.repeats != nil {
		r.Repeats++
	}
}

func (r Results) count() int { return r.Games[0] + r.Games[1] + r.Games[2] }

func (r Results) points() float64 { return float64(r.Games[2]) + float64(r.Games[1])/2 }

// score is the share of the points, or less than any share if there is no game.
func (r Results) score() float64 {
	if r.count() == 0 {
		return -1
	}
	return r.points() / float64(r.count())
}

// Estimate scores every game. Its interval is based on pairs, which cancel the first move's
// advantage, and on the games that are left without theirs. A repeated game does not narrow it.
func (r Results) Estimate() stats.Estimate {
	return stats.PartlyPaired(r.Games[:], r.Pairs[:], r.Repeats)
}

// String returns wins, draws and losses.
func (r Results) String() string {
	return fmt.Sprintf("+%d =%d -%d", r.Games[2], r.Games[1], r.Games[0])
}

// Standing is how one entrant has done.
type Standing struct {
	Player
	Tagline string
	// Rank counts from 1. Those whom no tie-break parts share one.
	Rank    int
	Results Results
	// Against holds the results against each entrant, in the order of [Event.Standings].
	Against []Results
	// BySide holds the results when moving first, and second.
	BySide [2]Results
	// PlayedOut holds the games that no fault ended.
	PlayedOut   Results
	Faults      map[string]int // games lost, by fault
	ForfeitWins int
	Overruns    int // late moves, whatever they cost
	// Turns were timed, and took Seconds in all.
	Turns                 int
	Seconds, WorstSeconds float64

	number                     int // in the roster
	rated                      int // in the ratings, if it has a game
	check                      play.Check
	byBoard                    []Results
	faulted                    int
	amongTied, sonnebornBerger float64
}

func (s *Standing) add(g *scored, side int) {
	s.Tagline, s.Overruns = cmp.Or(s.Tagline, g.Taglines[side]), s.Overruns+g.Overruns[side]
	s.BySide[side].add(g, side)
	s.byBoard[g.board].add(g, side)
	for _, r := range []*Results{&s.Results, &s.Against[g.players[1-side]]} {
		if r.add(g, side); g.pair != nil {
			r.Pairs[g.pair.halfPoints(1-side)+g.halfPoints(side)]++
		}
	}
	switch {
	case g.Fault == "":
		s.PlayedOut.add(g, side)
	case g.Winner != side:
		s.Faults[g.Fault]++
		s.faulted++
	case !g.void:
		s.ForfeitWins++
	}
	for turn := (g.Opening + side) % 2; turn < len(g.Seconds); turn += 2 {
		s.Turns, s.Seconds, s.WorstSeconds = s.Turns+1, s.Seconds+g.Seconds[turn], max(s.WorstSeconds, g.Seconds[turn])
	}
}

const tieBreaks = "A win is 1 point and a draw ½. A fault is a loss, and a broken player gains nothing from another's. " +
	"Entrants are ranked by their share of the points; ties are broken by the points among those tied, " +
	"then Sonneborn-Berger, then fewer games lost by a fault, then fewer late moves."

func (s *Standing) compare(t *Standing) int {
	return cmp.Or(cmp.Compare(t.Results.score(), s.Results.score()), cmp.Compare(t.amongTied, s.amongTied),
		cmp.Compare(t.sonnebornBerger, s.sonnebornBerger), s.faulted-t.faulted, s.Overruns-t.Overruns)
}

// Standings returns a match's players in the order of its settings, and a tournament's by name.
func (e *Event) Standings() []*Standing { return e.rank().standings }

// ranking is all that an event's games add up to.
type ranking struct {
	*Event
	scored    []scored
	standings []*Standing // in the roster's order
	best      []*Standing // in order of rank
	ratings   *stats.Ratings
	test      sequentialTest
}

func (e *Event) rank() *ranking {
	r := &ranking{Event: e, scored: e.counted(), test: sequentialTest{SPRT: e.boards[0].SPRT}}
	for i, p := range e.entrants() {
		r.standings = append(r.standings, &Standing{Player: p.Player, number: i, check: e.checks[p.ID], Tagline: e.checks[p.ID].Tagline,
			Against: make([]Results, len(e.entrants())), byBoard: make([]Results, len(e.boards)), Faults: map[string]int{}})
	}
	for i := range r.scored {
		g := &r.scored[i]
		for side, player := range g.players {
			r.standings[player].add(g, side)
		}
		if r.test.SPRT != nil && g.pair != nil {
			r.test.add(g.pair, g)
		}
	}
	r.breakTies()
	r.rate()
	return r
}

func (r *ranking) breakTies() {
	for _, s := range r.standings {
		for _, other := range r.standings {
			points := s.Against[other.number].points()
			if s.sonnebornBerger += points * other.Results.points(); other.Results.score() == s.Results.score() {
				s.amongTied += points
			}
		}
	}
	r.best = slices.SortedStableFunc(slices.Values(r.standings), (*Standing).compare)
	for i, s := range r.best {
		if s.Rank = i + 1; i > 0 && s.compare(r.best[i-1]) == 0 {
			s.Rank = r.best[i-1].Rank
		}
	}
}

// rate leaves out the entrants without a game, which would shift the mean. Repeated games add no weight.
func (r *ranking) rate() {
	active := slices.DeleteFunc(slices.Clone(r.standings), func(s *Standing) bool { return s.Results.count() == 0 })
	points := make([][]float64, len(active))
	for i, s := range active {
		for _, other := range active {
			against := s.Against[other.number]
			points[i] = append(points[i], against.points()*(1-float64(against.Repeats)/float64(max(against.count(), 1))))
		}
		s.rated = i
	}
	if len(active) > 0 {
		r.ratings = stats.Fit(points)
	}
}
