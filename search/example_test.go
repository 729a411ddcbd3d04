package search_test

import (
	"context"
	"fmt"

	"bitply/search"
)

// nim is a pile from which players take 1 to 3; who takes the last one wins.
type nim struct{ pile [search.MaxPly + 1]int }

func (n *nim) Root() search.Root { return search.Root{Key: search.ZobristKey("nim", n.pile[0])} }
func (n *nim) Fork() search.Game { return &nim{n.pile} }

func (n *nim) Play(ply int, take search.Move) uint64 {
	n.pile[ply+1] = n.pile[ply] - int(take)
	return search.ZobristKey("nim", n.pile[ply+1])
}

func (n *nim) Moves(ply int, list *search.MoveList) (int, search.Score) {
	count := min(3, n.pile[ply])
	for i := range count {
		list[i] = search.NewCandidate(search.Move(i+1), 0, 0)
	}
	return count, search.Loss(0)
}

func (n *nim) Evaluate(ply int) search.Score {
	if n.pile[ply] == 0 {
		return search.Loss(0)
	}
	return search.Draw
}

func Example() {
	searcher, err := search.New(search.Options{HashMB: 1})
	if err != nil {
		panic(err)
	}
	defer searcher.Close()
	result := searcher.Search(context.Background(), &nim{pile: [search.MaxPly + 1]int{22}}, search.Limits{})
	fmt.Println("take", result.Move, "to", result.Score)
	// Output: take 2 to win in 11
}
