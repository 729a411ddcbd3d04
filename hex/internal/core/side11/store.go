package side11

import (
	"math/bits"
	"sync/atomic"

	"bitply/hex/internal/core"
	"bitply/hex/rules"
)

// Proof says that Winner wins, with Turn to move, in every position where Winner
// has Stones and the loser has no stone in Cells.
type Proof struct {
	Stones, Cells set
	Work          uint32 // the positions that were expanded to find it
	Move          index  // the winning move, if Winner is to move
	Winner, Turn  uint8
	Size          rules.Size
}

func (p *Proof) covers(b *Board) bool {
	return p.Turn == uint8(b.Turn) && p.Stones.Within(b.Stones[p.Winner&1]) && !p.Cells.Meets(b.Stones[p.Winner&1^1]) && p.Size == b.Size
}

// rankedMoves is how many moves a node keeps in order. The rest follow by cell.
const rankedMoves = 23

// node is what is known of an expanded position. Its proof number is an estimate
// of the work to show that the mover wins, and its disproof number of the
// opposite. One of them is 0 once it is solved.
type node struct {
	key uint64
	// While open, mustPlay is where the opponent's connections leave the mover a
	// chance, and cells is what those connections need. Once solved, cells is
	// Proof.Cells and ranked[0] is Proof.Move.
	mustPlay, cells set
	// moves holds those of mustPlay that are not inferior, and open those of them that were
	// not refuted when it was last worked on. A node from a checkpoint has none yet.
	moves, open     set
	proof, disproof float32
	logit           float32 // the network's value
	work            uint32
	behind          [8]uint8 // how far the policy puts each of ranked behind the first
	ranks           uint8
	ranked          [rankedMoves]index
}

func (n *node) solved() bool { return (n.proof == 0) != (n.disproof == 0) }

// store holds nodes by position, and proofs by the winner's stones alone, so that
// a proof also answers for other places of the loser's stones.
type store struct {
	nodes  *core.Table[node]
	proofs *core.Table[proofSet]
	// below counts the threads under each position, by a part of its key. A clash only
	// changes the order of work.
	below [1 << 12]atomic.Int32
}

func (s *store) busy(key uint64) *atomic.Int32 { return &s.below[key%uint64(len(s.below))] }

// proofSet holds the costliest proofs for one set of stones and one side to move.
type proofSet [3]Proof

func newStore(memory []byte) *store {
	const leastProofBytes = 256 * setWords
	split := max(len(memory)/64*8, leastProofBytes)
	return &store{nodes: core.NewTable[node](memory[split:]), proofs: core.NewTable[proofSet](memory[:split])}
}

// worth keeps an entry for longer, the more work it took.
func worth(work uint32) uint8 { return uint8(bits.Len32(work)) }

// find returns what is known of a position.
func (s *store) find(b *Board) (n node, found bool) {
	if winner, over := b.Winner(); over {
		return solvedNode(b, winner, set{}, 0, 0), true
	}
	if found = s.nodes.Get(b.Key(), &n); !found {
		n = node{}
	} else if n.solved() {
		return n, true
	}
	var proofs proofSet
	for winner := range rules.Player(2) {
		if s.proofs.Get(b.keys[winner]+uint64(b.Turn), &proofs) {
			for i := range proofs {
				if p := &proofs[i]; p.covers(b) {
					return p.node(b), true
				}
			}
		}
	}
	return n, found
}

func (p *Proof) node(b *Board) node {
	return solvedNode(b, rules.Player(p.Winner), p.Cells.And(b.Empty), p.Move, p.Work)
}

func solvedNode(b *Board, winner rules.Player, cells set, move index, work uint32) node {
	n := node{key: b.Key(), cells: cells, proof: infinite, work: work, ranked: [rankedMoves]index{move}}
	if winner == b.Turn {
		n.proof, n.disproof = 0, infinite
	}
	return n
}

// keep stores a node, unless another thread has solved it.
func (s *store) keep(n *node) {
	var kept node
	if n.solved() || !s.nodes.Get(n.key, &kept) || !kept.solved() {
		s.nodes.Put(n.key, n, worth(n.work))
	}
}

func (s *store) keepProof(stones uint64, p Proof) {
	var proofs proofSet
	key := stones + uint64(p.Turn)
	if !s.proofs.Get(key, &proofs) {
		proofs = proofSet{}
	}
	least, most := &proofs[0], p.Work
	for i := range proofs {
		if most = max(most, proofs[i].Work); proofs[i].Work < least.Work {
			least = &proofs[i]
		}
	}
	*least = p
	s.proofs.Put(key, &proofs, worth(most))
}
