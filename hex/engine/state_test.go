package engine

import (
	"math"
	"os"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/rules"
)

// Version 1 was written with the small network.
func withSmallNetwork(t *testing.T) *Engine {
	return newEngine(t, Options{Search: oneThread.Search, AlphaBeta: true})
}

// The file is from the first release; users' files of that version must go on loading.
func TestVersion1MemoryLoads(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.state")
	if err != nil {
		t.Fatal(err)
	}
	size := rules.Square(7)
	e, p := withSmallNetwork(t), rules.NewPosition(size).After(size.Named(4, 1)).After(size.Named(3, 3))
	if err := e.Restore(data, p.Size()); err != nil || e.expectedFrom != p {
		t.Fatalf("%v, from\n%v", err, e.expectedFrom)
	}
	if a := e.Prove(t.Context(), p.After(e.expected[0]), analysis.Job{}); !a.Score.IsLoss() || a.Nodes > 0 {
		t.Errorf("the stored proof was not used: %+v", a)
	}
}

func TestVersion1EvaluationsReachTheCache(t *testing.T) {
	data, err := os.ReadFile("../../cmd/testdata/releases/0.1.0/searched.state")
	if os.IsNotExist(err) {
		t.Skip("needs the source tree")
	}
	e, fresh := withSmallNetwork(t), withSmallNetwork(t)
	if err := e.Restore(data, rules.Square(int(data[12]))); err != nil {
		t.Fatal(err)
	}
	next := e.root.After(e.expected[0])
	fresh.prepare(next.Size())
	want := fresh.evaluator().Evaluate(next)
	got, found := e.evaluator().Get(next.Key())
	if !found || e.alphaBeta.Export(next.Key()) == 0 {
		t.Fatal("the position after the move is not known")
	}
	if math.Abs(float64(got.ValueLogit-want.ValueLogit)) > 0.01 || got.Ranked(nil, next.Empty(), 1)[0] != want.Ranked(nil, next.Empty(), 1)[0] {
		t.Errorf("%+v\nin place of\n%+v", got, want)
	}
}

func TestDefaultSearchBuildsNoAlphaBeta(t *testing.T) {
	e := newEngine(t, oneThread)
	for _, limits := range []analysis.Limits{{Playouts: 20}, {Depth: 1}} {
		if e.Search(t.Context(), after(11, middleGame...), limits); (e.alphaBeta != nil) != (limits.Depth > 0) {
			t.Errorf("with %+v, alpha-beta is %v", limits, e.alphaBeta)
		}
	}
}
