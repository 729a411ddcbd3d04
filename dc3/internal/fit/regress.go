package main

import (
	"log"
	"math"
	"math/rand/v2"

	"bitply/bitboard"
	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/dc3/tablebase"
	"bitply/search"
)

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

type sample struct {
	features []float32
	result   float64 // 1 for a win, 0.5 for a draw
}

// undecided returns a random position that is drawn, or far from its end.
func undecided(tb *tablebase.Tablebase, board dc3.Board, random *rand.Rand) dc3.Position {
	for {
		var pieces [2]bitboard.Set64
		for i := range 2 * dc3.PiecesPerSide {
			pieces[i%2] |= bitboard.Cell64(random.IntN(board.Grid().All().Count()))
		}
		if p, err := dc3.NewPosition(board, pieces[0], pieces[1], dc3.White); err == nil {
			if score, far, _ := tb.ProbeFar(p); far && (score == search.Draw || score.Plies() > 14) {
				return p
			}
		}
	}
}

// collect samples a few random plies off undecided positions, so that the samples
// look like the leaves of a search in a well-played game.
func collect(tb *tablebase.Tablebase, board dc3.Board, random *rand.Rand) []sample {
	var all []sample
	for len(all) < samples {
		start := undecided(tb, board, random)
		for range 10 {
			p := start
			for range excursion {
				moves := p.AppendMoves(nil)
				p = p.After(moves[random.IntN(len(moves))])
				score, err := tb.Probe(p)
				if err != nil {
					log.Fatal(err)
				}
				if score != search.Draw && score.Plies() < shortest {
					break
				}
				// A long win is nearly a draw to a player who cannot see its end.
				s := sample{result: 0.5 + 0.5*float64(min(max(score, -1), 1))*math.Pow(fading, float64(score.Plies()))}
				features := tree.Features(p)
				for _, count := range features.Terms() {
					s.features = append(s.features, float32(*count))
				}
				all = append(all, s)
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// regress fits by stochastic gradient descent, with a falling step.
func regress(all []sample) tree.Weights {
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
	var w tree.Weights
	for i, term := range w.Terms() {
		*term = int(math.Round(pointsPerLogit * logits[i]))
	}
	// Every sample has both constants, so the regression cannot tell them apart.
	w.Tempo, w.Contempt = w.Tempo+w.Contempt, 0
	return w
}
