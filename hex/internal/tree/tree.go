// Package tree presents Hex to the search, with a two-distance evaluation.
package tree

import (
	"bitply/bitboard"
	"bitply/hex"
	"bitply/search"
)

// Tree is a [search.Game] whose moves are cell numbers.
type Tree struct {
	cells  bitboard.Set128
	edges  [2][2]bitboard.Set128 // by ply parity, like node.stones
	keys   [2]*[128]uint64
	banned bitboard.Set128
	corner [2]int // the last column and row
	nodes  [search.MaxPly + 1]node
	views  [2]potentials // scratch: the mover's, then the opponent's
}

type node struct {
	stones [2]bitboard.Set128 // the root's mover first
	key    uint64
}

var stoneKeys = func() (keys [2][128]uint64) {
	for i := range 2 * 128 {
		keys[i/128][i%128] = search.ZobristKey("hex stone", i)
	}
	return keys
}()

var turnKey = search.ZobristKey("hex white to move", 0)

// New returns the tree below a position that nobody has won. The banned cells
// may not be played at the root.
func New(p hex.Position, banned bitboard.Set128) *Tree {
	size := p.Size()
	t := &Tree{cells: size.Cells(), banned: banned, corner: [2]int{size.Width() - 1, size.Height() - 1}}
	root := &t.nodes[0]
	root.key = search.ZobristKey("hex size", size.Width()<<8|size.Height()) ^ turnKey*uint64(p.Turn())
	for side, player := range [2]hex.Player{p.Turn(), p.Turn().Other()} {
		t.edges[side], t.keys[side], root.stones[side] = size.Edges(player), &stoneKeys[player], p.Stones(player)
		for cell := range p.Stones(player).Cells() {
			root.key ^= stoneKeys[player][cell]
		}
	}
	return t
}

// Root implements [search.Game].
func (t *Tree) Root() search.Root {
	return search.Root{Key: t.nodes[0].key, Selective: true, TableDepth: 1}
}

// Fork implements [search.Game].
func (t *Tree) Fork() search.Game {
	fork := *t
	return &fork
}

// Play implements [search.Game].
func (t *Tree) Play(ply int, move search.Move) uint64 {
	child, side := &t.nodes[ply+1], ply&1
	*child = t.nodes[ply]
	child.stones[side] = child.stones[side].With(int(move))
	child.key ^= t.keys[side][move&127] ^ turnKey
	return child.key
}

// survey measures both sides, and returns the result if it is plain to see.
func (t *Tree) survey(ply int) (empty bitboard.Set128, result search.Score) {
	n, own, other := &t.nodes[ply], ply&1, ply&1^1
	empty = t.cells.AndNot(n.stones[0].Or(n.stones[1]))
	// Below the root's children, a winning move is seen before it is played.
	if ply == 1 && bitboard.HexJoins(t.edges[other][0], t.edges[other][1], n.stones[other]) {
		return empty, search.Loss(0)
	}
	if t.views[0].measure(n.stones[own], empty, &t.edges[own]); ply > 0 && !t.views[0].wins.Empty() {
		return empty, search.Win(1)
	}
	if t.views[1].measure(n.stones[other], empty, &t.edges[other]); t.views[1].wins.Count() > 1 {
		return empty, search.Loss(2)
	}
	return empty, search.Draw
}

// Moves implements [search.Game]. Cells near both players' best paths come
// first, and the rest are searched less deeply the further off they lie.
func (t *Tree) Moves(ply int, list *search.MoveList) (count int, proved search.Score) {
	choices, result := t.survey(ply)
	if ply > 0 && result != search.Draw {
		return 0, result
	}
	if ply == 0 {
		choices = choices.AndNot(t.banned)
	}
	own, other := &t.views[0], &t.views[1]
	for _, urgent := range [2]bitboard.Set128{own.wins, other.wins} {
		if urgent.Meets(choices) {
			choices = choices.And(urgent)
			break
		}
	}
	slack := func(cell int) int { return int(own.cell[cell]) + int(other.cell[cell]) }
	least := 4 * unreached
	for cell := range choices.Cells() {
		least = min(least, slack(cell))
	}
	for cell := range choices.Cells() {
		off := slack(cell) - least
		list[count] = search.NewCandidate(search.Move(cell), search.MaxOrder-128*off-t.remoteness(cell), min(off, maxReduction))
		count++
	}
	return count, search.Draw
}

const maxReduction = 4

// remoteness grows with the distance from the middle, and is below 128.
func (t *Tree) remoteness(cell int) int {
	x, y := hex.Cell(cell).XY()
	dx, dy := 2*x-t.corner[0], 2*y-t.corner[1]
	return (dx*dx + dy*dy - dx*dy) / 4
}

// Evaluate implements [search.Game]: a step of two-distance outweighs any
// difference in the number of best cells.
func (t *Tree) Evaluate(ply int) search.Score {
	if _, result := t.survey(ply); result != search.Draw {
		return result
	}
	own, other := &t.views[0], &t.views[1]
	return search.Score(100*(other.least-own.least) + 2*(min(own.ties, 24)-min(other.ties, 24)))
}
