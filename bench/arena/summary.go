package arena

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode"

	"bitply/bench/stats"
)

// Summary returns the results as text for a terminal.
func (e *Event) Summary() string {
	r := e.rank()
	notes := append([]string{r.verdict()}, r.notes()...)
	var tables []table
	if e.kind == match {
		tables = r.matchTables("player,results,moving first,moving second,played out,score [95%],Elo [95%],superiority", maxEntrants)
	} else {
		columns := "rank,name,points,games,rating [95%]," + strings.Join(e.boardNames(), ",") + "," + faultColumns + ",late moves,tagline"
		tables, notes = []table{r.table("Standings", columns)}, append(notes, tieBreaks)
	}
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, r.title())
	for _, t := range tables {
		fmt.Fprintln(w)
		for _, cells := range append([][]string{t.Head}, t.Rows...) {
			for i, cell := range cells {
				cells[i] = Printable(cell)
			}
			fmt.Fprintln(w, strings.Join(cells, "\t"))
		}
	}
	for _, note := range notes {
		fmt.Fprintf(w, "\n%s\n", Printable(note))
	}
	w.Flush()
	return out.String()
}

// Printable replaces what a terminal would obey, in a name or a player's output.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, text)
}

func (r *ranking) title() string {
	game, _ := r.boards[0].rules.Describe()
	if r.kind == match {
		return fmt.Sprintf("%s on %s: %d games", game, r.boards[0].Board, len(r.scored))
	}
	return fmt.Sprintf("%s tournament on %s: %d entrants, %d games", game, strings.Join(r.boardNames(), ", "), len(r.best), len(r.scored))
}

// gauntlet returns the entrant whose games were singled out, unless the others have played theirs too.
func (r *ranking) gauntlet() *Standing {
	now, n := r.roster(), len(r.best)
	if now.Gauntlet == "" || len(r.scored) >= now.Rounds*len(r.boards)*n*(n-1) {
		return nil
	}
	return r.standings[now.find(now.Gauntlet)]
}

// verdict says who has won. In a tournament that is a matter of points, whoever may be the stronger.
func (r *ranking) verdict() string {
	first, second, verb := r.best[0], r.best[1], "wins"
	switch s := r.gauntlet(); {
	case len(r.scored) == 0:
		return "No game has finished yet."
	case r.kind == match:
		return matchVerdict(first, second, len(r.best) == 2)
	case s != nil:
		return fmt.Sprintf("%s has %s in its gauntlet, and lost %d games by a fault.", s.Name, s.Results.pointsText(), s.faulted)
	case second.Rank == 1:
		var names []string
		for _, s := range r.best {
			if s.Rank == 1 {
				names = append(names, s.Name)
			}
		}
		return fmt.Sprintf("First place is shared, with %s, by %s.", first.Results.pointsText(), strings.Join(names, ", "))
	case len(r.Pending(Plan{})) > 0:
		verb = "leads"
	}
	if second.Results.score() == first.Results.score() {
		verb += " on a tie-break"
	}
	return fmt.Sprintf("%s %s with %s, ahead of %s with %s.", first.Name, verb, first.Results.pointsText(), second.Name, second.Results.pointsText())
}

func (r Results) pointsText() string {
	return fmt.Sprintf("%s of %d points", number(r.points()), r.count())
}

// matchVerdict says how surely too.
func matchVerdict(first, second *Standing, alone bool) string {
	a, b, score, own := first.Name, second.Name, percent(first.Results.score()), first.Against[second.number]
	sure, byForfeit := howSure(a, b, own.Estimate().Superiority), ""
	if first.ForfeitWins > 0 {
		byForfeit = fmt.Sprintf(", %d of them by forfeit", first.ForfeitWins)
	}
	text := fmt.Sprintf("%s is first with %s of the points%s, ahead of %s with %s.", a, score, byForfeit, b, percent(second.Results.score()))
	switch {
	case first.Results.score() == second.Results.score():
		return fmt.Sprintf("%s and %s are level, with %s of the points.", a, b, score)
	case alone:
		return fmt.Sprintf("%s beats %s, with %s (%s)%s. %s", a, b, own.pointsText(), score, byForfeit, sure)
	case own.count() > 0:
		return fmt.Sprintf("%s Their own games went %v. %s", text, own, sure)
	}
	return text
}

// howSure words the likelihood that one player is stronger than another.
func howSure(name, other string, superiority float64) string {
	likelihood, show := percent(superiority), "do not settle whether"
	if superiority > 0.999 {
		likelihood = "over 99.9%"
	}
	if superiority >= 0.975 {
		show = "show clearly that"
	}
	return fmt.Sprintf("The games %s %s is stronger than %s: the likelihood is %s.", show, name, other, likelihood)
}

// notes returns what a reader should know beside the scores.
func (r *ranking) notes() (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	switch first, second, t := r.best[0], r.best[1], r.test; {
	case t.SPRT != nil:
		lower, upper := t.Bounds()
		note("SPRT of Elo %g against %g: LLR %.2f (%.2f, %.2f) after %d pairs; %s.", t.Elo1, t.Elo0, t.LLR(t.pairs[:]), lower, upper,
			stats.Sample(t.pairs[:]).Size(), map[string]string{"": "no verdict yet", "H0": "H0 accepted", "H1": "H1 accepted"}[t.verdict])
	case r.gauntlet() != nil:
		note("This is a gauntlet: only the games of %s are scheduled, so it does not rank the others fairly.", r.gauntlet().Name)
	case r.kind == tournament && second.Rank > 1 && second.Results.count() > 0:
		note("Points decide the ranks, and strength is another question. %s", howSure(first.Name, second.Name, r.ratings.Superiority(first.rated, second.rated)))
	}
	some := func(count int, format string) {
		if count > 0 {
			note(format, count)
		}
	}
	games := func(holds func(scored) bool) (count int) {
		for _, g := range r.scored {
			if holds(g) {
				count++
			}
		}
		return count
	}
	some(len(r.Pending(Plan{})), "Games yet to be played: %d.")
	some(len(r.games)-len(r.scored), "Games of entrants that were replaced or withdrawn: %d. They stay in the file, and do not count.")
	some(games(func(g scored) bool { return g.Fault != "" }), "Games lost by a fault: %d.")
	some(len(r.scored)-2*games(func(g scored) bool { return g.pair != nil }),
		"Games without their pair: %d. They are in the scores, with nothing to cancel the first move's advantage.")
	rounds, openings := map[int]bool{}, map[uint64]bool{}
	for _, g := range r.scored {
		rounds[g.round], openings[hashMoves(g.Moves[:g.Opening])] = true, true
	}
	if len(openings) < len(rounds) {
		note("Different openings: %d in %d rounds.", len(openings), len(rounds))
	}
	some(games(func(g scored) bool { return g.void }), "Games that both players lose, because the one that did not fail is broken too: %d.")
	some(games(func(g scored) bool { return g.repeats != nil }),
		"Duplicate games: %d. They repeat an earlier game move for move, so they earn points but are no evidence of strength.")
	return notes
}
