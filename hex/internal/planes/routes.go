package planes

import (
	"encoding/binary"
	"math/bits"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
)

// far is the distance of every cell that is not reached sooner.
const far = 16

type group struct{ stones, liberties set }

// routes holds what one player's paths can run through.
type routes struct {
	empty  set
	edges  [2]set
	count  int
	groups [48]group // 11x11 has room for 41
}

func (r *routes) set(b *board.Board, player hex.Player) {
	r.empty, r.edges = b.Empty, b.Size.Edges(player)
	for rest := b.Stones[player]; !rest.Empty(); r.count++ {
		stones := bitboard.HexFlood(bitboard.Cell128(rest.First()), rest)
		r.groups[r.count], rest = group{stones, bitboard.HexGrow(stones).And(b.Empty)}, rest.AndNot(stones)
	}
}

// front is one step outward: the cells that it reaches, and the stones that it crosses.
// Ahead has a bit for each group that is not yet crossed.
type front struct {
	cells, stones set
	ahead         uint64
}

// touched returns the cells beside one reached cell, directly or through a group.
func (r *routes) touched(reached set, ahead uint64) front {
	cells, stones := bitboard.HexGrow(reached), set{}
	for rest := ahead; rest != 0; rest &= rest - 1 {
		if g := &r.groups[bits.TrailingZeros64(rest)]; g.liberties.Meets(reached) {
			cells, stones, ahead = cells.Or(g.liberties), stones.Or(g.stones), ahead^rest&-rest
		}
	}
	return front{cells, stones, ahead}
}

// touchedTwice is touched for two reached cells, since the opponent blocks the better.
func (r *routes) touchedTwice(reached set, ahead uint64) front {
	once, cells := bitboard.HexTouches(reached)
	var stones set
	for rest := ahead; rest != 0; rest &= rest - 1 {
		g := &r.groups[bits.TrailingZeros64(rest)]
		switch met := g.liberties.And(reached); met.Count() {
		case 0:
		case 1:
			cells = cells.Or(g.liberties.And(once).AndNot(board.Neighbours[met.First()&127]))
		default:
			cells, stones, ahead = cells.Or(g.liberties), stones.Or(g.stones), ahead^rest&-rest
		}
	}
	return front{cells, stones, ahead}
}

// tally holds a number up to far for each cell, as a set for each binary digit.
// That spares a loop over the cells of each step, whose end is hard to predict.
type tally [5]set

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

func (t *tally) write(numbers *[128]uint8) {
	for at := uint(0); at < 64; at += 8 {
		spread := func(a, b, c, d, e uint64) uint64 {
			return spreadBits[uint8(a>>at)] + 2*spreadBits[uint8(b>>at)] + 4*spreadBits[uint8(c>>at)] + 8*spreadBits[uint8(d>>at)] + 16*spreadBits[uint8(e>>at)]
		}
		binary.LittleEndian.PutUint64(numbers[at:], spread(t[0].Lo, t[1].Lo, t[2].Lo, t[3].Lo, t[4].Lo))
		binary.LittleEndian.PutUint64(numbers[64+at:], spread(t[0].Hi, t[1].Hi, t[2].Hi, t[3].Hi, t[4].Hi))
	}
}

// distances counts, for each edge, the empty cells from it to a cell, both included.
type distances struct {
	from [2][128]uint8
	// through is the sum of the two, plus 1 for a stone, since an empty cell counts itself
	// twice. It is too large for any slack where either is far.
	through  [128]uint8
	shortest uint8 // the least sum for an empty cell
}

func (d *distances) measure(r *routes, spread func(reached set, ahead uint64) front) {
	for side, edge := range r.edges {
		f := front{cells: edge, ahead: 1<<r.count - 1}
		for i, g := range r.groups[:r.count] {
			if g.stones.Meets(edge) {
				f = front{f.cells.Or(g.liberties), f.stones.Or(g.stones), f.ahead ^ 1<<i}
			}
		}
		var t tally
		var reached, joined set
		for steps := uint(0); steps < far; steps++ {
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
		t.put(set{Lo: ^(reached.Lo | joined.Lo), Hi: ^(reached.Hi | joined.Hi)}, far)
		t.write(&d.from[side])
	}
	d.add(r.empty)
}

// add works on eight cells at a time.
func (d *distances) add(empty set) {
	const ones = 0x0101010101010101
	least := uint64(2 * far * ones)
	for half, filled := range [2]uint64{^empty.Lo, ^empty.Hi} {
		for at := 64 * half; at < 64*half+64; at, filled = at+8, filled>>8 {
			a, b := binary.LittleEndian.Uint64(d.from[0][at:]), binary.LittleEndian.Uint64(d.from[1][at:])
			stones := spreadBits[uint8(filled)]
			binary.LittleEndian.PutUint64(d.through[at:], a+b+stones+(a|b)&(far*ones)*4)
			least = lesserBytes(least, a+b+2*far*stones)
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
