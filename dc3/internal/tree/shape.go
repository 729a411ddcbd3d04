package tree

import (
	"bitply/bitboard"
	"bitply/dc3"
	"bitply/search"
)

// shape is what one side's four pieces amount to, whatever the other side does.
// A move changes only the mover's shape.
type shape struct {
	pieces bitboard.Set64
	around bitboard.Set64 // squares beside a piece
	thirds bitboard.Set64 // squares that would put a pair into a line
	wins   bitboard.Set64 // thirds that another piece can slide onto
	worth  int64
	key    uint64 // of the whole position, just after this side moved
}

// worthShift places a signed worth above a set of squares in one word, so one
// load fetches both. Sums of ten sets stay below it.
const worthShift = 48

// tables holds all that is precomputed for one board and one evaluation.
type tables struct {
	grid       bitboard.SquareGrid
	all        bitboard.Set64
	weights    Weights
	squares    [64]bitboard.Set64     // neighbours, and the square's worth
	pairs      [64][64]bitboard.Set64 // thirds, and the pair's worth
	slides     [256]slide             // by move code
	candidates [64][4]search.Candidate
}

// slide is a move: the square it leaves times 4, plus its direction.
type slide struct {
	squares bitboard.Set64 // from and to
	keys    [2]uint64      // what it changes in the Zobrist key, by colour
}

func newTables(board dc3.Board, weights Weights) *tables {
	grid := board.Grid()
	t := &tables{grid: *grid, all: grid.All(), weights: weights}
	squareWorth := func(square int) int { return weights.Square[squareClass(grid, square)] }
	for a := range t.all.Cells() {
		t.squares[a] = grid.Around(bitboard.Cell64(a)) | bitboard.Set64(squareWorth(a))<<worthShift
		for b := range t.all.Cells() {
			t.pairs[a][b] = bitboard.Set64(weights.Pair[pairClass(grid, a, b)]) << worthShift
		}
		for d := range dc3.Direction(4) {
			dx, dy := d.Step()
			if !grid.Contains(a%grid.Width()+dx, a/grid.Width()+dy) {
				continue
			}
			to := a + dy*grid.Width() + dx
			s := &t.slides[4*a+int(d)]
			s.squares = bitboard.Cell64(a) | bitboard.Cell64(to)
			t.candidates[a][d] = search.NewCandidate(search.Move(4*a+int(d)), 64*(1+centrality(grid, to)-centrality(grid, a)), 0)
			for c := range s.keys {
				s.keys[c] = pieceKeys[board][c][a] ^ pieceKeys[board][c][to] ^ blackKey
			}
		}
	}
	for _, line := range grid.Threes() {
		for third := range line.Cells() {
			pair := line &^ bitboard.Cell64(third)
			t.pairs[pair.First()][pair.Rest().First()] |= bitboard.Cell64(third)
			t.pairs[pair.Rest().First()][pair.First()] |= bitboard.Cell64(third)
		}
	}
	return t
}

// centrality is higher nearer the middle of the board.
func centrality(grid *bitboard.SquareGrid, square int) int {
	class := squareClass(grid, square)
	return class%classStride + class/classStride
}

func (t *tables) measure(s *shape, pieces bitboard.Set64) {
	second := pieces.Rest()
	third := second.Rest()
	a, b, c, d := pieces.First()&63, second.First()&63, third.First()&63, third.Rest().First()&63
	na, nb, nc, nd := t.squares[a], t.squares[b], t.squares[c], t.squares[d]
	ab, ac, ad := t.pairs[a][b], t.pairs[a][c], t.pairs[a][d]
	bc, bd, cd := t.pairs[b][c], t.pairs[b][d], t.pairs[c][d]

	s.pieces = pieces
	s.around = na | nb | nc | nd
	s.thirds = (ab | ac | ad | bc | bd | cd) & t.all
	s.wins = (ab&(nc|nd) | ac&(nb|nd) | ad&(nb|nc) | bc&(na|nd) | bd&(na|nc) | cd&(na|nb)) & t.all
	s.worth = int64(na+nb+nc+nd+ab+ac+ad+bc+bd+cd) >> worthShift
}

// trio is the part of measure's work that all the moves of a fourth piece share.
type trio struct {
	pieces, around, thirds, wins, sum bitboard.Set64
	a, b, c                           int
	besideBC, besideAC, besideAB      bitboard.Set64
}

func (t *tables) measureTrio(r *trio, pieces bitboard.Set64) {
	second := pieces.Rest()
	a, b, c := pieces.First()&63, second.First()&63, second.Rest().First()&63
	na, nb, nc := t.squares[a], t.squares[b], t.squares[c]
	ab, ac, bc := t.pairs[a][b], t.pairs[a][c], t.pairs[b][c]
	r.pieces, r.a, r.b, r.c = pieces, a, b, c
	r.around, r.thirds, r.wins, r.sum = na|nb|nc, ab|ac|bc, ab&nc|ac&nb|bc&na, na+nb+nc+ab+ac+bc
	r.besideBC, r.besideAC, r.besideAB = nb|nc, na|nc, na|nb
}

// join is measure for a trio and one more piece.
func (t *tables) join(s *shape, r *trio, piece bitboard.Set64) {
	d := piece.First() & 63
	nd, pairs := t.squares[d], &t.pairs[d]
	ad, bd, cd := pairs[r.a&63], pairs[r.b&63], pairs[r.c&63]
	s.pieces, s.around = r.pieces|piece, r.around|nd
	s.thirds = (r.thirds | ad | bd | cd) & t.all
	s.wins = (r.wins | r.thirds&nd | ad&r.besideBC | bd&r.besideAC | cd&r.besideAB) & t.all
	s.worth = int64(r.sum+nd+ad+bd+cd) >> worthShift
}

func (s *shape) hasLine() bool { return s.thirds&s.pieces != 0 }

var blackKey = search.ZobristKey("dc3 black to move", 0)

var pieceKeys = func() (keys [2][2][64]uint64) {
	for i := range 2 * 2 * 64 {
		keys[i/128][i/64%2][i%64] = search.ZobristKey("dc3 piece", i)
	}
	return keys
}()

// keyOf returns a position's Zobrist key.
func keyOf(p dc3.Position) uint64 {
	key := blackKey * uint64(p.Turn())
	for c := range dc3.Color(2) {
		for square := range p.Pieces(c).Cells() {
			key ^= pieceKeys[p.Board()][c][square]
		}
	}
	return key
}
