package tablebase

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
	"bitply/search"
)

func TestBookFitsFourMegabytes(t *testing.T) {
	if len(bookBytes) > 4_000_000 {
		t.Errorf("it has %d bytes", len(bookBytes))
	}
}

// agree holds all that the book says of a position against its moves' exact results.
func agree(t *testing.T, p dc3.Position, moves map[dc3.Move]search.Score) {
	t.Helper()
	want, holds := search.Loss(0), 0
	for _, score := range moves {
		if want = max(want, score); score == search.Draw {
			holds++
		}
	}
	move, score, found := builtIn().Best(p)
	switch {
	case found && moves[move] != score:
		t.Fatalf("%s: %v is a %v, but the moves give %v", p.Compact(), move, score, moves)
	case builtIn().Won(p) && (!want.IsWin() || want.Plies() > SearchPlies && score != want):
		t.Fatalf("%s is won, by %v, but the moves give %v", p.Compact(), score, moves)
	case builtIn().Draws(p) && (want != search.Draw || len(builtIn().Holds(p)) != holds || slices.ContainsFunc(builtIn().Holds(p), func(m dc3.Move) bool { return moves[m] != search.Draw })):
		t.Fatalf("%s is drawn by %v, but the moves give %v", p.Compact(), builtIn().Holds(p), moves)
	}
}

func TestBookMatchesTruth(t *testing.T) {
	drawn := 0
	for _, s := range truth.Samples(dc3.Large) {
		if agree(t, s.Position, s.Moves); builtIn().Draws(s.Position) {
			drawn++
		}
	}
	if drawn == 0 {
		t.Error("no sample is in the book")
	}
}

// The walks leave the draws by the longest mistake, and follow the book's win against any defence.
func TestBookWalksMatchTheTablebase(t *testing.T) {
	if *largeDir == "" {
		t.Skip("needs -large; see make test-7x6")
	}
	tb := NewLibrary(*largeDir, func(err error) { t.Fatal(err) }).For(dc3.Large)
	defer tb.Close()
	checked := func(p dc3.Position) (longest dc3.Move) {
		moves := map[dc3.Move]search.Score{}
		for _, move := range p.AppendMoves(nil) {
			score, err := tb.Probe(p.After(move))
			if err != nil {
				t.Fatal(err)
			}
			if moves[move] = score.Parent(); score.IsWin() && score.Plies() >= moves[longest].Plies()-1 {
				longest = move
			}
		}
		agree(t, p, moves)
		return longest
	}
	random, p, longWins := rand.New(rand.NewPCG(1, 1)), dc3.Large.Start(), 0
	for i := range 10_000 {
		if i%200 == 0 {
			p = dc3.Large.Start()
		}
		for lost := p; ; longWins++ {
			mistake := checked(lost)
			if mistake == (dc3.Move{}) {
				break
			}
			won := lost.After(mistake)
			if checked(won); !builtIn().Won(won) {
				t.Fatalf("%s: the book does not know that %v loses", lost.Compact(), mistake)
			}
			move, score, _ := builtIn().Best(won)
			if exact, _ := tb.Probe(won); score != exact {
				break
			}
			lost = won.After(move)
		}
		holds := builtIn().Holds(p)
		p = p.After(holds[random.IntN(len(holds))])
	}
	if t.Logf("%d long wins", longWins); longWins == 0 {
		t.Error("too few to tell")
	}
}

// The count is from an independent solver, with each side to move and no symmetry.
func TestDrawingMovesReachTheKnownNumber(t *testing.T) {
	if *largeDir == "" {
		t.Skip("takes a minute, so it runs with -large; see make test-7x6")
	}
	queue, seen := []dc3.Position{dc3.Large.Start()}, map[[2]uint64]bool{}
	meet := func(p dc3.Position) (isNew bool) {
		name := [2]uint64{uint64(p.Pieces(dc3.White)), uint64(p.Pieces(dc3.Black)) | uint64(p.Turn())<<63}
		isNew, seen[name] = !seen[name], true
		return isNew
	}
	for meet(queue[0]); len(queue) > 0; queue = queue[1:] {
		for _, move := range queue[0].AppendMoves(nil) {
			if next := queue[0].After(move); builtIn().Draws(next) && meet(next) {
				queue = append(queue, next)
			}
		}
	}
	if len(seen) != 7_577_349 {
		t.Errorf("they reach %d", len(seen))
	}
}
