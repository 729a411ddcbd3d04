package tournament

import (
	"context"

	"bitply/hex"
	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/internal/narrow"
	"bitply/hex/rules"
)

// Thinker finds a move, and carries what it learns to the next turn; an [engine.Engine] is one.
// For boards beyond 11x11 it also needs the engine's methods Search and Restore.
type Thinker interface {
	Think(context.Context, hex.Position, engine.Limits) engine.Analysis
	Remember() []byte
	Recall([]byte, hex.Size) error
}

type searcher interface {
	Search(context.Context, rules.Position, analysis.Limits) analysis.Result
	Restore([]byte, rules.Size) error
}

// searcherFor prefers Think wherever that can serve, since a Thinker that embeds an
// engine may have replaced it.
func searcherFor(t Thinker, p rules.Position) (searcher, error) {
	position, err := narrow.Position(p)
	if wide, is := t.(searcher); is && err != nil {
		return wide, nil
	}
	return narrowSearcher{t, position}, err
}

// narrowSearcher serves one position.
type narrowSearcher struct {
	Thinker
	position hex.Position
}

func (n narrowSearcher) Search(ctx context.Context, _ rules.Position, l analysis.Limits) analysis.Result {
	progress := func(a engine.Analysis) { l.Progress(resultOf(a)) }
	return resultOf(n.Think(ctx, n.position, engine.Limits{Playouts: l.Playouts, Banned: narrow.Set(l.Banned), Progress: progress}))
}

func (n narrowSearcher) Restore(data []byte, _ rules.Size) error {
	return n.Recall(data, n.position.Size())
}

func resultOf(a engine.Analysis) analysis.Result {
	r := analysis.Result{Move: a.Move.Rules(), Score: a.Score, Source: a.Source, Depth: a.Depth, Nodes: a.Nodes, Playouts: a.Playouts, Elapsed: a.Elapsed}
	for _, cell := range a.PV {
		r.PV = append(r.PV, cell.Rules())
	}
	return r
}
