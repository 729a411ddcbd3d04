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
func FuzzRestore(f *testing.F) {
	var positions []rules.Position
	for width, side := range []int{9, 13, 16} {
		before, e := after(side, "c2", "e5", "d6", "f6"), newEngine(f, oneThread)
		p := before.After(e.Search(f.Context(), before, analysis.Limits{Nodes: 40}).Move)
		positions = append(positions, p.After(e.Search(f.Context(), p, analysis.Limits{Nodes: 12}).Move))
		memory := e.Remember()
		f.Add(uint8(width), memory[:len(memory)-8])
	}
	f.Fuzz(func(t *testing.T, width uint8, body []byte) {
		e, p := newEngine(t, oneThread), positions[int(width)%len(positions)]
		if e.Restore(binary.LittleEndian.AppendUint64(bytes.Clone(body), xxhash.Sum64(body)), p.Size()) != nil {
			return
		}
		if a := e.Search(t.Context(), p, analysis.Limits{Nodes: 12, Candidates: 3}); p.Check(a.Move) != nil {
			t.Errorf("played %v", a.Move)
		}
	})
}
