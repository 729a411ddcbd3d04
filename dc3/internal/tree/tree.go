// Package tree presents Dynamic Connect-3 to the search: move generation and
// evaluation on a stack of bitboards.
package tree

import (
	"bitply/bitboard"
	"bitply/dc3"
	"bitply/search"
)

// Tree is a [search.Game].
type Tree struct {
	*tables
	root  search.Root
	board dc3.Board
	turn  int    // the colour to move at ply 0
	bonus [2]int // tempo and contempt, by ply parity
	// tactical makes the heuristic itself look at threats.
	tactical bool
	// seesWins finds a win in one without playing it.
	seesWins bool
	// seesLosses leaves out the moves that allow a win in one.
	seesLosses bool
	// The mover at a ply is shapes[ply], and the opponent shapes[ply+1].
	shapes [256]shape
	// killers and nodes are Finish's. A killer is a slide's two squares.
	killers [256][2]bitboard.Set64
	nodes   int
}

// tableDepth: shallower nodes are searched faster than a cache line is fetched.
const tableDepth = 3

// New returns the tree below the game's current position, which must not have
// ended with a line. A plain tree has no tactical foresight, like the textbook's.
func New(game *dc3.Game, evaluation *Evaluation, plain bool) *Tree {
	p := game.Position()
	t := &Tree{
		tables: evaluation.tables[p.Board()](), board: p.Board(), turn: int(p.Turn()),
		root:     search.Root{Key: keyOf(p), Cyclic: true, TableDepth: tableDepth},
		tactical: evaluation != Naive, seesWins: !plain, seesLosses: !plain,
	}
	t.bonus = [2]int{t.weights.Tempo + t.weights.Contempt, t.weights.Tempo - t.weights.Contempt}
	for repeated := range game.Repeated() {
		t.root.Repeated = append(t.root.Repeated, keyOf(repeated))
		// Allowing a win in one is no loss if the position draws first.
		t.place(repeated)
		t.seesLosses = t.seesLosses && t.shapes[0].wins&t.free(&t.shapes[0], &t.shapes[1]) == 0
	}
	t.place(p)
	return t
}

func (t *Tree) place(p dc3.Position) {
	t.measure(&t.shapes[0], p.Pieces(p.Turn()))
	t.measure(&t.shapes[1], p.Pieces(p.Turn().Other()))
	t.shapes[1].key = keyOf(p)
}

func (t *tables) free(own, other *shape) bitboard.Set64 { return t.all &^ (own.pieces | other.pieces) }

// Move translates one of the search's moves.
func (t *Tree) Move(m search.Move) dc3.Move { return t.board.MoveFrom(int(m/4), dc3.Direction(m%4)) }

// Root implements [search.Game].
func (t *Tree) Root() search.Root { return t.root }

// Fork implements [search.Game].
func (t *Tree) Fork() search.Game {
	fork := *t
	return &fork
}

// Play implements [search.Game].
func (t *Tree) Play(ply int, m search.Move) uint64 {
	s, moved := &t.slides[m], &t.shapes[uint8(ply+2)]
	key := t.shapes[uint8(ply+1)].key ^ s.keys[(t.turn^ply)&1]
	moved.key = key
	t.measure(moved, t.shapes[uint8(ply)].pieces^s.squares)
	return key
}

// KeysAfter implements [search.KeyLister].
func (t *Tree) KeysAfter(ply int, moves []search.Candidate, keys []uint64) {
	key, mover := t.shapes[uint8(ply+1)].key, (t.turn^ply)&1
	for i, c := range moves[:len(keys)] {
		keys[i] = key ^ t.slides[c.Move()].keys[mover]
	}
}

// safeMoves returns the pieces that may move and the squares that they may go
// to without allowing a win in one: a blocker must stay, and an open threat
// must be blocked.
func safeMoves(own, other *shape, free bitboard.Set64) (from, to bitboard.Set64) {
	from, to = own.pieces&^other.wins, free
	if open := other.wins & free; open.Rest() != 0 {
		to = 0
	} else if open != 0 {
		to = open
	}
	return from, to
}

// Moves implements [search.Game].
func (t *Tree) Moves(ply int, list *search.MoveList) (int, search.Score) {
	own, other := &t.shapes[uint8(ply)], &t.shapes[uint8(ply+1)]
	free := t.free(own, other)
	if other.hasLine() || own.around&free == 0 {
		return 0, search.Loss(0)
	}
	canWin := own.wins&free != 0
	if canWin && t.seesWins && ply > 0 {
		return 0, search.Win(1)
	}
	if t.seesLosses && !canWin {
		from, to := safeMoves(own, other, free)
		if count := t.listMoves(list, from, to); count > 0 || ply > 0 {
			return count, search.Loss(2)
		}
	}
	return t.listMoves(list, own.pieces, free), search.Draw
}

// listMoves writes every slide and counts only the legal ones, since a branch on
// legality would often be mispredicted.
func (t *tables) listMoves(list *search.MoveList, from, to bitboard.Set64) int {
	north, south, east, west := t.grid.South(to), t.grid.North(to), t.grid.West(to), t.grid.East(to)
	var count bitboard.Set64
	for from &= north | south | east | west; from != 0; from = from.Rest() {
		square := from.First() & 63
		slides := &t.candidates[square]
		list[count&127] = slides[dc3.North]
		count += north >> square & 1
		list[count&127] = slides[dc3.South]
		count += south >> square & 1
		list[count&127] = slides[dc3.East]
		count += east >> square & 1
		list[count&127] = slides[dc3.West]
		count += west >> square & 1
	}
	return int(count)
}
