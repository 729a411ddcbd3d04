package circuit

import (
	"math"
	"testing"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/truth"
)

// Kirchhoff's law: what flows into a node flows out of it.
func TestVoltagesBalanceAtEveryNode(t *testing.T) {
	s := new(Survey)
	for _, puzzle := range truth.Puzzles() {
		b := board.New(puzzle.Position)
		if s.Connect(&b) != Open {
			continue
		}
		s.Measure(&b, &Fitted)
		var net [256]float64
		for i, k := range s.Networks[1].conductors {
			flow := float64(s.meter.values[i] * (s.meter.voltage[k.high] - s.meter.voltage[k.low]))
			net[k.high], net[k.low] = net[k.high]-flow, net[k.low]+flow
		}
		for node := range s.Networks[1].nodes {
			if math.Abs(net[node]) > 1e-3 || math.Abs(net[sink]+net[source]) > 0.02 || net[sink] <= 0 {
				t.Fatalf("node %d gains %g, and the edges %g and %g, on\n%v", node, net[node], net[source], net[sink], puzzle.Position)
			}
		}
	}
}

func TestCentreIsBetterThanTheAcuteCorner(t *testing.T) {
	odds := func(cell hex.Cell) float64 {
		s, b := new(Survey), board.New(hex.NewPosition(hex.Square(11)).After(cell))
		s.Connect(&b)
		return s.Evaluate(&b, &Fitted)
	}
	if centre, corner := odds(hex.CellAt(5, 5)), odds(hex.CellAt(10, 0)); centre >= corner {
		t.Errorf("White's odds are %g after the centre, and %g after the corner", centre, corner)
	}
}

func BenchmarkEvaluation(b *testing.B) {
	s, position := new(Survey), board.New(hex.NewPosition(hex.Square(11)).After(hex.CellAt(4, 4)).After(hex.CellAt(5, 7)))
	for b.Loop() {
		s.Connect(&position)
		s.Evaluate(&position, &Fitted)
	}
}
