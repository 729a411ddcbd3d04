package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// graph is a game given as a list of positions. One with no move is lost. Even
// positions lead to odd ones and back, as turns do.
type graph struct {
	next    [][]int
	guess   []Score
	history []int
	acyclic bool
	charged bool
	stack   [MaxPly + 1]int
	onPlay  func()
}

var graphKeys = func() (keys [1024]uint64) {
	for i := range keys {
		keys[i] = ZobristKey("graph", i)
	}
	return keys
}()

func (g graph) from(root int, history ...int) *graph {
	g.stack[0], g.history = root, history
	return &g
}

func (g *graph) Root() Root {
	root := Root{Key: graphKeys[g.stack[0]], Cyclic: !g.acyclic, TableDepth: 1 + len(g.next)%2}
	if g.charged {
		root.Selective, root.PointsPerPly, root.TableDepth = true, 40, 1
	}
	seen := map[int]int{g.stack[0]: 1}
	for _, p := range g.history {
		if seen[p]++; seen[p] == 2 {
			root.Repeated = append(root.Repeated, graphKeys[p])
		}
	}
	return root
}

func (g *graph) Fork() Game { return g.from(g.stack[0], g.history...) }

func (g *graph) Play(ply int, m Move) uint64 {
	if g.onPlay != nil {
		g.onPlay()
	}
	g.stack[ply+1] = g.next[g.stack[ply]][m]
	return graphKeys[g.stack[ply+1]]
}

func (g *graph) Moves(ply int, list *MoveList) (int, Score) {
	for i := range g.next[g.stack[ply]] {
		list[i] = NewCandidate(Move(i), 100-i, 0)
		if g.charged {
			list[i] = NewCandidate(Move(i), 100-i, g.stack[ply]%3+3*i)
		}
	}
	return len(g.next[g.stack[ply]]), Loss(0)
}

func (g *graph) Evaluate(ply int) Score {
	if len(g.next[g.stack[ply]]) == 0 {
		return Loss(0)
	}
	if g.guess == nil {
		return Draw
	}
	return g.guess[g.stack[ply]]
}

func randomGraph(random *rand.Rand, size int, deadEnds float64) graph {
	g := graph{next: make([][]int, size)}
	for p := range size {
		g.guess = append(g.guess, Score(random.IntN(201)-100))
		for range 1 + random.IntN(4) {
			g.next[p] = append(g.next[p], 2*random.IntN(size/2)+1-p%2)
		}
		if random.Float64() < deadEnds {
			g.next[p] = nil
		}
	}
	return g
}

// solve returns the exact score of each of the root's moves.
func (g *graph) solve() (moves []Score) {
	seen := map[int]int{g.stack[0]: 1}
	for _, p := range g.history {
		seen[p]++
	}
	scores := make([]Score, len(g.next))
	for range len(g.next) + 2 {
		earlier := slices.Clone(scores)
		for p, next := range g.next {
			scores[p] = Loss(0)
			for _, q := range next {
				scores[p] = max(scores[p], earlier[q].Parent())
			}
			if seen[p] >= 2 {
				scores[p] = Draw
			}
		}
	}
	for _, q := range g.next[g.stack[0]] {
		moves = append(moves, scores[q].Parent())
	}
	return moves
}

func newSearcher(t testing.TB, options Options) *Searcher {
	s, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}
