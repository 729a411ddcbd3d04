package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Opening is the opening book's entry for a position. Candidates is empty if it has none.
type Opening struct {
	Position rules.Position
	analysis.Result
}

// NewOpening looks up a game's last position. The swap rule applies as in [Analyze].
func NewOpening(g *record.Game, swap bool) Opening {
	q := lastQuestion(g, swap)
	r, found := engine.Book(q.Position)
	switch {
	case !found:
	case q.maySwap():
		weighSwap(q, &r)
	case q.opens():
		for i, c := range r.Candidates {
			if c.Score > 0 {
				reply := analysis.Result{Score: c.Score.Parent(), PV: c.PV[1:]}
				r.Candidates[i].Score, r.Candidates[i].PV = reply.Score, append([]rules.Cell{c.Move}, swapOf(q.Size(), reply).PV...)
			}
		}
		slices.SortFunc(r.Candidates, func(a, b analysis.Candidate) int {
			ax, ay := a.Move.XY()
			bx, by := b.Move.XY()
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(ay, by), cmp.Compare(ax, bx))
		})
		r.Move, r.Score, r.PV = r.Candidates[0].Move, r.Candidates[0].Score, r.Candidates[0].PV
	}
	return Opening{q.Position, r}
}

// String draws the board, and lists the book's moves below it.
func (o Opening) String() string {
	if len(o.Candidates) == 0 {
		return o.Position.String() + "The book does not have this position. hex analyze searches it.\n"
	}
	text := fmt.Sprintf("%vThe book has %d playouts here. The chances are %s's.\n", o.Position, o.Playouts, title(o.Position.Turn()))
	if o.Position.Blank() {
		text += "Each stone stands for its 180-degree rotation too.\n"
	}
	return text + "\n" + candidateTable("playouts", o.Candidates, Choices(o.Position.Size(), o.Candidates))
}

// MarshalJSON writes the object that docs/hex.md describes.
func (o Opening) MarshalJSON() ([]byte, error) {
	size := o.Position.Size()
	return json.Marshal(map[string]any{"size": size.String(), "turn": o.Position.Turn().String(), "playouts": o.Playouts, "candidates": Choices(size, o.Candidates)})
}
