package tree

import (
	"math"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/vc"
	"bitply/search"
)

// PointsPerLogit is the unit of scores: 200 points multiply the odds of a win by e.
const PointsPerLogit = 200

// chargePerNat turns the logarithm of a move's chance into plies.
const chargePerNat = 1.5

func proved(b *board.Board, winner hex.Player) search.Score {
	if winner == b.Turn {
		return search.Win(1)
	}
	return search.Loss(0)
}

// appraise returns what is known of a board that is not over, asking the network if
// that is nothing.
func (t *Tree) appraise(b *board.Board) *record {
	if r := t.Cache.get(b.Key()); r != nil {
		return r
	}
	if t.Solver != nil {
		if proof, known := t.Solver.Known(b); known {
			return t.settle(b, hex.Player(proof.Winner))
		}
	}
	t.evaluator.Judge(b, &t.judgement)
	return t.keep(b, t.judgement.Moves, false)
}

// surveyed lets connections settle the position or narrow its moves.
func (t *Tree) surveyed(b *board.Board, r *record) *record {
	switch t.survey.Connect(b) {
	case vc.Won:
		return t.settle(b, b.Turn)
	case vc.Lost:
		return t.settle(b, b.Turn.Other())
	}
	if t.survey.Moves == r.Moves {
		a := r.Appraisal
		a.Surveyed = true
		return t.Cache.add(&a)
	}
	t.evaluator.Judge(b, &t.judgement)
	return t.keep(b, t.survey.Moves, true)
}

func (t *Tree) settle(b *board.Board, winner hex.Player) *record {
	return t.Cache.add(&Appraisal{Key: b.Key(), Stones: b.Stones, Score: int16(proved(b, winner)), Surveyed: true})
}

// keep caches the last judgement, for some of its moves.
func (t *Tree) keep(b *board.Board, moves bitboard.Set128, surveyed bool) *record {
	j := &t.judgement
	const limit = float32(search.MaxGuess)
	a := Appraisal{Key: b.Key(), Stones: b.Stones, Moves: moves, Surveyed: surveyed, Score: int16(min(max(PointsPerLogit*j.Odds, -limit), limit))}
	a.Ranks = uint8(j.Rank(a.Ranked[:], moves))
	var behind [RankedMoves]float64
	var total float64
	for i, cell := range a.Ranked[:a.Ranks] {
		behind[i] = float64(j.Logits[a.Ranked[0]] - j.Logits[cell])
		total += math.Exp(-behind[i])
	}
	surprise := math.Log(total) // of the likeliest move
	for i := range a.Ranks {
		a.Charges[i] = uint8(min(chargePerNat*(surprise+behind[i])+0.5, unlikelyCharge))
	}
	return t.Cache.add(&a)
}
