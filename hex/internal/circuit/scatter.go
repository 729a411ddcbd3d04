package circuit

import (
	"math"
	"math/bits"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/vc"
	"bitply/search"
)

// Scattering fills the empty cells at random, keeps the bridges, and counts the
// winners. It errs in other ways than resistance does, so the two together err
// less. Each bit of a word is one filled board, so 64 are flooded at once.
const (
	scatterWords = 16
	gridStride   = hex.MaxSide + 1 // with a guard column
)

// coins are the same for every position, so that their luck cancels in comparisons.
var coins = func() (words [scatterWords][128]uint64) {
	for i := range scatterWords * 128 {
		words[i/128][i%128] = search.ZobristKey("hex coin", i)
	}
	return words
}()

func gridIndex(cell int) int { return cell + cell/hex.MaxSide + gridStride + 1 }

// scatter returns the log-odds that the mover wins a randomly filled board.
func (s *Survey) scatter(b *board.Board) float64 {
	var bridges [2][]vc.Bridge // by player
	var buffers [2][32]vc.Bridge
	bridges[b.Turn], bridges[b.Turn.Other()] = s.Own.Bridges(buffers[0][:0]), s.Other.Bridges(buffers[1][:0])

	var black, reached [256]uint64
	for cell := range b.Stones[hex.Black].Cells() {
		black[uint8(gridIndex(cell))] = math.MaxUint64
	}
	first, end := gridIndex(0), gridIndex(hex.MaxSide*b.Size.Height())
	wins := 0
	for word := range coins {
		for cell := range b.Empty.Cells() {
			black[uint8(gridIndex(cell))] = coins[word][cell&127]
		}
		for player, list := range bridges {
			flip := -uint64(player) // all ones for White
			for _, bridge := range list {
				x, y := &black[gridIndex(bridge.Between.First())], &black[gridIndex(bridge.Between.Rest().First())]
				cut, coin := ^(*x ^ flip | (*y ^ flip)), coins[(word+1)%scatterWords][bridge.Between.First()]
				*x, *y = *x^cut&coin, *y^cut&^coin
			}
		}
		clear(reached[first:end])
		for i := range first {
			reached[i] = math.MaxUint64
		}
		flood(&reached, &black, first, end)
		var joined uint64
		for _, lanes := range reached[end-gridStride : end] {
			joined |= lanes
		}
		wins += bits.OnesCount64(joined)
	}
	odds := math.Log((float64(wins) + 8) / (float64(64*scatterWords-wins) + 8))
	if b.Turn == hex.White {
		return -odds
	}
	return odds
}

// flood sweeps down and up until a sweep up adds nothing.
func flood(reached, stones *[256]uint64, first, end int) {
	for changed := uint64(1); changed != 0; {
		changed = 0
		for i, last := uint8(first), uint64(0); i < uint8(end); i++ {
			last = stones[i] & (reached[i] | last | reached[i-gridStride] | reached[i-gridStride-1])
			reached[i] = last
		}
		for i, last := uint8(end-1), uint64(0); i >= uint8(first); i-- {
			last = stones[i] & (reached[i] | last | reached[i+gridStride] | reached[i+gridStride+1])
			changed |= last ^ reached[i]
			reached[i] = last
		}
	}
}
