package side11

import (
	"encoding/binary"
	"math/bits"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

// far returns the distance of every cell that is not reached sooner. It is a power of two.
func far(size rules.Size) uint {
	if core.Narrow(size) {
		return 16
	}
	return 32
}

// digits is enough for far.
const digits = 5 + min(maxSide-core.NarrowSide, 1)

type group struct{ stones, liberties set }

// routes holds what one player's paths can run through.
type routes struct {
	cells, empty set
	edges        [2]set
	count        int
	far          uint
	groups       [(maxSide*maxSide + 2) / 3]group // as many as there is room for
}

func (r *routes) set(b *Board, player rules.Player) {
	r.cells, r.empty, r.far = Cells(b.Size), b.Empty, far(b.Size)
	r.edges[0], r.edges[1] = Edges(b.Size, player)
	for rest := b.Stones[player]; !rest.Empty(); r.count++ {
		stones := only(rest.First()).HexFlood(rest)
		r.groups[r.count], rest = group{stones, stones.HexGrow().And(b.Empty)}, rest.AndNot(stones)
	}
}

// front is one step outward: the cells that it reaches, and the stones that it crosses.
// Ahead holds each group that is not yet crossed.
type front struct {
	cells, stones set
	ahead         groupSet
}

// touched returns the cells beside one reached cell, directly or through a group.
func (r *routes) touched(reached set, ahead groupSet) front {
	cells, stones := reached.HexGrow(), set{}
	for rest := ahead; !rest.Empty(); rest = rest.Rest() {
		if g := &r.groups[rest.First()]; g.liberties.Meets(reached) {
			cells, stones, ahead = cells.Or(g.liberties), stones.Or(g.stones), ahead.Without(rest.First())
		}
	}
	return front{cells, stones, ahead}
}

// touchedTwice is touched for two reached cells, since the opponent blocks the better.
func (r *routes) touchedTwice(reached set, ahead groupSet) front {
	once, cells := reached.HexTouches()
	var stones set
	for rest := ahead; !rest.Empty(); rest = rest.Rest() {
		g := &r.groups[rest.First()]
		switch met := g.liberties.And(reached); met.Count() {
		case 0:
		case 1:
			cells = cells.Or(g.liberties.And(once).AndNot(Neighbours[met.First()&cellMask]))
		default:
			cells, stones, ahead = cells.Or(g.liberties), stones.Or(g.stones), ahead.Without(rest.First())
		}
	}
	return front{cells, stones, ahead}
}

// tally holds a number up to far for each cell, as a set for each binary digit.
// That spares a loop over the cells of each step, whose end is hard to predict.
type tally [digits]set

func (t *tally) put(cells set, number uint) {
	for ; number != 0; number &= number - 1 {
		digit := &t[bits.TrailingZeros(number)]
		*digit = digit.Or(cells)
	}
}

// spreadBits gives each bit of a byte a byte of its own.
var spreadBits = func() (all [256]uint64) {
	for i := range all {
		for bit := range 8 {
			all[i] |= uint64(i>>bit&1) << (8 * bit)
		}
	}
	return all
}()

func (t *tally) write(numbers *[capacity]uint8) {
	var words [digits][setWords]uint64
	for digit := range t {
		words[digit] = t[digit].Words()
	}
	for word := range setWords {
		a, b, c, d, e, f := words[0][word], words[1][word], words[2][word], words[3][word], words[4][word], words[digits-1][word]
		for at := uint(0); at < 64; at += 8 {
			eight := spreadBits[uint8(a>>at)] + 2*spreadBits[uint8(b>>at)] + 4*spreadBits[uint8(c>>at)] + 8*spreadBits[uint8(d>>at)] + 16*spreadBits[uint8(e>>at)]
			if digits > 5 {
				eight += 32 * spreadBits[uint8(f>>at)]
			}
			binary.LittleEndian.PutUint64(numbers[64*uint(word)+at:], eight)
		}
	}
}

// distances counts, for each edge, the empty cells from it to a cell, both included.
type distances struct {
	from [2][capacity]uint8
	// through is the sum of the two, plus 1 for a stone, since an empty cell counts itself
	// twice. It is too large for any slack where either is far.
	through  [capacity]uint8
	shortest uint8 // the least sum for an empty cell
}

func (d *distances) measure(r *routes, spread func(reached set, ahead groupSet) front) {
	for side, edge := range r.edges {
		f := front{cells: edge}
		for i := range r.count {
			if g := &r.groups[i]; g.stones.Meets(edge) {
				f.cells, f.stones = f.cells.Or(g.liberties), f.stones.Or(g.stones)
			} else {
				f.ahead = f.ahead.With(i)
			}
		}
		var t tally
		var reached, joined set
		for steps := uint(0); steps < r.far; steps++ {
			t.put(f.stones, steps)
			joined = joined.Or(f.stones)
			fresh := f.cells.And(r.empty).AndNot(reached)
			if fresh.Empty() {
				break
			}
			t.put(fresh, steps+1)
			reached = reached.Or(fresh)
			f = spread(reached, f.ahead)
		}
		t.put(r.cells.AndNot(reached).AndNot(joined), r.far)
		t.write(&d.from[side])
	}
	d.add(r.empty, uint64(r.far))
}

// add works on eight cells at a time.
func (d *distances) add(empty set, far uint64) {
	const ones = 0x0101010101010101
	least := 2 * far * ones
	for word, open := range empty.Words() {
		for at, filled := 64*word, ^open; at < 64*word+64; at, filled = at+8, filled>>8 {
			a, b := binary.LittleEndian.Uint64(d.from[0][at:]), binary.LittleEndian.Uint64(d.from[1][at:])
			stones := spreadBits[uint8(filled)]
			binary.LittleEndian.PutUint64(d.through[at:], a+b+stones+(a|b)&(far*ones)*4)
			least = lesserBytes(least, a+b|127*stones)
		}
	}
	for shift := 32; shift >= 8; shift /= 2 {
		least = lesserBytes(least, least>>shift)
	}
	d.shortest = uint8(least)
}

// lesserBytes takes the lesser of each pair of bytes, all of which are below 128.
func lesserBytes(a, b uint64) uint64 {
	const tops = 0x8080808080808080
	return a ^ (a^b)&(((a|tops)-b)&tops>>7*0xff)
}

func (d *distances) slack(cell int) uint8 { return slack[max(d.through[cell], d.shortest)-d.shortest] }
