package core

import (
	"math"
	"os"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/internal/board"
	"bitply/hex/internal/eval"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/setup"
	"bitply/hex/internal/tuning"
	"bitply/hex/rules"
	"bitply/search"
)

func newCore(t *testing.T) *Core {
	alphaBeta, err := search.New(search.Options{Threads: 1, HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { alphaBeta.Close() })
	return New(setup.Setup{Network: neural.Small(), Parameters: &tuning.Engine, AlphaBeta: alphaBeta}, make([]byte, 15<<17))
}

// The file is from the first release; users' files of that version must go on loading.
func TestVersion1MemoryLoads(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.state")
	if err != nil {
		t.Fatal(err)
	}
	size := rules.Square(7)
	e, p := newCore(t), rules.NewPosition(size).After(size.Named(4, 1)).After(size.Named(3, 3))
	if err := e.Restore(data, p.Size()); err != nil || e.expectedFrom != p {
		t.Fatalf("%v, from\n%v", err, e.expectedFrom)
	}
	if a := e.Prove(t.Context(), p.After(e.expected[0]), analysis.Job{}); !a.Score.IsLoss() || a.Nodes > 0 {
		t.Errorf("the stored proof was not used: %+v", a)
	}
}

func TestVersion1EvaluationsReachTheCache(t *testing.T) {
	data, err := os.ReadFile("../../../cmd/testdata/releases/0.1.0/searched.state")
	if os.IsNotExist(err) {
		t.Skip("needs the source tree")
	}
	e, fresh := newCore(t), newCore(t)
	if err := e.Restore(data, rules.Square(int(data[12]))); err != nil {
		t.Fatal(err)
	}
	next := e.root
	next.Play(board.Number(e.expected[0]))
	var got eval.Entry
	want, first := fresh.solver.Threads[0].Evaluator.Evaluate(&next), [2][1]uint8{}
	if !e.cache.Get(next.Key(), &got) || e.AlphaBeta.Export(next.Key()) == 0 {
		t.Fatal("the position after the move is not known")
	}
	got.Rank(first[0][:], next.Empty)
	want.Rank(first[1][:], next.Empty)
	if math.Abs(float64(got.ValueLogit-want.ValueLogit)) > 0.01 || first[0] != first[1] {
		t.Errorf("%+v\nin place of\n%+v", got, want)
	}
}
