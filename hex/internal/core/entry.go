package core

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// Network evaluates grids, for one thread.
type Network interface {
	Evaluate(*neural.Grid, *neural.Output)
}

// Running returns a Network for each thread, which runs these weights on this processor.
func Running(weights *neural.Network, threads int) (all []Network) {
	for range threads {
		all = append(all, neural.NewEvaluator(weights))
	}
	return all
}

// StepsPerNat is the unit of Entry.Behind. A step changes a prior by 6%, which is
// less than the network's own rounding does.
const StepsPerNat = 16

// Entry is the network's output for a position.
type Entry struct {
	Width *Width
	// Behind has, by each move's number, how far its policy logit is below the highest.
	Behind []uint8
	// ValueLogit is the logarithm of the odds that the mover wins.
	ValueLogit float32
}

// Logit returns a move's policy logit, which is 0 for the likeliest.
func (e Entry) Logit(move rules.Cell) float64 {
	return -float64(e.Behind[e.Width.Number(move)]) / StepsPerNat
}

// Ranked appends at most so many of some moves to list, the likeliest first.
func (e Entry) Ranked(list []rules.Cell, moves rules.Cells, most int) []rules.Cell {
	var room [rules.MaxSide * rules.MaxSide]uint16
	words := e.Width.Pack(moves)
	for _, number := range room[:Rank(room[:most], e.Behind, words[:])] {
		list = append(list, e.Width.Cell(int(number)))
	}
	return list
}

// Rank fills ranked with the numbers of the likeliest moves of a set, in order, as far as they go.
func Rank[Index uint8 | uint16](ranked []Index, behind []uint8, moves []uint64) (count int) {
	for i, word := range moves {
		for ; word != 0; word &= word - 1 {
			at, cell := count, 64*i+bits.TrailingZeros64(word)
			for ; at > 0 && behind[ranked[at-1]] > behind[cell]; at-- {
				if at < len(ranked) {
					ranked[at] = ranked[at-1]
				}
			}
			if at < len(ranked) {
				ranked[at], count = Index(cell), min(count+1, len(ranked))
			}
		}
	}
	return count
}

// Draw returns one of some moves at random, by the policy at a temperature.
func (e Entry) Draw(moves rules.Cells, temperature float64, random *rand.Rand) (move rules.Cell) {
	highest := math.Inf(-1)
	for cell := range moves.All() {
		// Gumbel noise makes the highest a fair draw.
		if noisy := e.Logit(cell) - temperature*math.Log(random.ExpFloat64()); noisy > highest {
			move, highest = cell, noisy
		}
	}
	return move
}
