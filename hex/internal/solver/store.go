package solver

import (
	"math/bits"
	"sync"
	"unsafe"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
)

type set = bitboard.Set128

// Proof says that Winner wins, with Turn to move, in every position where Winner
// has Stones and the loser has no stone in Cells.
type Proof struct {
	Stones, Cells set
	Work          uint32 // the positions that were expanded to find it
	Move          uint8  // the winning move, if Winner is to move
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
	proof, disproof uint32
	work            uint32
	busy            uint8 // threads that are below it
	ranks           uint8
	ranked          [rankedMoves]uint8
}

func (n *node) solved() bool { return n.proof == 0 || n.disproof == 0 }

const (
	ways         = 4
	proofWays    = 8
	proofBuckets = 1 << 13
)

// store holds nodes by position, and proofs by the winner's stones alone, so that
// a proof also answers for other places of the loser's stones. One lock will do:
// an expansion takes a hundred times as long as a look-up.
type store struct {
	mu     sync.Mutex
	nodes  [][ways]node
	proofs [][proofWays]Proof
}

func newStore(bytes int) *store {
	return &store{nodes: make([][ways]node, max(bytes/int(unsafe.Sizeof([ways]node{})), 1)), proofs: make([][proofWays]Proof, proofBuckets)}
}

// slot returns the key's node, or else the one that it should replace.
func (s *store) slot(key uint64) (n *node, found bool) {
	index, _ := bits.Mul64(key, uint64(len(s.nodes)))
	bucket := &s.nodes[index]
	n = &bucket[0]
	for i := range bucket {
		if bucket[i].key == key {
			return &bucket[i], true
		}
		if bucket[i].work < n.work {
			n = &bucket[i]
		}
	}
	return n, false
}

func (s *store) proofBucket(stonesKey uint64, turn uint8) *[proofWays]Proof {
	return &s.proofs[(stonesKey+uint64(turn))%proofBuckets]
}

// find returns what is known of a position.
func (s *store) find(b *board.Board) (n node, found bool) {
	if winner, over := b.Winner(); over {
		return settled(b, winner, set{}, 0, 0), true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	slot, found := s.slot(b.Key())
	if found && slot.solved() {
		return *slot, true
	}
	for winner := range hex.Player(2) {
		bucket := s.proofBucket(b.StonesKey(winner), uint8(b.Turn))
		for i := range bucket {
			if p := &bucket[i]; p.Stones == b.Stones[winner] && p.covers(b) {
				return p.node(b), true
			}
		}
	}
	if found {
		return *slot, true
	}
	return n, false
}

func (p *Proof) node(b *board.Board) node {
	return settled(b, hex.Player(p.Winner), p.Cells.And(b.Empty), p.Move, p.Work)
}

func settled(b *board.Board, winner hex.Player, cells set, move uint8, work uint32) node {
	n := node{key: b.Key(), cells: cells, proof: infinite, work: work, ranked: [rankedMoves]uint8{move}}
	if winner == b.Turn {
		n.proof, n.disproof = 0, infinite
	}
	return n
}

// keep stores a node, unless another thread has solved it, and changes its count
// of busy threads. It reports whether others are still below a solved node.
func (s *store) keep(n *node, busy int) (stranded bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	slot, found := s.slot(n.key)
	if found {
		if busy += int(slot.busy); slot.solved() {
			return false
		}
	}
	*slot = *n
	slot.busy = uint8(max(busy, 0))
	return n.solved() && slot.busy > 0
}

func (s *store) keepProof(stonesKey uint64, p Proof) {
	s.mu.Lock()
	defer s.mu.Unlock()
	bucket := s.proofBucket(stonesKey, p.Turn)
	least := &bucket[0]
	for i := range bucket {
		if old := &bucket[i]; old.Work < least.Work {
			least = old
		}
	}
	if p.Work >= least.Work {
		*least = p
	}
}
