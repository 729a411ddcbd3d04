package neural

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The checksum is of the answers that release 0.1.0 gives. None of these sums wraps there.
func TestVersion1GivesTheReleasesAnswers(t *testing.T) {
	random, r := rand.New(rand.NewPCG(6, 6)), mild
	r.version = 1
	e, all := NewEvaluator(mustParse(t, r.file(random))), crc32.NewIEEE()
	for side := 1; side <= 11; side++ {
		var out Output
		g := noise(random, side, 12-side, anyInput)
		e.Evaluate(g, &out)
		binary.Write(all, binary.LittleEndian, answers(g, &out))
	}
	if all.Sum32() != 0x99fa7fe6 {
		t.Errorf("the answers' checksum is %#x", all.Sum32())
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	whole := mild.file(rand.New(rand.NewPCG(7, 7)))
	body := whole[:len(whole)-4]
	changed := func(at int, to byte) []byte { return sealed(slices.Concat(body[:at], []byte{to}, body[at+1:])) }
	const blocks, channels, inputs, firstGain = 12, 16, 20, 24 + taps*16*32
	for _, c := range []struct {
		cause string
		data  []byte
	}{
		{"not a network", nil},
		{"checksum", whole[:1000]},
		{"checksum", whole[:20]},
		{"version 0", changed(8, 0)},
		{"version 3", changed(8, 3)},
		{"disagree", changed(blocks, 1)},
		{"disagree", changed(blocks, maxBlocks)},
		{"disagree", changed(channels, 48)},
		{"over the limit", changed(blocks+3, 1)},
		{"over the limit", sealed(slices.Concat(body, make([]byte, maxBytes)))},
		{"0 channels", changed(channels, 0)},
		{"40 channels", changed(channels, 40)},
		{"112 channels", changed(channels, 112)},
		{"240 input planes", changed(inputs, 240)},
		{"negative", changed(firstGain+1, 0x80)},
	} {
		if _, err := Parse(c.data); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("wanted %q, got %v", c.cause, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	random := rand.New(rand.NewPCG(8, 8))
	for _, data := range [][]byte{small, mild.file(random)} {
		f.Add(data[:len(data)-4])
	}
	g := noise(random, 6, 2, anyInput)
	f.Fuzz(func(t *testing.T, body []byte) {
		n, err := Parse(sealed(body))
		if err != nil {
			return
		}
		var got, want Output
		NewEvaluator(n).Evaluate(g, &got)
		(&Evaluator{Network: n, Kernel: &plain}).Evaluate(g, &want)
		// Only the bits of a NaN may differ.
		if !slices.EqualFunc(append(got.Logits[:], got.ValueLogit), append(want.Logits[:], want.ValueLogit), func(a, b float32) bool { return a == b || a != a && b != b }) {
			t.Errorf("%v, and in plain Go %v", got, want)
		}
	})
}
