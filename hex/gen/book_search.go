package gen

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/search"
)

// fresh runs work on a new engine, so that no answer leans on an earlier one.
func (s Book) fresh(ctx context.Context, work func(*engine.Engine)) error {
	e, err := engine.New(engine.Options{NoBook: true, Network: s.Network, Search: search.Options{Threads: 1, HashMB: 32}})
	if err != nil {
		return err
	}
	defer e.Close()
	work(e)
	return ctx.Err()
}

// expand searches the leaves, and adds all or none.
func (s Book) expand(ctx context.Context, g graph, leaves []*node) error {
	var group errgroup.Group
	group.SetLimit(s.Threads)
	for _, n := range leaves {
		group.Go(func() error {
			return s.fresh(ctx, func(e *engine.Engine) { n.Moves = s.moves(ctx, e, n) })
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, n := range leaves {
		g[n.key] = n
	}
	return nil
}

func (s Book) moves(ctx context.Context, e *engine.Engine, n *node) []analysis.Candidate {
	if n.stones() == 0 {
		stones := e.Evaluate(n.position)
		return stones[:(len(stones)+1)/2] // the rest are their half turns
	}
	limits := analysis.Limits{Playouts: s.Playouts, Exhaustive: true, Candidates: 6, Breadth: 0.2}
	if n.stones() == 1 {
		// The swap rule rests on these values, and opponents stray most often here.
		limits.Playouts, limits.Candidates = 4*s.Playouts, 12
	}
	r := e.Search(ctx, n.position, limits)
	if r.Score.Proved() {
		return r.Candidates[:1]
	}
	return r.Candidates
}

// provedSize is small enough for every move of its book to be a proved win.
var provedSize = rules.Square(7)

// prove takes the likely first move that is quickest to prove, and answers the replies
// that take longest. The solver's nodes stand for playouts.
func (s Book) prove(ctx context.Context, size rules.Size) (g graph, err error) {
	const likelyMoves, slowestReplies = 4, 16
	solve := func(p rules.Position) *node {
		n := newNode(p)
		err = cmp.Or(err, s.fresh(ctx, func(e *engine.Engine) {
			r := e.Prove(ctx, n.position, analysis.Job{})
			n.Playouts, n.Moves = r.Nodes, []analysis.Candidate{{Move: r.Move, Score: r.Score}}
		}))
		return n
	}
	start := newNode(rules.NewPosition(size))
	var stones []analysis.Candidate
	if err := s.fresh(ctx, func(e *engine.Engine) { stones = s.moves(ctx, e, start) }); err != nil {
		return nil, err
	}
	stones = stones[:len(stones)-1] // without the centre
	slices.SortStableFunc(stones, func(a, b analysis.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	for i, c := range stones {
		if i >= likelyMoves && start.Moves != nil || err != nil {
			break
		}
		if n := solve(start.position.After(c.Move)); err == nil && n.Moves[0].Score.IsLoss() && (start.Moves == nil || n.Playouts < start.Playouts) {
			start.Playouts, start.Moves = n.Playouts, []analysis.Candidate{{Move: c.Move, Score: search.Win(1)}}
		}
	}
	if err != nil {
		return nil, err
	}
	first := start.position.After(start.Moves[0].Move)
	var answers []*node
	for reply := range first.Empty().All() {
		answers = append(answers, solve(first.After(reply)))
	}
	slices.SortStableFunc(answers, func(a, b *node) int { return cmp.Compare(b.Playouts, a.Playouts) })
	g = graph{start.key: start}
	for _, n := range answers[:slowestReplies] {
		g[n.key] = n
	}
	return g, err
}
