package selfplay

import (
	"math"

	"bitply/hex/rules"
)

// calibration stretches the searches' log-odds until they match the games' results. A network
// that learns from later values as they are grows timid, since each of them has missed
// something that it saw. The loss compounds from the end of a game back to its start, so each
// stage of each board has its own scale.
type calibration map[rules.Size][5]stageScale

type stageScale struct {
	stretch   float64 // the scale, less 1
	curvature float64 // of the recent games' loss
}

// Apply corrects a game's values by the games before it, and then learns from its result. A
// few scales cannot learn a result by heart, as the network would.
func (c calibration) Apply(g *game) {
	const (
		stagesPerBoard  = 16
		rememberedGames = 2000
		firstCurvature  = 100 // about as many games', so that the first few move a scale little
		surest          = 0.995
	)
	before, after := c[g.Size], c[g.Size]
	for i := range after {
		after[i].curvature *= 1 - 1.0/rememberedGames
	}
	// What random moves were known to lose is added back to the result, as it is to the targets.
	var lost float32
	for i := len(g.Moves) - 1; i >= 0; i-- {
		t := &g.Turns[i]
		if t.Exact || t.Weight == 0 {
			lost = 0
			continue
		}
		at := min(i*stagesPerBoard/(g.Size.Width()*g.Size.Height()), len(after)-1)
		stage, scale := &after[at], 1+before[at].stretch
		odds := 2 * math.Atanh(min(max(float64(t.Value), -surest), surest))
		t.Value = stretched(t.Value, scale)
		for j := range t.Tried {
			t.Tried[j].Value = stretched(t.Tried[j].Value, scale)
		}
		lost = t.loss(g.Moves[i]) - lost

		// This is a step of Newton's method for logistic regression.
		result, expected := float64(g.Result(i)+lost), math.Tanh(scale*odds/2)
		stage.curvature += odds * odds * (1 - expected*expected) / 4
		stage.stretch += odds * (result - expected) / 2 / (firstCurvature + stage.curvature)
		// An untrained network's values would otherwise be scaled to nothing.
		stage.stretch = min(max(stage.stretch, 0), 1)
	}
	c[g.Size] = after
}

// stretched multiplies a value's log-odds. A file's integers reach a little below -1.
func stretched(value float32, scale float64) float32 {
	return float32(math.Tanh(scale * math.Atanh(float64(max(value, -1)))))
}
