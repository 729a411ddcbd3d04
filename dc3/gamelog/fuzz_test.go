package gamelog

import "testing"

func FuzzParse(f *testing.F) {
	f.Add("bitply dc3 log 1\ngame \"g\"\nwhite \"a\"\n# note\nstart 0...1/1...0/0...1/1...0\nturn white\nmoves 11E 51W\nresult \"none\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		log, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(log.String()); err != nil || again.String() != log.String() {
			t.Errorf("written as %q: %v", log, err)
		}
		if game, err := log.Game(); err == nil && game.Plies() != len(log.Moves) {
			t.Errorf("%d of %d moves were played", game.Plies(), len(log.Moves))
		}
	})
}
