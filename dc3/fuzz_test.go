package dc3

import "testing"

func FuzzParsePosition(f *testing.F) {
	for _, seed := range []string{Small.Start().String(), Large.Start().String(), Small.Start().Compact(), "  1 2 3 4 5\n1 O;_;_;_;X\n2 X;_;_;_;O\n3 O;_;_;_;X\n4 X;_;_;_;O"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePosition(text, White)
		if err != nil {
			return
		}
		if again, err := ParsePosition(p.String(), White); err != nil || again != p || p.Pieces(White).Count() != PiecesPerSide {
			t.Errorf("written as %q: %v", p, err)
		}
	})
}

func FuzzParseMove(f *testing.F) {
	for _, seed := range []string{"14E", " 5 1 w\r", "99N"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ParseMove(text)
		if err != nil {
			return
		}
		if again, err := ParseMove(m.String()); err != nil || again != m {
			t.Errorf("written as %q: %v", m, err)
		}
		if game := NewGame(Small.Start()); game.Play(m) == nil && game.Position().Pieces(White).Count() != PiecesPerSide {
			t.Errorf("%v lost a piece", m)
		}
	})
}

func FuzzParseLog(f *testing.F) {
	f.Add("bitply dc3 log 1\ngame \"g\"\nwhite \"a\"\n# note\nstart 0...1/1...0/0...1/1...0\nturn white\nmoves 11E 51W\nresult \"none\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		log, err := ParseLog(text)
		if err != nil {
			return
		}
		if again, err := ParseLog(log.String()); err != nil || again.String() != log.String() {
			t.Errorf("written as %q: %v", log, err)
		}
		if game, err := log.Game(); err == nil && game.Plies() != len(log.Moves) {
			t.Errorf("%d of %d moves were played", game.Plies(), len(log.Moves))
		}
	})
}
