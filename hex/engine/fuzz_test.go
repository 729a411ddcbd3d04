package engine

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/cespare/xxhash/v2"

	"bitply/hex/analysis"
	"bitply/hex/rules"
)

// The checksum is mended, so that the fuzzer gets past it. Whatever a state file
// claims, the move must be legal.
func FuzzRecall(f *testing.F) {
	before, e := after(9, "c2", "e5", "d6", "f6"), newEngine(f, oneThread)
	a := e.Search(f.Context(), before, analysis.Limits{Nodes: 40})
	p := before.After(a.Move)
	p = p.After(e.Search(f.Context(), p, analysis.Limits{Depth: 1}).Move)
	memory := e.Remember()
	f.Add(memory[:len(memory)-8])
	f.Fuzz(func(t *testing.T, body []byte) {
		e := newEngine(t, oneThread)
		if e.Restore(binary.LittleEndian.AppendUint64(bytes.Clone(body), xxhash.Sum64(body)), rules.Square(9)) != nil {
			return
		}
		if a := e.Search(t.Context(), p, analysis.Limits{Nodes: 12}); p.Check(a.Move) != nil {
			t.Errorf("played %v", a.Move)
		}
	})
}
