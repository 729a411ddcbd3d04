package engine

import (
	"testing"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
	"bitply/dc3/tablebase"
)

func TestCandidatesGivesEachMovesExactResult(t *testing.T) {
	e := newEngine(t, Options{Tablebases: tablebase.NewLibrary("", nil)})
	for _, s := range truth.Samples(dc3.Small) {
		if !s.Score.Proved() {
			continue // each drawing move would cost a plan of traps
		}
		verdicts := e.Candidates(t.Context(), dc3.NewGame(s.Position), Limits{})
		if len(verdicts) != len(s.Moves) || len(verdicts) > 0 && verdicts[0].Score != s.Score {
			t.Fatalf("%s: %v, want %v with the best first", s.Position.Compact(), verdicts, s.Moves)
		}
		for _, v := range verdicts {
			if !v.Exact || v.Score != s.Moves[v.Move] {
				t.Fatalf("%s: %v is a %v, want %v", s.Position.Compact(), v.Move, v.Verdict, s.Moves[v.Move])
			}
		}
	}
}
