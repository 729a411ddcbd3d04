package neural

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bitply/hex/internal/board"
	"bitply/hex/internal/features"
	"bitply/hex/internal/planes"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

func gridOf(b *board.Board) *planes.Grid {
	var in features.Input
	in.Set(b, b.Vulnerable())
	return &in.Grid
}

func randomBoards(count int) (boards []board.Board) {
	for random := rand.New(rand.NewPCG(1, 1)); len(boards) < count; {
		if b := board.New(truth.LatePosition(random, 5+random.IntN(116))); !b.Empty.Empty() {
			boards = append(boards, b)
		}
	}
	return boards
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(bytes.Clone(body), crc32.ChecksumIEEE(body))
}

// wildNetwork has weights that make every sum wrap and every addition saturate.
func wildNetwork() *Network {
	n, _ := Parse(builtIn)
	random := rand.New(rand.NewPCG(2, 2))
	for i := range n.blocks {
		for _, l := range []*layer{&n.blocks[i].first, &n.blocks[i].second} {
			for k := range l.weights {
				l.weights[k] = int8(random.Uint32())
			}
			for c := range channels {
				l.gain[c], l.bias[c], l.scale[c] = int16(random.IntN(1<<15)), int16(random.Uint32()), int16(random.IntN(300))
			}
		}
	}
	return n
}

func TestKernelsGiveTheSameBits(t *testing.T) {
	if len(Kernels) == 1 {
		t.Skip("this processor has only the plain kernel")
	}
	for _, n := range []*Network{BuiltIn(), wildNetwork()} {
		fast := NewEvaluator(n)
		for _, b := range randomBoards(60) {
			var got, want Output
			fast.Evaluate(gridOf(&b), &got)
			// A new evaluator also shows that earlier boards leave nothing behind.
			(&Evaluator{Network: n, Kernel: &plain}).Evaluate(gridOf(&b), &want)
			if got != want {
				t.Fatalf("on %v, %s gave %v and plain Go %v", b.Size, fast.Kernel.Name, got, want)
			}
		}
	}
}

func TestEvaluateDoesNotAllocate(t *testing.T) {
	e, b, j := NewEvaluator(BuiltIn()), middleGame(), new(Output)
	if n := testing.AllocsPerRun(3, func() { e.Evaluate(b, j) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	body := builtIn[:len(builtIn)-4]
	changed := func(at int, to byte) []byte { return sealed(slices.Concat(body[:at], []byte{to}, body[at+1:])) }
	for cause, data := range map[string][]byte{
		"not a network":  nil,
		"checksum":       builtIn[:1000],
		"version 2":      changed(8, 2),
		"disagree":       changed(12, 1),
		"over the limit": changed(15, 1),
	} {
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("wanted %q, got %v", cause, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(builtIn[:len(builtIn)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		if n, err := Parse(sealed(body)); err == nil {
			var first, second Output
			e := NewEvaluator(n)
			e.Evaluate(middleGame(), &first)
			if e.Evaluate(middleGame(), &second); math.Float32bits(first.ValueLogit) != math.Float32bits(second.ValueLogit) {
				t.Error("two answers for one position")
			}
		}
	})
}

func middleGame() *planes.Grid {
	p := rules.NewPosition(rules.Square(11))
	for name := range strings.FieldsSeq("c2 f6 d7 e7 c9 d9 h5 g8 i7 h3 e4 f4 j3 i9 b6 d5") {
		cell, _ := p.Size().ParseName(name)
		p = p.After(cell)
	}
	b := board.New(p)
	return gridOf(&b)
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		if _, err := Parse(builtIn); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkEvaluate(b *testing.B) {
	for _, k := range Kernels {
		b.Run(k.Name, func(b *testing.B) {
			e, position, j := &Evaluator{Network: BuiltIn(), Kernel: k}, middleGame(), new(Output)
			for b.Loop() {
				e.Evaluate(position, j)
			}
		})
	}
}

func timed(times int, work func()) float64 {
	start := time.Now()
	for range times {
		work()
	}
	return time.Since(start).Seconds() / float64(times)
}

// Target: 8 times the plain kernel, for a whole evaluation with its inputs.
func BenchmarkKernelGain(b *testing.B) {
	fast, slow, position, j := NewEvaluator(BuiltIn()), &Evaluator{Network: BuiltIn(), Kernel: &plain}, middleGame(), new(Output)
	var took [2]float64
	for b.Loop() {
		took[0] += timed(30, func() { fast.Evaluate(position, j) })
		took[1] += timed(1, func() { slow.Evaluate(position, j) })
	}
	b.ReportMetric(took[1]/took[0], "gain")
}
