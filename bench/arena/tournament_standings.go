package arena

import (
	"cmp"
	"slices"

	"bitply/bench/arena/internal/rating"
)

// counted returns the games between present entrants, by board, round and pair.
func (t *Tournament) counted() (games []listed) {
	present, boards := map[string]int{}, t.boardNames()
	for i, e := range t.roster().Entries {
		present[e.ID] = i
	}
	for i := range t.games {
		b := &t.games[i]
		first, hasFirst := present[b.Entries[0]]
		second, hasSecond := present[b.Entries[1]]
		if hasFirst && hasSecond {
			games = append(games, listed{&b.Game, slot{slices.Index(boards, b.Board), b.Round - 1, [2]int{first, second}}})
		}
	}
	key := func(g listed) [5]int {
		return [...]int{g.board, g.round, min(g.players[0], g.players[1]), max(g.players[0], g.players[1]), g.players[0]}
	}
	slices.SortFunc(games, func(a, b listed) int {
		x, y := key(a), key(b)
		return slices.Compare(x[:], y[:])
	})
	return games
}

// place is an entrant's line of the standings.
type place struct {
	entry
	tally
	player  int // in the roster
	rank    int // from 1; those whom no tie-break parts share one
	tagline string
	byBoard []tally
	against []Results      // in the roster's order
	faults  map[string]int // games lost, by fault
	faulted int
	late    int // moves
	rated   int // in the ratings, if it has a game

	amongTied, sonnebornBerger float64
}

const tieBreaks = scoring + " Entrants are ranked by their share of the points; " +
	"ties are broken by the points among those tied, then Sonneborn-Berger, then fewer games lost by a fault, then fewer late moves."

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(q.score(), p.score()), cmp.Compare(q.amongTied, p.amongTied),
		cmp.Compare(q.sonnebornBerger, p.sonnebornBerger), cmp.Compare(p.faulted, q.faulted), cmp.Compare(p.late, q.late))
}

// ranking is a tournament's results.
type ranking struct {
	listing listing
	games   int
	places  []place // best first
	ratings rating.Ratings
}

func (t *Tournament) ranking() ranking {
	entries, r := t.roster().Entries, ranking{listing: t.listing()}
	for i, e := range entries {
		r.places = append(r.places, place{entry: e, player: i, tagline: t.checks[e.ID].Tagline,
			byBoard: make([]tally, len(t.boards)), against: make([]Results, len(entries)), faults: map[string]int{}})
	}
	for g := range r.listing.marked {
		r.games++
		for side, player := range g.players {
			p, result := &r.places[player], g.halfPoints(side)
			p.tally[result]++
			p.byBoard[g.board][result]++
			p.against[g.players[1-side]].add(g, side)
			p.late, p.tagline = p.late+g.Overruns[side], cmp.Or(p.tagline, g.Taglines[side])
			if g.Fault != "" && g.Winner != side {
				p.faults[g.Fault]++
				p.faulted++
			}
		}
	}
	r.rate()
	r.order()
	return r
}

// rate leaves out the entrants without a game, which would shift the mean. Repeated games add no weight.
func (r *ranking) rate() {
	var points [][]float64
	for i, p := range r.places {
		if p.games() == 0 {
			continue
		}
		var row []float64
		for j, results := range p.against {
			if r.places[j].games() > 0 {
				games := tally(results.Games)
				row = append(row, games.points()*(1-float64(results.Repeats)/float64(max(games.games(), 1))))
			}
		}
		r.places[i].rated, points = len(points), append(points, row)
	}
	r.ratings = rating.Fit(points)
}

func (r *ranking) order() {
	for i := range r.places {
		p := &r.places[i]
		for j, q := range r.places {
			points := tally(p.against[j].Games).points()
			p.sonnebornBerger += points * q.points()
			if q.score() == p.score() {
				p.amongTied += points
			}
		}
	}
	slices.SortStableFunc(r.places, place.compare)
	for i := range r.places {
		if r.places[i].rank = i + 1; i > 0 && r.places[i].compare(r.places[i-1]) == 0 {
			r.places[i].rank = r.places[i-1].rank
		}
	}
}
