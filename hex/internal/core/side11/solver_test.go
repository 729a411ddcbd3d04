package side11

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"bitply/hex/internal/core"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
)

var thorough = flag.Bool("thorough", false, "solve the 7x7 openings too")

// weakened is the worst position that a proof claims to cover.
func weakened(size rules.Size, proof Proof) rules.Position {
	p, winner := rules.NewPosition(size).WithTurn(rules.Player(proof.Turn)), rules.Player(proof.Winner)
	for cell := range Cells(size).AndNot(proof.Cells).Cells() {
		if p = p.With(winner.Other(), Cell(cell)); proof.Stones.Has(cell) {
			p = p.With(winner, Cell(cell))
		}
	}
	return p
}

func TestProofsAgreeWithBruteForce(t *testing.T) {
	random, searched := rand.New(rand.NewPCG(1, 1)), 0
	wanted := 400
	if testing.Short() {
		wanted = 30
	}
	solvers := []*Solver{NewSolver(Options{Threads: 1, Memory: make([]byte, 1<<20)}), NewSolver(Options{Threads: 2, Memory: make([]byte, 2<<10)})}
	for i := 0; i < 200_000 && searched < wanted; i++ {
		p, brute := truth.LatePosition(random, 11+i%6), truth.Brute{}
		b := New(p)
		r := solvers[i%2].Solve(t.Context(), &b, 0, nil)
		// Most positions fall to connections alone, which have their own tests.
		if r.Expanded <= 1 && i%200 > 0 || r.Proof.Cells.Count() > 12 {
			continue
		}
		searched++
		worst, moverWins := weakened(p.Size(), r.Proof), r.Proof.Winner == r.Proof.Turn
		if !r.Solved || !r.Proof.covers(&b) || brute.MoverWins(worst) != moverWins || p.Empty().Count() <= 11 && brute.MoverWins(p) != moverWins ||
			moverWins && !b.Empty.Empty() && brute.MoverWins(worst.After(Cell(int(r.Proof.Move)))) {
			t.Fatalf("%+v is wrong for %v to move on\n%v", r, p.Turn(), p)
		}
	}
	if searched < wanted {
		t.Errorf("only %d proofs were tested", searched)
	}
}

func TestOpenings(t *testing.T) {
	for side, rows := range truth.Openings {
		if side == 7 && !*thorough {
			continue
		}
		size, total := rules.Square(side), time.Duration(0)
		for i := range side * side {
			if testing.Short() && i < 2*side*side/3 {
				continue
			}
			// The second half are the first half turned round, and get two threads.
			threads, cell, start := 1+2*i/(side*side+1), size.Named(i%side, i/side), time.Now()
			b := New(rules.NewPosition(size).After(cell))
			r := NewSolver(Options{Threads: threads, Memory: make([]byte, 56<<20)}).Solve(t.Context(), &b, 0, nil)
			if threads == 1 {
				total += time.Since(start)
			}
			if !r.Solved || (rules.Player(r.Proof.Winner) == rules.Black) != (rows[i/side][i%side] == 'W') {
				t.Errorf("%v %s: %+v", size, size.Name(cell), r)
			}
		}
		t.Logf("%v: %v for the distinct openings on one thread", size, total)
	}
}

func TestPuzzles(t *testing.T) {
	for i, puzzle := range truth.Puzzles() {
		if testing.Short() && i%8 > 0 {
			continue
		}
		b := New(puzzle.Position)
		r := NewSolver(Options{Threads: 2, Memory: make([]byte, 8<<20)}).Solve(t.Context(), &b, 0, nil)
		if !r.Solved || r.Proof.Winner != r.Proof.Turn || !puzzle.Winning.Has(Cell(int(r.Proof.Move))) {
			t.Errorf("%+v on\n%v", r, puzzle.Position)
		}
	}
}

// Each template is proved without any template, with White to move.
func TestTemplatesConnect(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(core.Templates), "\n")[1:]
	for _, line := range lines {
		rows := strings.Split(line, "/")
		size, _ := rules.NewSize(maxSide, len(rows)+1)
		stone := At(strings.Index(rows[0], "S"), 1)
		proof := Proof{Turn: uint8(rules.White)}
		proof.Stones = proof.Stones.With(stone).With(stone - maxSide)
		for i, mark := range strings.Join(rows, "") {
			if mark == 'o' {
				proof.Cells = proof.Cells.With(maxSide + i)
			}
		}
		// Without a cell of its carrier it must fail, or the board would be no test of it.
		for cells, want := range map[set]rules.Player{proof.Cells: rules.Black, proof.Cells.Rest(): rules.White} {
			proof.Cells = cells
			b := New(weakened(size, proof))
			r := NewSolver(Options{Threads: 1, Memory: make([]byte, 8<<20), Templates: NewTemplates("")}).Solve(t.Context(), &b, 0, nil)
			// The empty proof of an unfinished search names Black too.
			if !r.Solved || rules.Player(r.Proof.Winner) != want {
				t.Errorf("%s, with %d cells, is not proved a win for %v: %+v", line, cells.Count(), want, r)
			}
		}
	}
	if len(lines) == 0 {
		t.Error("there is no template")
	}
}

func BenchmarkSolve7x7(b *testing.B) {
	var nodes uint64
	for b.Loop() {
		position := New(rules.NewPosition(rules.Square(7)).After(rules.Square(7).Named(1, 2)))
		nodes += NewSolver(Options{Threads: 1, Memory: make([]byte, 8<<20)}).Solve(b.Context(), &position, 0, nil).Expanded
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}

// BenchmarkSolve8x8 solves six openings on one thread and on two. Target: a speed-up of 1.7.
func BenchmarkSolve8x8(b *testing.B) {
	var took [2]time.Duration
	var nodes [2]uint64
	for b.Loop() {
		for name := range strings.FieldsSeq("d5 e4 b7 c6 f3 c4") {
			cell, _ := rules.Square(8).ParseName(name)
			position := New(rules.NewPosition(rules.Square(8)).After(cell))
			for i := range took {
				s, start := NewSolver(Options{Threads: i + 1, Memory: make([]byte, 32<<20)}), time.Now()
				nodes[i] += s.Solve(b.Context(), &position, 0, nil).Expanded
				took[i] += time.Since(start)
			}
		}
	}
	b.ReportMetric(took[0].Seconds()/float64(b.N), "seconds")
	b.ReportMetric(float64(nodes[0])/took[0].Seconds(), "nodes/s")
	b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "speed-up")
	b.ReportMetric(float64(nodes[1])/float64(nodes[0]), "overhead")
}
