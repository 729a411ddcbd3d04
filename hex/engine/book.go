package engine

import (
	"context"
	"math"
	"slices"

	"bitply/hex/analysis"
	"bitply/hex/internal/book"
	"bitply/hex/rules"
	"bitply/search"
)

// Book returns what the opening book knows of a position, with all its moves as Candidates.
// Playouts and each move's Visits count the positions below too. The empty board lists
// only one of two stones that are the same after a 180-degree rotation.
func Book(p rules.Position) (r analysis.Result, found bool) {
	entry, found := book.Find(p)
	if !found || entry.Moves[0].Score.IsLoss() { // only the likely moves are refuted
		return r, false
	}
	for _, c := range entry.Moves {
		c.PV = []rules.Cell{c.Move}
		for next := p.After(c.Move); ; next = next.After(c.PV[len(c.PV)-1]) {
			below, found := book.Find(next)
			if !found {
				break
			} else if len(c.PV) == 1 {
				c.Visits += int(below.Playouts)
			}
			c.PV = append(c.PV, below.Moves[0].Move)
		}
		if c.Score.IsWin() {
			c.Score = search.Win(p.Empty().Count())
		} else if c.Score.IsLoss() {
			c.Score = search.Loss(p.Empty().Count())
		}
		r.Candidates = append(r.Candidates, c)
	}
	r.Source, r.Playouts = "book", entry.Playouts
	return led(r), true
}

// led makes the first candidate a result's answer. A move that was passed over for its few
// visits may have a higher score, which would contradict that answer, so it is cut down.
func led(r analysis.Result) analysis.Result {
	if len(r.Candidates) == 0 {
		return r
	}
	best := r.Candidates[0]
	for i := range r.Candidates {
		r.Candidates[i].Score = min(r.Candidates[i].Score, best.Score)
	}
	if r.Source == "book" {
		r.Move, r.Score, r.PV, r.Depth = best.Move, best.Score, best.PV, len(best.PV)
	}
	return r
}

// Advise is Search for a person who studies a position. It has no level's handicap, and no
// candidate has a higher score than the first. The answer, and each that Progress hears, is the
// book's until the search has more playouts or a proof. Up to the first stone only a proof
// overrules the book, so that the advice on a swap is always what the engine does.
func (e *Engine) Advise(ctx context.Context, p rules.Position, limits analysis.Limits) analysis.Result {
	known, found := e.allowedBook(p, limits.Banned)
	found = found && !e.options.AlphaBeta && limits.Depth == 0 // whoever asks for alpha-beta wants its own view
	prevails := func(playouts uint64) bool {
		return found && (known.Score.IsWin() || known.Playouts >= playouts || p.Size().Cells().AndNot(p.Empty()).Count() <= 1)
	}
	merged := func(r analysis.Result) analysis.Result {
		if !r.Score.Proved() && prevails(r.Playouts) {
			others := slices.DeleteFunc(r.Candidates, func(c analysis.Candidate) bool {
				return slices.ContainsFunc(known.Candidates, func(k analysis.Candidate) bool { return k.Move == c.Move })
			})
			r.Source, r.Playouts, r.Candidates = known.Source, known.Playouts, slices.Concat(known.Candidates, others)
		}
		r = led(r)
		r.Candidates = r.Candidates[:min(len(r.Candidates), limits.Candidates)]
		return r
	}
	ctx, cancel := search.Within(ctx, limits.Time)
	defer cancel()
	reach := uint64(math.MaxUint64)
	if _, timed := ctx.Deadline(); timed || limits.Playouts > 0 {
		reach = fittingPlayouts(ctx, limits.Playouts, e.threadCount, p.Size())
	}
	if prevails(reach) && (known.Score.IsWin() || len(known.Candidates) >= limits.Candidates) {
		return merged(analysis.Result{})
	}
	if progress := limits.Progress; progress != nil {
		limits.Progress = func(r analysis.Result) { progress(merged(r)) }
	}
	limits.Analyse = true
	return merged(e.Search(ctx, p, limits))
}

// allowedBook is Book with the moves that are not banned.
func (e *Engine) allowedBook(p rules.Position, banned rules.Cells) (r analysis.Result, found bool) {
	if e.options.NoBook {
		return r, false
	}
	if r, _ = Book(p); p.Blank() {
		for _, c := range r.Candidates {
			if c.Move != p.Size().Centre() {
				r.Candidates = append(r.Candidates, rotated(p.Size(), c))
			}
		}
	}
	r.Candidates = slices.DeleteFunc(r.Candidates, func(c analysis.Candidate) bool { return banned.Has(c.Move) })
	return led(r), len(r.Candidates) > 0 && !r.Candidates[0].Score.IsLoss()
}

// rotated returns a first stone and its line after a 180-degree rotation.
func rotated(size rules.Size, c analysis.Candidate) analysis.Candidate {
	c.PV = slices.Clone(c.PV)
	for i, cell := range c.PV {
		c.PV[i] = book.Opposite(size, cell)
	}
	c.Move = c.PV[0]
	return c
}

// BookStones is [Engine.SwapMap] from the book. It is nil unless the book has every first stone.
func (e *Engine) BookStones(size rules.Size) []analysis.Candidate {
	r, _ := e.allowedBook(rules.NewPosition(size), rules.Cells{})
	if len(r.Candidates) < size.Cells().Count() {
		return nil
	}
	stones := make([]analysis.Candidate, len(r.Candidates))
	for _, c := range r.Candidates {
		x, y := c.Move.XY()
		stones[y*size.Width()+x] = c
	}
	return stones
}
