package mcts

import (
	"math/bits"
	"sync"
	"unsafe"

	"bitply/search"
)

// estimate is the mean of the values below a node or an edge, and of their squares.
type estimate struct{ mean, square float32 }

func (e estimate) variance() float32 { return max(e.square-e.mean*e.mean, 0) }

// node is a position. Links are indexes into its shard's pools, with 0 for none.
type node struct {
	key   uint64
	chain uint32 // the next node in its bucket, or in the free list
	edges uint32 // the first of a list

	own    Evaluation
	value  estimate
	visits uint32 // 1 for its own evaluation, and its edges'
	proved uint32 // the visits that it had at the last call of Prove
	bias   contribution

	walk     uint32 // the last Walk that met it
	threads  uint16 // those that are below it, and keep it from being recycled
	credit   uint8  // the turns of the clock that it survives without a visit
	current  bool   // the edges have the game's priors, and the likeliest untried move
	complete bool   // every move has an edge
}

// edge is a move that has been tried, or is the next to be. It holds a copy of what
// its child knew at the last visit, seen from the parent, so it outlives that child.
type edge struct {
	next    uint32
	visits  uint32
	value   estimate
	prior   float32 // negative once the game leaves the move out
	move    Move
	threads uint16
	proof   Proof
}

// live reports whether the move can still be chosen.
func (e *edge) live() bool { return e.prior >= 0 && e.proof != Lost }

// shard is a part of the graph with a lock of its own, which guards all its nodes.
// Its pools fill from the start, so a short search touches few pages.
type shard struct {
	sync.Mutex
	buckets            []uint32
	nodes              []node
	edges              []edge
	freeNode, freeEdge uint32
	hand               uint32 // of the clock that picks nodes to recycle
}

const (
	// A shard is large enough for the paths of many threads, and there are enough
	// shards that two threads seldom want the same one.
	leastShardBytes = 128 << 10
	mostShards      = 64
	// Every node has an edge that leads to it, and about half have an untried one.
	edgesPerNode = 2
)

type graph []shard

func newGraph(memory []byte) graph {
	// A bucket of 4 bytes serves two nodes.
	const bytesPerNode = int(unsafe.Sizeof(node{})+edgesPerNode*unsafe.Sizeof(edge{})) + 2
	if len(memory) < 16*bytesPerNode {
		panic("mcts: too little memory for a graph")
	}
	g := make(graph, min(max(len(memory)/leastShardBytes, 1), mostShards))
	size := len(memory) / len(g) / bytesPerNode &^ 3
	for i := range g {
		g[i].buckets = search.Carve[uint32](&memory, size/2)
	}
	for i := range g {
		g[i].nodes, g[i].edges = search.Carve[node](&memory, size)[:1], search.Carve[edge](&memory, size*edgesPerNode)[:1]
	}
	return g
}

// lock returns the key's shard, locked.
func (g graph) lock(key uint64) *shard {
	s := &g[uint64(uint32(key))*uint64(len(g))>>32]
	s.Lock()
	return s
}

func (s *shard) bucket(key uint64) *uint32 {
	index, _ := bits.Mul64(key, uint64(len(s.buckets)))
	return &s.buckets[index]
}

// find returns the key's node, or nil.
func (s *shard) find(key uint64) *node {
	for i := *s.bucket(key); i != 0; i = s.nodes[i].chain {
		if s.nodes[i].key == key {
			return &s.nodes[i]
		}
	}
	return nil
}

// edgesOf yields a node's edges.
func (s *shard) edgesOf(n *node) func(func(*edge) bool) {
	return func(yield func(*edge) bool) {
		for i := n.edges; i != 0 && yield(&s.edges[i]); i = s.edges[i].next {
		}
	}
}

// addNode keeps a copy of a new node, or returns nil if all are in use.
func (s *shard) addNode(n node) *node {
	if s.freeNode == 0 && len(s.nodes) < cap(s.nodes) {
		s.freeNode, s.nodes = uint32(len(s.nodes)), append(s.nodes, node{})
	}
	if s.freeNode == 0 && !s.recycle() {
		return nil
	}
	i, bucket := s.freeNode, s.bucket(n.key)
	s.freeNode, n.chain, *bucket = s.nodes[i].chain, *bucket, i
	s.nodes[i] = n
	return &s.nodes[i]
}

// addEdge gives an edge to a node that a thread holds, if there is room.
func (s *shard) addEdge(n *node, e edge) bool {
	if s.freeEdge == 0 && len(s.edges) < cap(s.edges) {
		s.freeEdge, s.edges = uint32(len(s.edges)), append(s.edges, edge{})
	}
	for s.freeEdge == 0 {
		if !s.recycle() {
			return false
		}
	}
	i := s.freeEdge
	s.freeEdge, e.next, n.edges = s.edges[i].next, n.edges, i
	s.edges[i] = e
	return true
}

// touch renews a node's credit. The more work it holds, the longer it lasts.
func (n *node) touch() { n.credit = uint8(bits.Len32(n.visits)) }

// recycle frees one node with its edges, by the generalised CLOCK algorithm.
func (s *shard) recycle() bool {
	const mostCredit = 32
	for range (mostCredit + 1) * len(s.nodes) {
		s.hand = s.hand%uint32(len(s.nodes)-1) + 1
		switch n := &s.nodes[s.hand]; {
		case n.visits == 0 || n.threads > 0:
		case n.credit > 0:
			n.credit--
		default:
			s.free(s.hand)
			return true
		}
	}
	return false
}

func (s *shard) free(i uint32) {
	n := &s.nodes[i]
	link := s.bucket(n.key)
	for *link != i {
		link = &s.nodes[*link].chain
	}
	*link = n.chain
	for n.edges != 0 {
		first := n.edges
		n.edges, s.edges[first].next, s.freeEdge = s.edges[first].next, s.freeEdge, first
	}
	*n, s.freeNode = node{chain: s.freeNode}, i
}
