package mcts

import (
	"context"
	"math"
)

// worker is one thread of the search.
type worker struct {
	*Searcher
	ctx    context.Context
	game   Game
	prover Prover // the game, or nil
	moves  []Choice
	priors [MaxMoves]float32 // zero between calls of widen
}

// outcome is what a parent learns of its child, as the child's mover sees it.
type outcome struct {
	value  estimate
	visits uint32
	proof  Proof
}

func (n *node) outcome() outcome { return outcome{n.value, n.visits, n.own.Proof} }

func (n *node) prove(proof Proof, move Move) {
	if proof != Unproved && n.own.Proof == Unproved {
		n.own.Proof, n.own.Move, n.value = proof, move, estimate{float32(proof), 1}
	}
}

// everyVisit is the count for a root, which no edge leads to.
const everyVisit = math.MaxUint32

// visit runs the rest of a playout from the position at ply. The edge that led there
// has had that many visits; if transpositions have given the node more, the edge
// only catches up. The game is never called under a lock.
func (w *worker) visit(ply int, key uint64, edgeVisits uint32) outcome {
	s := w.graph.lock(key)
	n := s.find(key)
	if n == nil {
		s.Unlock()
		return w.expand(ply, key)
	}
	if n.own.Proof == Unproved && n.visits <= edgeVisits {
		n.threads++
		w.descend(ply, s, n)
		n.threads--
	}
	n.touch()
	result := n.outcome()
	s.Unlock()
	return result
}

// expand evaluates a new position. Another thread may be doing the same.
func (w *worker) expand(ply int, key uint64) outcome {
	fresh := w.newNode(key, w.game.Evaluate(ply))
	s := w.graph.lock(key)
	if s.find(key) == nil {
		s.addNode(fresh)
	}
	s.Unlock()
	return fresh.outcome()
}

func (s *Searcher) newNode(key uint64, e Evaluation) node {
	value := s.corrected(&e)
	if e.Proof != Unproved {
		value = float32(e.Proof)
	}
	return node{key: key, own: e, value: estimate{value, value * value}, visits: 1, credit: 1}
}

// A Prover is called whenever a node's visits have doubled, from firstProof on, but
// at least every proofInterval visits, so that its calls stay short.
const firstProof, proofInterval = 4, 64

// descend sends a playout down one of a node's edges. It is entered and left with
// the shard locked.
func (w *worker) descend(ply int, s *shard, n *node) {
	if before, visits, value := n.proved, n.visits, n.value.mean; w.prover != nil && visits >= before+min(max(before, firstProof), proofInterval) {
		n.proved = visits
		s.Unlock()
		proof, move := w.prover.Prove(w.ctx, ply, int(before), int(visits), value)
		s.Lock()
		n.prove(proof, move)
		n.current = false
	}
	if !n.current && n.own.Proof == Unproved {
		s.Unlock()
		w.moves = w.game.Moves(ply, w.moves[:0])
		s.Lock()
		w.widen(s, n)
	}
	if n.own.Proof != Unproved {
		return
	}
	if e := w.selectEdge(s, n); e != nil {
		if e.visits == 0 && !n.complete {
			n.current = false
		}
		move, visits := e.move, e.visits+uint32(e.threads)
		e.threads++
		s.Unlock()
		child := w.visit(ply+1, w.game.Play(ply, move), visits)
		s.Lock()
		e.threads--
		e.learn(child)
	}
	w.backUp(s, n)
}

// widen brings the edges into line with w.moves, and sees that the likeliest untried
// move has one. PUCT would choose no other before it, so the rest take no memory.
func (w *worker) widen(s *shard, n *node) {
	const least = 1e-9 // tells a move that is listed from one that is not
	for _, c := range w.moves {
		w.priors[c.Move] = max(c.Prior, least)
	}
	untried := float32(0)
	for e := range s.edgesOf(n) {
		if e.prior, w.priors[e.move] = w.priors[e.move], 0; e.prior == 0 {
			e.prior = -1
		} else if e.visits == 0 && e.threads == 0 {
			untried = max(untried, e.prior)
		}
	}
	best, left := edge{}, 0
	for _, c := range w.moves {
		if prior := w.priors[c.Move]; prior > 0 {
			if left++; prior > best.prior {
				best.move, best.prior = c.Move, prior
			}
			w.priors[c.Move] = 0
		}
	}
	if n.current = best.prior <= untried; !n.current && s.addEdge(n, best) {
		n.current, left = true, left-1
	}
	n.complete = left == 0
}

func (e *edge) learn(child outcome) {
	e.visits++
	value := estimate{-child.value.mean, child.value.square}
	if e.proof != Unproved {
		return
	}
	if e.proof = -child.proof; e.proof == Unproved && 2*child.visits < e.visits {
		// The child was recycled, and knows less than the edge does.
		share := 1 / float32(e.visits)
		value = estimate{e.value.mean + share*(value.mean-e.value.mean), e.value.square + share*(value.square-e.value.square)}
	}
	e.value = value
}
