package mcts

import "testing"

// nodeWith returns a node that is worth 0 by itself, with every move listed.
func nodeWith(s *Searcher, edges ...edge) (*shard, *node) {
	in := &s.graph[0]
	n := in.addNode(s.newNode(1, Evaluation{}))
	for i, e := range edges {
		e.move, e.value.square = Move(i), e.value.square+e.value.mean*e.value.mean
		in.addEdge(n, e)
	}
	n.complete = true
	s.backUp(in, n)
	return in, n
}

func tried(visits uint32, value, prior float32) edge {
	return edge{visits: visits, value: estimate{mean: value}, prior: prior}
}

func TestSelection(t *testing.T) {
	busy := tried(4, 0.1, 0.5)
	busy.threads = 1
	for name, c := range map[string]struct {
		parameters Parameters
		edges      []edge
		want       Move
	}{
		"the better value":          {Parameters{Exploration: 1}, []edge{tried(9, 0.1, 0.5), tried(9, 0.2, 0.5)}, 1},
		"the higher prior":          {Parameters{Exploration: 1}, []edge{tried(9, 0.1, 0.9), tried(9, 0.2, 0.1)}, 0},
		"an untried move":           {Parameters{Exploration: 1}, []edge{tried(9, 0, 0.9), {prior: 0.1}}, 1},
		"first-play urgency is cut": {Parameters{Exploration: 1, FPUReduction: 0.2}, []edge{tried(9, 0, 0.9), {prior: 0.1}}, 0},
		"virtual loss":              {Parameters{Exploration: 1}, []edge{busy, tried(4, 0, 0.5)}, 1},
		"a refuted move never":      {Parameters{Exploration: 9}, []edge{{visits: 1, prior: 0.99, proof: Lost}, tried(99, -0.9, 0.01)}, 1},
	} {
		s := New(c.parameters, make([]byte, 4096))
		if got := s.selectEdge(nodeWith(s, c.edges...)).move; got != c.want {
			t.Errorf("%s: move %d was selected", name, got)
		}
	}
}

func TestFinalMove(t *testing.T) {
	for name, c := range map[string]struct {
		lcb   float32
		edges []edge
		want  Move
		lead  uint64
	}{
		"the most visited":        {0, []edge{tried(100, 0.1, 0.5), tried(60, 0.3, 0.5)}, 0, 40},
		"the best bound":          {2, []edge{tried(100, 0.1, 0.5), tried(60, 0.3, 0.5)}, 1, 0},
		"not one with few visits": {2, []edge{tried(100, 0.1, 0.5), tried(10, 0.9, 0.5)}, 0, 20},
		"not an uncertain one":    {2, []edge{tried(100, 0.1, 0.5), {visits: 60, value: estimate{0.2, 0.5}}}, 0, 0},
	} {
		s := New(Parameters{LCB: c.lcb}, make([]byte, 4096))
		if got, lead := s.choose(nodeWith(s, c.edges...)); got.move != c.want || lead != c.lead {
			t.Errorf("%s: move %d was chosen, with a lead of %d", name, got.move, lead)
		}
	}
}

func TestNodesValueIsTheMeanOverItsVisits(t *testing.T) {
	for weighting, want := range map[float32]float32{0: (6*0.5 - 3*0.5) / 10, 1: (6*0.5 - 1.5*0.5) / 8.5} {
		s := New(Parameters{ValueWeighting: weighting}, make([]byte, 4096))
		if _, n := nodeWith(s, tried(6, 0.5, 0.5), tried(3, -0.5, 0.5)); n.visits != 10 || max(n.value.mean-want, want-n.value.mean) > 1e-6 {
			t.Errorf("with a weighting of %v: %v after %d visits, want %v", weighting, n.value.mean, n.visits, want)
		}
	}
}
