package engine

import (
	"slices"
	"testing"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/analysis"
	"bitply/hex/internal/narrow"
)

func TestNarrowMethodsGiveTheSameAnswers(t *testing.T) {
	wide := after(9, "c2", "e5", "b8", "h2")
	p, _ := narrow.Position(wide)
	free := newEngine(t, oneThread).Search(t.Context(), wide, analysis.Limits{Playouts: 100})
	banned := bitboard.Cell128(int(narrow.Cell(free.Move)))
	want := newEngine(t, oneThread).Search(t.Context(), wide, analysis.Limits{Playouts: 100, Banned: narrow.Cells(banned)})

	e, reports := newEngine(t, oneThread), 0
	got := e.Think(t.Context(), p, Limits{Playouts: 100, Banned: banned, Progress: func(Analysis) { reports++ }})
	if p.Size().Name(got.Move) != wide.Size().Name(want.Move) || want.Move == free.Move || got.Score != want.Score || got.Nodes != want.Nodes || len(got.PV) != len(want.PV) || reports == 0 {
		t.Errorf("%+v in place of %+v, with %d reports", got, want, reports)
	}
	if state := e.Remember(); e.Recall(state, p.Size()) != nil || e.Recall(state, hex.Square(7)) == nil {
		t.Error("the state fits the wrong board")
	}
	c, inspected := e.Connections(p), e.Inspect(wide)
	if c.Captured[hex.Black].Empty() || narrow.Cells(c.Captured[hex.Black]) != inspected.Captured[hex.Black] || narrow.Cells(c.MustPlay) != inspected.MustPlay {
		t.Errorf("%+v in place of %+v", c, inspected)
	}
	if !slices.EqualFunc(e.Values(p), e.Evaluate(wide), func(v Value, c analysis.Candidate) bool { return v.Cell.Rules() == c.Move && v.Score == c.Score }) {
		t.Error("the values differ")
	}

	start := hex.NewPosition(hex.Square(5))
	won := e.Solve(t.Context(), start, bitboard.Cell128(int(start.Size().Centre())), nil)
	if won.Verdict() != "win" || won.Move == start.Size().Centre() || !e.WouldSwap(t.Context(), start.After(won.Move)) || e.WouldSwap(t.Context(), start.After(start.Size().Named(0, 0))) {
		t.Errorf("on 5x5, %+v", won)
	}
}
