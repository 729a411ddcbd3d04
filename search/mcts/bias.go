package mcts

import "sync/atomic"

// Subtree value bias correction. Where search has found the evaluations of a pattern
// too high or too low, new positions with that pattern are corrected before they are
// searched. Each search learns its own corrections.

// biasBucket sums, in fixed point, the weighted errors of a pattern's nodes.
type biasBucket struct{ err, weight atomic.Int64 }

const (
	biasBuckets = 1 << 12
	biasUnit    = 1 << 10
)

// contribution is what a node has added to its bucket in one search.
type contribution struct {
	err, weight int32
	search      uint32
}

func (s *Searcher) biasBucket(e *Evaluation) *biasBucket {
	if e.Pattern == 0 || len(s.biases) == 0 {
		return nil
	}
	return &s.biases[e.Pattern%biasBuckets]
}

// observeBias records the value that some visits below a node have found.
func (s *Searcher) observeBias(n *node, value, visits float32) {
	b := s.biasBucket(&n.own)
	if b == nil {
		return
	}
	if n.bias.search != s.searches {
		n.bias = contribution{}
	}
	// The power of 3/4 keeps one large subtree from deciding alone.
	weight := biasUnit * sqrt(min(visits, 1e6))
	weight *= sqrt(weight / biasUnit)
	now := contribution{int32(weight * (value - n.own.Value)), int32(weight), s.searches}
	b.err.Add(int64(now.err - n.bias.err))
	b.weight.Add(int64(now.weight - n.bias.weight))
	n.bias = now
}

// corrected returns an evaluation's value, less its pattern's bias.
func (s *Searcher) corrected(e *Evaluation) float32 {
	b := s.biasBucket(e)
	if b == nil {
		return e.Value
	}
	bias := float32(b.err.Load()) / float32(max(b.weight.Load(), biasUnit))
	return min(max(e.Value+s.parameters.BiasCorrection*bias, -1), 1)
}
