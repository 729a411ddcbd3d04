package engine

import (
	"context"
	"math"
	"math/rand/v2"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// The regression's settings.
const (
	samples   = 100_000
	epochs    = 15
	excursion = 8 // plies of random play that samples are taken from
	// shortest leaves out what the search foresees without a heuristic.
	shortest = 3
	fading   = 0.9
	// pointsPerLogit sets the unit: 100 points make a win e times as likely.
	pointsPerLogit = 100
)

// The settings of the games.
const (
	openingsPerRound = 12
	nudge            = 24   // points by which each weight is tried up and down
	learningRate     = 0.45 // points moved for each game point gained
	maxGamePlies     = 120
)

// rounds and depths are smaller on 7x6, where a game costs ten times as much.
var (
	rounds = [...]int{dc3.Small: 14000, dc3.Large: 900}
	depths = [...][]int{dc3.Small: {6, 6, 4}, dc3.Large: {4}}
)

type fitter struct {
	tb      *tablebase.Tablebase
	board   dc3.Board
	random  *rand.Rand
	players [2]*Engine
}

// Fit returns the improved heuristic's weights for a board, which are always the same. A logistic
// regression on exact results gives a start, and games against the naive heuristic refine it.
func Fit(tb *tablebase.Tablebase, board dc3.Board) (w tree.Weights, err error) {
	f := fitter{tb: tb, board: board, random: rand.New(rand.NewPCG(1, uint64(board)))}
	for i := range f.players {
		if f.players[i], err = New(Options{Search: search.Options{Threads: 1, HashKB: 16}}); err != nil {
			return w, err
		}
		defer f.players[i].Close()
	}
	return f.refine(regress(f.collect())), tb.Err()
}

// undecided returns a random position that is drawn, or far from its end.
func (f *fitter) undecided() dc3.Position {
	for {
		var pieces [2]bitboard.Set64
		for i := range 2 * dc3.PiecesPerSide {
			pieces[i%2] |= bitboard.Cell64(f.random.IntN(f.board.Grid().All().Count()))
		}
		if p, err := dc3.NewPosition(f.board, pieces[0], pieces[1], dc3.White); err == nil {
			if score, _ := f.tb.Probe(p); score == search.Draw || score.Plies() > 14 {
				return p
			}
		}
	}
}

type sample struct {
	features []float32
	result   float64 // 1 for a win, 0.5 for a draw
}

// collect samples a few random plies off undecided positions, so that the samples
// look like the leaves of a search in a well-played game.
func (f *fitter) collect() (all []sample) {
	for len(all) < samples {
		start := f.undecided()
		for range 10 {
			p := start
			for range excursion {
				moves := p.AppendMoves(nil)
				p = p.After(moves[f.random.IntN(len(moves))])
				score, _ := f.tb.Probe(p)
				if score != search.Draw && score.Plies() < shortest {
					break
				}
				// A long win is nearly a draw to a player who cannot see its end.
				s := sample{result: 0.5 + 0.5*float64(min(max(score, -1), 1))*math.Pow(fading, float64(score.Plies()))}
				for _, count := range tree.Features(p).Terms() {
					s.features = append(s.features, float32(*count))
				}
				all = append(all, s)
			}
		}
	}
	f.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// regress fits by stochastic gradient descent, with a falling step.
func regress(all []sample) (w tree.Weights) {
	logits := make([]float64, len(all[0].features))
	for epoch := range epochs {
		step := 0.004 / float64(1+epoch*epoch/8)
		for _, s := range all {
			sum := 0.0
			for i, count := range s.features {
				sum += logits[i] * float64(count)
			}
			miss := s.result - 1/(1+math.Exp(-sum))
			for i, count := range s.features {
				logits[i] += step * miss * float64(count)
			}
		}
	}
	for i, term := range w.Terms() {
		*term = int(math.Round(pointsPerLogit * logits[i]))
	}
	// Every sample has both constants, so the regression cannot tell them apart.
	w.Tempo, w.Contempt = w.Tempo+w.Contempt, 0
	return w
}

// refine is SPSA: each round nudges all the weights at random, plays that and its
// opposite against the naive heuristic, and moves towards the better one.
func (f *fitter) refine(start tree.Weights) tree.Weights {
	drift := make([]float64, len(start.Terms()))
	signs := make([]float64, len(drift))
	shifted := func(by float64) tree.Weights {
		w := start
		for i, term := range w.Terms() {
			*term += int(math.Round(drift[i] + by*signs[i]))
		}
		return w
	}
	for round := range rounds[f.board] {
		for i := range signs {
			signs[i] = float64(2*f.random.IntN(2) - 1)
		}
		up, down := tree.NewEvaluation(shifted(nudge), shifted(nudge)), tree.NewEvaluation(shifted(-nudge), shifted(-nudge))
		depth, gain := depths[f.board][round%len(depths[f.board])], 0.0
		for range openingsPerRound {
			p := f.undecided()
			for us := range dc3.Color(2) {
				gain += f.points(p, us, up, depth) - f.points(p, us, down, depth)
			}
		}
		for i := range drift {
			drift[i] += learningRate * (1 - float64(round)/float64(rounds[f.board])) * gain * signs[i]
		}
	}
	return shifted(0)
}

func (f *fitter) points(start dc3.Position, us dc3.Color, ours *tree.Evaluation, depth int) float64 {
	f.players[us].evaluation, f.players[us.Other()].evaluation = ours, tree.Naive
	f.players[0].Forget()
	f.players[1].Forget()
	game := dc3.NewGame(start)
	for !game.Outcome().Over() && game.Plies() < maxGamePlies {
		_ = game.Play(f.players[game.Position().Turn()].search(context.Background(), game, Limits{Depth: depth}).Move) // a search's move is legal
	}
	switch outcome := game.Outcome(); {
	case !outcome.Decisive():
		return 0.5
	case outcome.Winner == us:
		return 1
	}
	return 0
}
