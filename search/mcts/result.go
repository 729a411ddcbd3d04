package mcts

import (
	"cmp"
	"math"
	"slices"
)

// Result is what a search has found, for the side to move.
type Result struct {
	// PV is the expected line, starting with the move to play. However early the
	// search stopped, it is empty only if the game gave no move.
	PV    []Move
	Value float32
	Proof Proof
	// Edges holds the moves that have been tried, the most visited first.
	Edges    []Edge
	Playouts uint64 // of this search alone
	// Lead is the number of playouts for which the move is safe from anything but a proof.
	Lead uint64
}

// Edge is what is known of a move, for the side that plays it.
type Edge struct {
	Move            Move
	Visits          uint32
	Value, Variance float32
	Proof           Proof
	Prior           float32
}

func (s *shard) appendEdges(list []Edge, n *node) []Edge {
	for e := range s.edgesOf(n) {
		if e.visits > 0 && (e.prior >= 0 || e.proof != Unproved) {
			list = append(list, Edge{e.move, e.visits, e.value.mean, e.value.variance(), e.proof, max(e.prior, 0)})
		}
	}
	return list
}

// A move needs this share of the most visits to be chosen by its confidence bound,
// since the values of a subtree are far from independent.
const leastShare = 0.3

// choose returns the edge to play, or nil if no move that is still open has been
// tried, and how many playouts it would take to change that.
func (s *Searcher) choose(in *shard, n *node) (best *edge, lead uint64) {
	var most, second uint32
	open := 0
	for e := range in.edgesOf(n) {
		if e.live() {
			most, second, open = max(most, e.visits), max(second, min(most, e.visits)), open+1
		}
	}
	needed := float32(most)
	if s.parameters.LCB > 0 {
		needed *= leastShare
	}
	highest := float32(math.Inf(-1))
	for e := range in.edgesOf(n) {
		if e.live() && e.visits > 0 && float32(e.visits) >= needed {
			if bound := e.value.mean - s.parameters.LCB*e.value.deviation(e.visits)/sqrt(float32(e.visits)); bound > highest {
				best, highest = e, bound
			}
		}
	}
	if open == 1 && n.complete && best != nil {
		return best, math.MaxUint64
	}
	return best, uint64(max(needed-float32(second), 0))
}

// result fills in r, reusing its slices.
func (w *worker) result(r *Result, playouts uint64) *Result {
	*r = Result{PV: r.PV[:0], Edges: r.Edges[:0], Playouts: playouts}
	for ply, key := 0, w.game.Key(); ; ply++ {
		move := w.follow(r, ply, key)
		if move == NoMove {
			break
		}
		r.PV, key = append(r.PV, move), w.game.Play(ply, move)
	}
	slices.SortStableFunc(r.Edges, func(a, b Edge) int { return cmp.Compare(b.Visits, a.Visits) })
	if len(r.PV) == 0 && r.Proof == Unproved {
		w.moves = slices.DeleteFunc(w.game.Moves(0, w.moves[:0]), func(c Choice) bool {
			return slices.ContainsFunc(r.Edges, func(e Edge) bool { return e.Move == c.Move && e.Proof == Lost })
		})
		if len(w.moves) > 0 {
			r.PV = append(r.PV, slices.MaxFunc(w.moves, func(a, b Choice) int { return cmp.Compare(a.Prior, b.Prior) }).Move)
		}
	}
	if len(r.PV) == 0 && len(r.Edges) > 0 {
		r.PV = append(r.PV, r.Edges[0].Move) // all lose, and this took longest to refute
	}
	return r
}

// Line returns the expected line that starts with a move at the root. It is for a
// Monitor, or for the time between searches.
func (s *Searcher) Line(move Move) (line []Move) {
	for w := s.workers[0]; move != NoMove; {
		key := w.game.Play(len(line), move)
		line = append(line, move)
		move = w.follow(nil, len(line), key)
	}
	return line
}

// follow returns the expected move at a node. The root also gives r its figures.
func (w *worker) follow(r *Result, ply int, key uint64) Move {
	s := w.graph.lock(key)
	defer s.Unlock()
	n := s.find(key)
	if n == nil {
		return NoMove
	}
	best, lead := w.choose(s, n)
	if ply == 0 {
		r.Value, r.Proof, r.Edges, r.Lead = n.value.mean, n.own.Proof, s.appendEdges(r.Edges, n), lead
	}
	switch {
	case n.own.Proof == Won:
		return n.own.Move
	case n.own.Proof == Lost || best == nil:
		return NoMove
	case ply == 0:
		r.Value = best.value.mean
	}
	return best.move
}
