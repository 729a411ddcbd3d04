package side11

import (
	"bytes"
	"strings"
	"testing"

	"bitply/hex/rules"
)

func TestCheckpointSavesMostOfTheWork(t *testing.T) {
	fresh := func() *Solver { return NewSolver(Options{Threads: 1, Memory: make([]byte, 8<<20)}) }
	b := New(rules.NewPosition(rules.Square(7)).After(rules.Square(7).Named(1, 2)))
	whole, stopped, resumed := fresh().Solve(t.Context(), &b, 0, nil), fresh(), fresh()
	if stopped.Solve(t.Context(), &b, whole.Expanded*9/10, nil).Solved {
		t.Fatal("the first part solved it")
	}
	data := stopped.Checkpoint()
	if err := resumed.Resume(data); err != nil {
		t.Fatal(err)
	}
	if rest := resumed.Solve(t.Context(), &b, 0, nil); !rest.Solved || rest.Proof.Winner != whole.Proof.Winner || rest.Expanded > whole.Expanded/2 {
		t.Errorf("%+v after the checkpoint, and %+v without", rest, whole)
	}
	for wanted, damaged := range map[string][]byte{
		"no checkpoint": nil, "checksum": data[:len(data)-1], "version": bytes.Replace(data, []byte("SV\x01"), []byte("SV\x02"), 1),
	} {
		if err := fresh().Resume(damaged); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%v, want %q", err, wanted)
		}
	}
}
