package mcts

// Node is a position of the graph, in a form that can be saved and restored.
type Node struct {
	Key uint64
	// Evaluation is the game's, with whatever has been proved since.
	Evaluation
	Edges []Edge
}

// Walk calls visit once for each node that the first game's root leads to, by edges
// of at least so many visits, until visit returns false. The node's position is then
// at that ply of the game, and its Edges last only for the call. Walk reports whether
// it reached them all. No search may be running.
func (s *Searcher) Walk(leastVisits uint32, visit func(ply int, n Node) bool) bool {
	s.walks++
	game := s.workers[0].game
	var stack []Edge
	var walk func(ply int, key uint64) bool
	walk = func(ply int, key uint64) bool {
		in := s.graph.lock(key)
		n := in.find(key)
		if in.Unlock(); n == nil || n.walk == s.walks {
			return true
		}
		n.walk = s.walks
		first := len(stack)
		stack = in.appendEdges(stack, n)
		whole := visit(ply, Node{key, n.own, stack[first:]})
		for i := first; whole && i < len(stack); i++ {
			if e := stack[i]; e.Visits >= leastVisits {
				whole = walk(ply+1, game.Play(ply, e.Move))
			}
		}
		stack = stack[:first]
		return whole
	}
	return walk(0, game.Key())
}

// Restore puts a node from Walk into the graph, unless it has that position already.
// No search may be running.
func (s *Searcher) Restore(saved Node) {
	in := s.graph.lock(saved.Key)
	defer in.Unlock()
	if in.find(saved.Key) != nil {
		return
	}
	n := in.addNode(s.newNode(saved.Key, saved.Evaluation))
	n.threads++
	for _, e := range saved.Edges {
		in.addEdge(n, edge{move: e.Move, visits: e.Visits, value: estimate{e.Value, e.Variance + e.Value*e.Value}, proof: e.Proof})
	}
	n.threads--
	s.backUp(in, n)
	n.proved = n.visits
	n.touch()
}
