package engine_test

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
	"bitply/search"
)

// These tests hold for any search: they ask only for answers that are known to be right.

func open(t *testing.T, options engine.Options) *engine.Engine {
	t.Helper()
	options.Search, options.NoBook = search.Options{Threads: 1, HashMB: 4}, true
	e, err := engine.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func TestScoresAreForTheSideToMove(t *testing.T) {
	start := rules.NewPosition(rules.Square(11))
	centre, corner := start.Size().Centre(), start.Size().Named(0, 0)
	for _, limits := range []analysis.Limits{{Depth: 1}, {Depth: 4}, {Nodes: 100}} {
		for p, ahead := range map[rules.Position]bool{start: true, start.After(centre): false, start.After(corner): true} {
			if a := open(t, engine.Options{}).Search(t.Context(), p, limits); a.Score == 0 || a.Score > 0 != ahead || a.Score.Proved() {
				t.Errorf("with %+v, %v gets %v on\n%v", limits, p.Turn(), a.Score, p)
			}
		}
	}
}

// So short a search leaves the solver next to nothing, so the network must find the moves.
func TestShortSearchFindsMostWinningMoves(t *testing.T) {
	puzzles := truth.Puzzles()
	for _, limits := range []analysis.Limits{{Depth: 4}, {Nodes: 100}} {
		e, found, hopeful := open(t, engine.Options{AlphaBeta: true}), 0, 0
		for _, puzzle := range puzzles {
			a := e.Search(t.Context(), puzzle.Position, limits)
			if puzzle.Winning.Has(a.Move) {
				found++
			}
			if a.Score > 0 {
				hopeful++
			}
		}
		if t.Logf("%+v: %d winning moves and %d scores above 0 in %d puzzles", limits, found, hopeful, len(puzzles)); min(found, hopeful) < len(puzzles)*2/3 {
			t.Error("under two thirds")
		}
	}
}

func TestValuesAreForThePlayerWhoMoves(t *testing.T) {
	e, size := open(t, engine.Options{}), rules.Square(7)
	values, agreed := e.Evaluate(rules.NewPosition(size)), 0
	for _, v := range values {
		x, y := v.Move.XY()
		if v.Score > 0 == (truth.Openings[7][y][6-x] == 'W') {
			agreed++
		}
	}
	if len(values) != 49 || agreed < 40 {
		t.Errorf("%d of %d openings have the sign of their proved result", agreed, len(values))
	}

	random, proofs := rand.New(rand.NewPCG(1, 1)), 0
	for range 50 {
		p, brute := truth.LatePosition(random, 8), truth.Brute{}
		for _, v := range e.Evaluate(p) {
			if !v.Score.Proved() {
				continue
			}
			if proofs++; analysis.Verdict(v.Score) != map[bool]string{true: "loss", false: "win"}[brute.MoverWins(p.After(v.Move))] {
				t.Fatalf("%+v is wrong for %v on\n%v", v, p.Turn(), p)
			}
		}
	}
	if proofs < 50 {
		t.Errorf("only %d proofs were tested", proofs)
	}
}

func TestSwapsJustTheWinningOpenings(t *testing.T) {
	e := open(t, engine.Options{})
	swaps := func(side, column, row int) bool {
		size := rules.Square(side)
		return e.Swaps(t.Context(), rules.NewPosition(size).After(size.Named(column, row)), analysis.Limits{})
	}
	for _, at := range [][2]int{{0, 0}, {0, 1}, {1, 1}, {2, 2}, {5, 0}} {
		if want := truth.Openings[6][at[1]][at[0]] == 'W'; swaps(6, at[0], at[1]) != want {
			t.Errorf("on 6x6, the answer to column %d and row %d should be %v", at[0], at[1], want)
		}
	}
	if !swaps(11, 5, 5) || swaps(11, 0, 0) {
		t.Error("on 11x11, the centre should be swapped and the acute corner left")
	}
}

// A stone in the opponent's captured cells must be answered, and then the ban is
// over. So it can win although fill-in hides it from the search.
func TestBanProvesNoLossWhileAForcingMoveWins(t *testing.T) {
	random, e, tested := rand.New(rand.NewPCG(2, 2)), open(t, engine.Options{}), 0
	for i := 0; i < 20_000 && tested < 10; i++ {
		p, brute := truth.LatePosition(random, 10), truth.Brute{}
		c := e.Inspect(p)
		captured := c.Captured[p.Turn().Other()]
		if captured.Empty() || !c.Connected[p.Turn()] {
			continue
		}
		var winning rules.Cells
		for cell := range p.Empty().All() {
			if !brute.MoverWins(p.After(cell)) {
				winning = winning.With(cell)
			}
		}
		if winning.And(captured).Empty() || winning == p.Empty() {
			continue
		}
		tested++
		for _, limits := range []analysis.Limits{{Depth: 30}, {Nodes: 1000}} {
			limits.Banned = winning.AndNot(captured)
			if a := e.Search(t.Context(), p, limits); a.Score.IsLoss() {
				t.Fatalf("%+v, with %+v, but %v wins on\n%v", a, limits, p.Turn(), p)
			}
		}
	}
	if tested < 10 {
		t.Errorf("only %d positions were tested", tested)
	}
}

// constantNetwork writes a network of no blocks that gives every position these log-odds.
func constantNetwork(t *testing.T, logit float32) string {
	const stem, policy, value = 7*16*32 + 3*2*32, 2*32 + 4, 4 * (64*32 + 32 + 32)
	data := append([]byte("BITPLYNN\x01\x00\x00\x00\x00\x00\x00\x00"), make([]byte, stem+policy+value)...)
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(logit))
	path := filepath.Join(t.TempDir(), "network.bin")
	if err := os.WriteFile(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnotherNetworksScoresAreNotRecalled(t *testing.T) {
	size := rules.Square(11)
	other, p := open(t, engine.Options{Network: constantNetwork(t, 1)}), rules.NewPosition(size).After(size.Centre())
	p = p.After(other.Search(t.Context(), p, analysis.Limits{Nodes: 600}).Move)

	e, want := open(t, engine.Options{}), open(t, engine.Options{}).Evaluate(p)
	if err := e.Restore(other.Remember(), size); err != nil {
		t.Fatal(err)
	}
	if reflect.DeepEqual(other.Evaluate(p), want) {
		t.Error("the other network was not used")
	}
	if got := e.Evaluate(p); !reflect.DeepEqual(got, want) {
		t.Errorf("%v\nin place of\n%v", got, want)
	}
}
