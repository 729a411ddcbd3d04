package tree

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/truth"
	"bitply/hex/rules"
	"bitply/search"
)

// newGame returns the tree below a board, with nothing known of it yet.
func newGame(b core.Board, choices rules.Cells) *AlphaBeta {
	c := CoreFor(b.Size())
	solver, evaluators := c.NewSolver(make([]byte, 1<<16), 2), c.NewEvaluators(make([]byte, 1<<18), core.Running(neural.Small(), 2)...)
	return NewAlphaBeta([]Thread{{c, evaluators[0], solver, 0}, {c, evaluators[1], solver, 1}}, b, choices)
}

func filled(p rules.Position) core.Board { return CoreFor(p.Size()).Filled(p) }

func cellOf(m search.Move) rules.Cell {
	return rules.CellAt(int(m)%core.NarrowSide, int(m)/core.NarrowSide)
}

func positionOf(b core.Board) rules.Position {
	p := rules.NewPosition(b.Size()).WithTurn(b.Turn())
	for player := range rules.Player(2) {
		for cell := range b.Stones(player).All() {
			p = p.With(player, cell)
		}
	}
	return p
}

func after(side int, names ...string) core.Board {
	p := rules.NewPosition(rules.Square(side))
	for _, name := range names {
		cell, _ := p.Size().ParseName(name)
		p = p.After(cell)
	}
	return filled(p)
}

// listed returns the moves at a ply in the game's order, and as a set.
func listed(t *testing.T, g search.Game, ply int) (moves []search.Move, cells rules.Cells, score search.Score) {
	t.Helper()
	var list search.MoveList
	count, score := g.Moves(ply, &list)
	for _, c := range list[:count] {
		moves, cells = append(moves, c.Move()), cells.With(cellOf(c.Move()))
	}
	if cells.Count() != count {
		t.Fatalf("a move comes twice in %v", moves)
	}
	return moves, cells, score
}

// Black wins by opening in the centre, and loses by opening in an acute corner.
func TestScoresAreForTheSideToMove(t *testing.T) {
	for _, side := range []int{7, 9, 11} {
		b := after(side)
		g := newGame(b, b.Empty())
		start := g.Evaluate(0)
		g.Play(0, search.Move(core.ID(b.Size().Centre())))
		centre := g.Evaluate(1)
		g.Play(0, search.Move(core.ID(b.Size().Named(0, 0))))
		corner := g.Evaluate(1)
		if start <= 0 || centre >= 0 || corner <= 0 || start.Proved() || centre.Proved() || corner.Proved() {
			t.Errorf("%v: Black has %v, and White %v after the centre and %v after the corner", b.Size(), start, centre, corner)
		}
	}
}

func TestWinningMovesComeEarly(t *testing.T) {
	puzzles, early := truth.Puzzles(), 0
	for _, puzzle := range puzzles {
		b := filled(puzzle.Position)
		moves, _, _ := listed(t, newGame(b, b.Empty()), 0)
		if slices.ContainsFunc(moves[:3], func(m search.Move) bool { return puzzle.Winning.Has(cellOf(m)) }) {
			early++
		}
	}
	if early < len(puzzles)*3/4 {
		t.Errorf("one of the first three moves wins in only %d of %d puzzles", early, len(puzzles))
	}
}

func TestRootListsItsChoicesAndNoOthers(t *testing.T) {
	b := after(11, "c2", "f6")
	upper, _ := rules.NewSize(11, 5)
	for _, choices := range []rules.Cells{b.Empty(), rules.Cells{}.With(b.Empty().First()), b.Empty().And(upper.Cells())} {
		g := newGame(b, choices)
		for _, g := range []search.Game{g, g.Fork()} {
			if _, cells, _ := listed(t, g, 0); cells != choices {
				t.Errorf("the choices are %v, and the moves %v", choices, cells)
			}
		}
	}
}

// With no connection near, only the vulnerable moves are provably no better than others.
func TestUnlikelyMovesAreListedToo(t *testing.T) {
	b := after(11, "a1")
	g, move := newGame(b, b.Empty()), b.Size().Named(10, 10)
	g.Play(0, search.Move(core.ID(move)))
	b = b.After(move)
	if _, cells, _ := listed(t, g, 1); cells != b.Moves() {
		t.Errorf("%d of %d empty cells are listed", cells.Count(), b.Empty().Count())
	}
}

func TestProofsAndPruningAgreeWithBruteForce(t *testing.T) {
	// Often enough for the tree to build a position's connections.
	const visits = 12
	random := rand.New(rand.NewPCG(1, 1))
	var wins, losses, narrowed int
	for range 300 {
		b, brute := filled(truth.LatePosition(random, 12)), truth.Brute{}
		if b.Empty().Empty() {
			continue
		}
		g := newGame(b, b.Empty())
		for cell := range b.Empty().All() {
			g.Play(0, search.Move(core.ID(cell)))
			child := b.After(cell)
			p := positionOf(child)
			winning := func(m search.Move) bool { return !brute.MoverWins(p.After(cellOf(m))) }
			var moves []search.Move
			var score search.Score
			for range visits {
				moves, _, score = listed(t, g, 1)
				guess, won := g.Evaluate(1), brute.MoverWins(p)
				switch {
				case guess.Proved() && guess.IsWin() != won, len(moves) == 0 && (!score.Proved() || score.IsWin() != won):
					t.Fatalf("%v gets %v, and %v with %d moves, on\n%v", p.Turn(), guess, score, len(moves), p)
				case slices.ContainsFunc(moves, func(m search.Move) bool { return !child.Empty().Has(cellOf(m)) }),
					len(moves) > 0 && won && !slices.ContainsFunc(moves, winning):
					t.Fatalf("%v gets the moves %v on\n%v", p.Turn(), moves, p)
				}
			}
			switch {
			case child.Empty().Empty():
			case score.IsWin():
				wins++
			case score.IsLoss():
				losses++
			case len(moves) < child.Empty().Count():
				narrowed++
			}
		}
	}
	if min(wins, losses, narrowed) == 0 {
		t.Errorf("connections gave %d wins, %d losses and %d shorter lists", wins, losses, narrowed)
	}
}

func TestKeysDependOnThePositionAlone(t *testing.T) {
	start := after(9)
	key := func(names ...string) (key uint64) {
		g := newGame(start, start.Empty())
		for ply, name := range names {
			cell, _ := start.Size().ParseName(name)
			key = g.Play(ply, search.Move(core.ID(cell)))
		}
		return key
	}
	b := after(9, "c3", "e5", "g7")
	want := newGame(b, b.Empty()).Root().Key
	if key("c3", "e5", "g7") != want || key("g7", "e5", "c3") != want || key("e5", "c3", "g7") == want {
		t.Error("keys and positions disagree")
	}
}

func TestForkHasItsOwnStack(t *testing.T) {
	b := after(9)
	g := newGame(b, b.Empty())
	fork := g.Fork()
	g.Play(0, search.Move(core.ID(b.Size().Centre())))
	want := g.Evaluate(1)
	fork.Play(0, search.Move(core.ID(b.Size().Named(0, 0))))
	if fork.Root().Key != g.Root().Key || fork.Evaluate(1) == want || g.Evaluate(1) != want {
		t.Errorf("the fork has %v, and the tree %v in place of %v", fork.Evaluate(1), g.Evaluate(1), want)
	}
}
