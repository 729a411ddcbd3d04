package htp

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"bitply/hex/analysis"
	"bitply/hex/rules"
)

// In the menu, %m is the colour to move. The stones cannot tell it: HexGui sends set-up
// stones in the board's order, and never a pass.
const analysisMenu = `var/Best line/bitply-line %m
string/Evaluation/bitply-eval %m
pspairs/Value of each cell/bitply-values %m
plist/Must-play region/bitply-mustplay %m
string/Solve/dfpn-solve-state %m`

func (c *call) names(cells iter.Seq[rules.Cell]) string {
	var words []string
	for cell := range cells {
		words = append(words, c.p.Size().Name(cell))
	}
	return strings.Join(words, " ")
}

func (c *call) search() analysis.Result {
	return c.idleEngine().Search(c.ctx, c.p, analysis.Limits{Time: c.MoveTime, Playouts: c.Playouts, Exhaustive: true})
}

func (c *call) bestLine() (string, error) { return c.names(slices.Values(c.search().PV)), nil }

func (c *call) evaluation() (string, error) {
	if winner, over := c.p.Winner(); over {
		return winner.String() + " has won", nil
	}
	r := c.search()
	return fmt.Sprintf("%s for %v, by %s (%s, depth %d)", analysis.Odds(r.Score), c.p.Turn(), c.p.Size().Name(r.Move), r.Source, r.Depth), nil
}

func (c *call) cellValues() (string, error) {
	var words []string
	for _, v := range c.idleEngine().Evaluate(c.p) {
		words = append(words, c.p.Size().Name(v.Move), analysis.Odds(v.Score))
	}
	return strings.Join(words, " "), nil
}

func (c *call) mustPlay() (string, error) {
	return c.names(c.idleEngine().Inspect(c.p).MustPlay.All()), nil
}

// buildConnections marks cells as HexGui expects: fc for captured and fd for dead,
// with a colour, and x for outside the must-play region.
func (c *call) buildConnections() (string, error) {
	var words []string
	found := c.idleEngine().Inspect(c.p)
	black, white := found.Captured[rules.Black], found.Captured[rules.White]
	for i, cells := range []rules.Cells{black, white, found.Dead, c.p.Empty().AndNot(black.Or(white).Or(found.Dead).Or(found.MustPlay))} {
		for cell := range cells.All() {
			words = append(words, c.p.Size().Name(cell), []string{"fcb", "fcw", "fdb", "x"}[i])
		}
	}
	return strings.Join(words, " "), nil
}

// solve runs until it has the answer, or is interrupted.
func (c *call) solve() (string, error) {
	switch score := c.idleEngine().Prove(c.ctx, c.p, analysis.Job{}).Score; {
	case score.IsWin():
		return c.p.Turn().String(), nil
	case score.IsLoss():
		return c.p.Turn().Other().String(), nil
	}
	return "empty", nil // what Benzene answers when it does not know
}

// rawNetwork gives the network's own value and policy, top row first. There is only one symmetry.
func (c *call) rawNetwork() (string, error) {
	score, moves := c.idleEngine().Policy(c.p)
	if c.p.Turn() == rules.Black {
		score = -score
	}
	priors, white := map[rules.Cell]float64{}, analysis.Chance(score)
	for _, move := range moves {
		priors[move.Move] = move.Prior
	}
	text := fmt.Sprintf("symmetry 0\nwhiteWin %f\nwhiteLoss %f\npolicy\n", white, 1-white)
	for row := range c.p.Size().Height() {
		words := slices.Repeat([]string{"NAN"}, c.p.Size().Width())
		for column := range words {
			if cell := c.p.Size().Named(column, row); c.p.Empty().Has(cell) {
				words[column] = fraction(max(priors[cell], 1e-6)) // playhex reads NAN as 0, and would play on a stone
			}
		}
		text += strings.Join(words, " ") + "\n"
	}
	return text + "policyPass " + fraction(0), nil
}
