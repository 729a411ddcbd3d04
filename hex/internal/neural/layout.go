package neural

// edge is a side of the board, or none.
type edge int32

const (
	interior edge = iota
	top
	bottom
	right
	left
	edges
)

// beyond has a bit for each tap that lies off the board along an edge. The taps are
//
//	0 1 .
//	2 3 4
//	. 5 6
var beyond = [edges]uint8{top: 1<<0 | 1<<1, right: 1<<4 | 1<<6, bottom: 1<<5 | 1<<6, left: 1<<0 | 1<<2}

// pairTerms stand for the taps of two cells, in a kernel that takes them in pairs.
const pairTerms = 10

// tileCells accumulate in registers together, and share each load of the weights.
const tileCells = 6

// tile is tileCells cells, or one fewer, that can all skip the taps beyond an edge.
type tile struct {
	cells [tileCells]int32 // byte offsets into a tensor
	count int32
	edge  edge
}

// layout says where a board's cells are in a tensor.
type layout struct {
	columns, rows int
	places        int    // in one slab of a tensor, the border included
	tiles         []tile // the last is empty
	slots         int    // the cells that are computed
	// offsets are in bytes from a cell to its inputs, by slab and then by tap.
	offsets [maxSlabs * pairTerms]int32
	waiting []int32 // cells that are in no tile yet
}

// reset leaves no tiles.
func (l *layout) reset(columns, rows int) {
	down := columns + 2
	*l = layout{columns: columns, rows: rows, places: down * (rows + 2), tiles: l.tiles[:0], waiting: l.waiting[:0]}
	for i := range maxSlabs * taps {
		tap := [taps]int{-down - 1, -down, -1, 0, 1, down, down + 1}[i%taps]
		l.offsets[i] = int32((i/taps*l.places + tap) * slabChannels)
	}
}

// set covers a board with tiles. Each edge takes one corner, and what its tiles leave
// over joins the interior. On the usual boards no cell is computed twice.
func (l *layout) set(columns, rows int) {
	l.reset(columns, rows)
	if min(columns, rows) == 1 {
		l.add(1, 1, columns, rows, 1)
	} else {
		l.cover(top, l.add(1, 1, columns-1, 1, 1))
		l.cover(right, l.add(columns, 1, columns, rows-1, 1))
		l.cover(bottom, l.add(2, rows, columns, rows, 1))
		l.cover(left, l.add(1, 2, 1, rows, 1))
		l.add(2, 2, columns-1, rows-1, 1)
	}
	l.finish(interior)
}

// add lists a rectangle's cells in every so many columns, and returns their number.
func (l *layout) add(x0, y0, x1, y1, every int) int {
	before := len(l.waiting)
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x += every {
			l.waiting = append(l.waiting, int32((y*(l.columns+2)+x)*slabChannels))
		}
	}
	return len(l.waiting) - before
}

// finish covers all the cells that are waiting, some twice if need be.
func (l *layout) finish(e edge) {
	for !fillsTiles(len(l.waiting)) {
		l.waiting = append(l.waiting, l.waiting[0])
	}
	l.cover(e, len(l.waiting))
	l.tiles = append(l.tiles, tile{})
}

func tilesFor(cells int) int { return (cells + tileCells - 1) / tileCells }

func fillsTiles(cells int) bool { return cells >= tilesFor(cells)*(tileCells-1) }

// cover puts as many as it can of the last cells waiting into tiles.
func (l *layout) cover(e edge, most int) {
	for !fillsTiles(most) {
		most--
	}
	rest := len(l.waiting) - most
	for cells := l.waiting[rest:]; len(cells) > 0; {
		t := tile{count: tileCells, edge: e}
		if len(cells) == tilesFor(len(cells))*(tileCells-1) {
			t.count--
		}
		cells = cells[copy(t.cells[:t.count], cells):]
		l.tiles = append(l.tiles, t)
	}
	l.waiting, l.slots = l.waiting[:rest], l.slots+most
}

// board returns a slab of a tensor from the board's first cell to its last, made up to a
// multiple of four. The places that are off the board are zero.
func (l *layout) board(tensor []activations, slab int) []activations {
	return tensor[slab*l.places+l.first():][:(l.places-2*l.first()+3)&^3]
}

// first returns the place of the board's first cell.
func (l *layout) first() int { return l.columns + 3 }
