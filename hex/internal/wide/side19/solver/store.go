// Code generated from hex/internal/solver/store.go by go generate ./hex/internal/gen/widths. DO NOT EDIT.

package solver

import (
	"math/bits"

	"bitply/hex/internal/cache"
	"bitply/hex/internal/wide/side19/board"
	"bitply/hex/internal/wide/side19/cellset"
	"bitply/hex/rules"
)

type (
	set   = cellset.Set
	index = cellset.Index
)

// Proof says that Winner wins, with Turn to move, in every position where Winner
// has Stones and the loser has no stone in Cells.
type Proof struct {
	Stones, Cells set
	Work          uint32 // the positions that were expanded to find it
	Move          index  // the winning move, if Winner is to move
	Winner, Turn  uint8
	Width, Height uint8
}

func (p *Proof) covers(b *board.Board) bool {
	return p.Turn == uint8(b.Turn) && p.Stones.Within(b.Stones[p.Winner&1]) && !p.Cells.Meets(b.Stones[p.Winner&1^1]) &&
		int(p.Width) == b.Size.Width() && int(p.Height) == b.Size.Height()
}

// rankedMoves is how many moves a node keeps in order. The rest follow by cell.
const rankedMoves = 26

// node is what is known of an expanded position. Its proof number is an estimate
// of the work to show that the mover wins, and its disproof number of the
// opposite. One of them is 0 once it is solved.
type node struct {
	key uint64
	// While open, mustPlay is where the opponent's connections leave the mover a
	// chance, and cells is what those connections need. Once solved, cells is
	// Proof.Cells and ranked[0] is Proof.Move.
	mustPlay, cells set
	open            set // the moves that were not refuted when it was last worked on
	proof, disproof uint32
	work            uint32
	busy            uint8 // threads that are below it
	ranks           uint8
	ranked          [rankedMoves]index
}

func (n *node) solved() bool { return n.proof == 0 || n.disproof == 0 }

// store holds nodes by position, and proofs by the winner's stones alone, so that
// a proof also answers for other places of the loser's stones.
type store struct {
	nodes  *cache.Table[node]
	proofs *cache.Table[proofSet]
}

// proofSet holds the costliest proofs for one set of stones and one side to move.
type proofSet [3]Proof

func newStore(memory []byte) *store {
	const leastProofBytes = 256 * cellset.Words
	split := max(len(memory)/64*8, leastProofBytes)
	return &store{nodes: cache.New[node](memory[split:]), proofs: cache.New[proofSet](memory[:split])}
}

// worth keeps an entry for longer, the more work it took.
func worth(work uint32) uint8 { return uint8(bits.Len32(work)) }

// find returns what is known of a position.
func (s *store) find(b *board.Board) (n node, found bool) {
	if winner, over := b.Winner(); over {
		return solvedNode(b, winner, set{}, 0, 0), true
	}
	if found = s.nodes.Get(b.Key(), &n); found && n.solved() {
		return n, true
	}
	var proofs proofSet
	for winner := range rules.Player(2) {
		if s.proofs.Get(b.StonesKey(winner)+uint64(b.Turn), &proofs) {
			for i := range proofs {
				if p := &proofs[i]; p.covers(b) {
					return p.node(b), true
				}
			}
		}
	}
	return n, found
}

func (p *Proof) node(b *board.Board) node {
	return solvedNode(b, rules.Player(p.Winner), p.Cells.And(b.Empty), p.Move, p.Work)
}

func solvedNode(b *board.Board, winner rules.Player, cells set, move index, work uint32) node {
	n := node{key: b.Key(), cells: cells, proof: infinite, work: work, ranked: [rankedMoves]index{move}}
	if winner == b.Turn {
		n.proof, n.disproof = 0, infinite
	}
	return n
}

// keep stores a node, unless another thread has solved it, and changes its count
// of busy threads. It reports whether others are still below a solved node.
func (s *store) keep(n *node, busy int) (stranded bool) {
	s.nodes.Update(n.key, func(kept *node, found bool) uint8 {
		if !found || !kept.solved() {
			busy += int(kept.busy)
			*kept = *n
			kept.busy = uint8(max(busy, 0))
			stranded = n.solved() && busy > 0
		}
		return worth(kept.work)
	})
	return stranded
}

func (s *store) keepProof(stonesKey uint64, p Proof) {
	s.proofs.Update(stonesKey+uint64(p.Turn), func(proofs *proofSet, _ bool) uint8 {
		least, most := &proofs[0], p.Work
		for i := range proofs {
			if most = max(most, proofs[i].Work); proofs[i].Work < least.Work {
				least = &proofs[i]
			}
		}
		*least = p
		return worth(most)
	})
}
