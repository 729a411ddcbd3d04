package mcts_test

import (
	"context"
	"fmt"

	"bitply/search"
	"bitply/search/mcts"
)

// nim is a pile from which players take 1 to 3; who takes the last one wins.
type nim struct{ pile [64]int }

func (n *nim) Key() uint64 { return search.ZobristKey("nim", n.pile[0]) }

func (n *nim) Play(ply int, take mcts.Move) uint64 {
	n.pile[ply+1] = n.pile[ply] - int(take)
	return search.ZobristKey("nim", n.pile[ply+1])
}

func (n *nim) Evaluate(ply int) mcts.Evaluation {
	if n.pile[ply] == 0 {
		return mcts.Evaluation{Proof: mcts.Lost}
	}
	return mcts.Evaluation{}
}

func (n *nim) Moves(ply int, list []mcts.Choice) []mcts.Choice {
	count := min(3, n.pile[ply])
	for i := range count {
		list = append(list, mcts.Choice{Move: mcts.Move(i + 1), Prior: 1 / float32(count)})
	}
	return list
}

func Example() {
	searcher := mcts.New(mcts.Parameters{Exploration: 1}, make([]byte, 1<<16), &nim{pile: [64]int{10}})
	result := searcher.Search(context.Background(), mcts.Limits{Playouts: 10_000})
	fmt.Println("take", result.PV[0], "and win:", result.Proof == mcts.Won)
	// Output: take 2 and win: true
}
