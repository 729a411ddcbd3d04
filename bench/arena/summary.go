package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"bitply/bench/stats"
)

var faults = [...]string{Crash, Hang, Illegal, Overrun}

// Results holds games decided over the board. Games lost by a fault are not in it.
type Results struct {
	Games [3]int // losses, draws, wins
	Pairs [5]int // of the openings that had such a game with both colours
}

// Estimate is based on pairs, which cancel the first move's advantage. Only
// when there is none does it use single games.
func (r Results) Estimate() stats.Estimate {
	if pairs := stats.Sample(r.Pairs[:]); pairs.Size() > 0 {
		return pairs.Estimate()
	}
	return stats.Sample(r.Games[:]).Estimate()
}

// String returns wins, draws and losses.
func (r Results) String() string {
	return fmt.Sprintf("+%d =%d -%d", r.Games[2], r.Games[1], r.Games[0])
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
func (s Standing) WorstSeconds() float64 { return slices.Max(append([]float64{0}, s.Seconds...)) }

// halfPoints is 0, 1 or 2 for a side's loss, draw or win.
func (g Game) halfPoints(side int) int {
	if g.Winner < 0 {
		return 1
	}
	return 2 * (1 - (side ^ g.Winner))
}

// Standings returns the players in the settings' order.
func (m *Match) Standings() []Standing {
	all, pairings := make([]Standing, len(m.Settings.Players)), m.Settings.pairings()
	for i, player := range m.Settings.Players {
		all[i] = Standing{Player: player, Against: make([]Results, len(all)), Faults: map[string]int{}}
	}
	for at, g := range m.Games {
		_, players := fixture(pairings, g.Index)
		for side, player := range players {
			s := &all[player]
			s.Tagline, s.Overruns = cmp.Or(g.Taglines[side], s.Tagline), s.Overruns+g.Overruns[side]
			for turn := (g.Opening + side) % 2; turn < len(g.Seconds); turn += 2 {
				s.Seconds = append(s.Seconds, g.Seconds[turn])
			}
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

// firstOfPair returns the game before m.Games[at], if the two are a pair that
// no fault has spoilt.
func (m *Match) firstOfPair(at int) (first Game, paired bool) {
	if second := m.Games[at]; at > 0 && second.Index%2 == 1 && second.Fault == "" {
		first = m.Games[at-1]
		return first, first.Index == second.Index-1 && first.Fault == ""
	}
	return Game{}, false
}

// sequentialTest returns the SPRT's pairs up to the one that decided it, so that
// games which were still running then cannot undo the verdict.
func (m *Match) sequentialTest() (pairs stats.Sample, verdict string) {
	pairs = make(stats.Sample, 5)
	for at := 0; at < len(m.Games) && verdict == "" && m.Settings.SPRT != nil; at++ {
		if first, paired := m.firstOfPair(at); paired {
			pairs[first.halfPoints(0)+m.Games[at].halfPoints(1)]++
			verdict = m.Settings.SPRT.Verdict(pairs)
		}
	}
	return pairs, verdict
}

func (m *Match) verdict() string {
	_, verdict := m.sequentialTest()
	return verdict
}

// Duplicates maps the index of each game that repeats an earlier one, move for
// move with the same players, to that one's index.
func (m *Match) Duplicates() map[int]int {
	first, duplicates := map[string]int{}, map[int]int{}
	for _, g := range m.Games {
		key := fmt.Sprintf("%q%v", g.Players, g.Moves)
		if earlier, met := first[key]; met {
			duplicates[g.Index] = earlier
		} else {
			first[key] = g.Index
		}
	}
	return duplicates
}

// notes returns what a reader should know beside the scores.
func (m *Match) notes() (notes []string) {
	if test := m.Settings.SPRT; test != nil {
		pairs, verdict := m.sequentialTest()
		lower, upper := test.Bounds()
		notes = append(notes, fmt.Sprintf("SPRT of Elo %g against %g: LLR %.2f (%.2f, %.2f) after %d pairs; %s.", test.Elo1, test.Elo0,
			test.LLR(pairs), lower, upper, pairs.Size(), map[string]string{"": "no verdict yet", "H0": "H0 accepted", "H1": "H1 accepted"}[verdict]))
	}
	rounds, openings, pairings, forfeits := map[int]bool{}, map[string]bool{}, m.Settings.pairings(), 0
	for _, g := range m.Games {
		round, _ := fixture(pairings, g.Index)
		rounds[round], openings[fmt.Sprint(g.Moves[:g.Opening])] = true, true
		if g.Fault != "" {
			forfeits++
		}
	}
	if forfeits > 0 {
		notes = append(notes, fmt.Sprintf("Games lost by a fault, and left out of the scores: %d.", forfeits))
	}
	if len(openings) < len(rounds) {
		notes = append(notes, fmt.Sprintf("Different openings: %d in %d rounds.", len(openings), len(rounds)))
	}
	if duplicates := len(m.Duplicates()); duplicates > 0 {
		notes = append(notes, fmt.Sprintf("Duplicate games: %d. They repeat an earlier game move for move, so the intervals are too narrow.", duplicates))
	}
	return notes
}

// sheet is a table of text, for the terminal and the page alike.
type sheet struct {
	Title string
	Head  []string
	Rows  [][]string
}

func (m *Match) sheets() []sheet {
	scores := sheet{Title: "Scores", Head: []string{"player", "games", "moving first", "moving second", "score [95%]", "Elo [95%]", "superiority"}}
	meetings := sheet{Title: "Head to head", Head: []string{"player", "against", "games", "score [95%]", "Elo [95%]", "superiority"}}
	conduct := sheet{Title: "Clock and conduct", Head: []string{"player", "limit", "mean", "worst", "late moves", "crashes", "hangs", "illegal", "lost on time", "won by forfeit"}}
	estimate := func(r Results) []string {
		if r.Games == [3]int{} {
			return []string{"-", "-", "-"}
		}
		e := r.Estimate()
		return []string{e.ScoreText(), e.EloText(), fmt.Sprintf("%.1f%%", 100*e.Superiority)}
	}
	seconds := func(s float64) string { return fmt.Sprintf("%.3f s", s) }

	standings := m.Standings()
	for _, pair := range m.Settings.pairings() {
		s := standings[pair[0]]
		meetings.Rows = append(meetings.Rows, append([]string{s.Player.Name, standings[pair[1]].Player.Name, s.Against[pair[1]].String()}, estimate(s.Against[pair[1]])...))
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Results.Estimate().Score, a.Results.Estimate().Score) })
	for _, s := range standings {
		scores.Rows = append(scores.Rows, append([]string{s.Player.Name, s.Results.String(), s.BySide[0].String(), s.BySide[1].String()}, estimate(s.Results)...))
		row := []string{s.Player.Name, seconds(s.Player.Time.Seconds()), seconds(s.MeanSeconds()), seconds(s.WorstSeconds()), strconv.Itoa(s.Overruns)}
		for _, fault := range faults {
			row = append(row, strconv.Itoa(s.Faults[fault]))
		}
		conduct.Rows = append(conduct.Rows, append(row, strconv.Itoa(s.ForfeitWins)))
	}
	if len(standings) == 2 {
		return []sheet{scores, conduct}
	}
	return []sheet{scores, meetings, conduct}
}

func (m *Match) title() string {
	return fmt.Sprintf("%s on %s: %d games", map[string]string{"hex": "Hex", "dc3": "Dynamic Connect-3"}[m.Settings.Game], m.Settings.Board, len(m.Games))
}

// Summary returns the results as text for a terminal.
func (m *Match) Summary() string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, m.title())
	for _, s := range m.sheets() {
		fmt.Fprintln(w)
		for _, row := range append([][]string{s.Head}, s.Rows...) {
			for i, cell := range row {
				row[i] = Printable(cell)
			}
			fmt.Fprintln(w, strings.Join(row, "\t"))
		}
	}
	for _, note := range m.notes() {
		fmt.Fprintf(w, "\n%s\n", note)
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
