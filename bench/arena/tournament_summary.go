package arena

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Summary returns the standings as text for a terminal.
func (t *Tournament) Summary() string {
	r := t.ranking()
	standings := textTable{Head: slices.Concat([]string{"rank", "name", "points", "games", "rating [95%]"}, t.boardNames(), faultColumns, []string{"late moves", "tagline"})}
	for _, p := range r.places {
		standings.Rows = append(standings.Rows, slices.Concat([]string{p.rankText(), p.Name, number(p.points()), strconv.Itoa(p.games()), r.ratingText(p)},
			p.boardCells(), faultCells(p.faults), []string{strconv.Itoa(p.late), p.tagline}))
	}
	return summary(t.title(r), []textTable{standings}, slices.Concat([]string{t.verdict(r)}, t.notes(r), []string{tieBreaks}))
}

func (t *Tournament) title(r ranking) string {
	return fmt.Sprintf("%s tournament on %s: %d entrants, %d games", gameTitles[t.boards[0].Game], strings.Join(t.boardNames(), ", "), len(r.places), r.games)
}

func number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func (p place) rankText() string {
	if p.games() == 0 {
		return "-"
	}
	return strconv.Itoa(p.rank)
}

func (p place) boardCells() (cells []string) {
	for _, results := range p.byBoard {
		cells = append(cells, number(results.points()))
	}
	return cells
}

// rating returns whole numbers: an entrant's Elo, and the ends of its interval.
func (r ranking) rating(p place) (elo, low, high int) {
	value, margin := r.ratings.Elo(p.rated)
	return int(math.Round(value)), int(math.Round(value - margin)), int(math.Round(value + margin))
}

func (r ranking) ratingText(p place) string {
	if p.games() == 0 {
		return "-"
	}
	elo, low, high := r.rating(p)
	return fmt.Sprintf("%+d [%+d, %+d]", elo, low, high)
}

// gauntlet names the entrant whose games were singled out, unless the others have played theirs too.
func (t *Tournament) gauntlet(r ranking) string {
	if n := len(r.places); r.games >= t.roster().Rounds*len(t.boards)*n*(n-1) {
		return ""
	}
	return t.roster().Gauntlet
}

// verdict says who has won. That is a matter of points, whoever may be the stronger.
func (t *Tournament) verdict(r ranking) string {
	if r.games == 0 {
		return noGames
	}
	of := func(p place) string { return fmt.Sprintf("%s of %d points", number(p.points()), p.games()) }
	if name := t.gauntlet(r); name != "" {
		p := r.places[slices.IndexFunc(r.places, func(p place) bool { return p.Name == name })]
		return fmt.Sprintf("%s has %s in its gauntlet, and lost %d games by a fault.", name, of(p), p.faulted)
	}
	first, second, verb := r.places[0], r.places[1], "wins"
	if len(t.pending(Plan{})) > 0 {
		verb = "leads"
	}
	if second.rank == 1 {
		var names []string
		for _, p := range r.places {
			if p.rank == 1 {
				names = append(names, p.Name)
			}
		}
		return fmt.Sprintf("First place is shared, with %s, by %s.", of(first), strings.Join(names, ", "))
	}
	if second.score() == first.score() {
		verb += " on a tie-break"
	}
	return fmt.Sprintf("%s %s with %s, ahead of %s with %s.", first.Name, verb, of(first), second.Name, of(second))
}

func (t *Tournament) notes(r ranking) (notes []string) {
	note := func(count int, format string) {
		if count > 0 {
			notes = append(notes, fmt.Sprintf(format, count))
		}
	}
	if name := t.gauntlet(r); name != "" {
		notes = append(notes, fmt.Sprintf("This is a gauntlet: only the games of %s are scheduled, so it does not rank the others fairly.", name))
	} else if first, second := r.places[0], r.places[1]; second.rank > 1 && second.games() > 0 {
		notes = append(notes, "Points decide the ranks, and strength is another question. "+howSure(first.Name, second.Name, r.ratings.Superiority(first.rated, second.rated)))
	}
	note(len(t.pending(Plan{})), "Games yet to be played: %d.")
	note(len(t.games)-r.games, "Games of entrants that were replaced or withdrawn: %d. They stay in the file, and do not count.")
	return append(notes, r.listing.notes()...)
}
