package web

import (
	"context"
	"slices"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/review"
	"bitply/hex/rules"
	"bitply/search"
)

const (
	candidates = 6
	// An analysis is a run of searches that double in length. Each goes on from the last one's
	// graph, and ends with the lines of any proofs.
	firstStep, briefStep, longestStep = 100 * time.Millisecond, time.Second, time.Hour
	// The first report waits for firstGlance playouts, and later ones for reportEvery.
	firstGlance, reportEvery = 8, 250 * time.Millisecond
)

type analysisRequest struct {
	question
	Brief bool // end after about two seconds
}

// analyse sends ever better reports, until the page stops listening or nothing is left to learn.
func (b *Board) analyse(ctx context.Context, q analysisRequest, send func(any)) error {
	source, err := q.unfinished()
	if err != nil {
		return err
	}
	var nodes uint64
	var sent time.Time
	proved := false
	report := func(r analysis.Result) {
		// The network's bare guesses would come and go.
		r.Candidates = slices.DeleteFunc(slices.Clone(r.Candidates), func(c analysis.Candidate) bool {
			return c.Visits == 0 && c.Move != r.Move && !c.Score.Proved() && r.Source != "book"
		})
		r.Nodes, sent, proved = nodes+r.Nodes, time.Now(), r.Score.Proved()
		send(review.NewReport(record.Source{Game: source.Game}, r))
	}
	limits := analysis.Limits{Time: b.within(firstStep), Playouts: b.Playouts, Exhaustive: true, Candidates: candidates, Interval: reportEvery}
	limits.Progress = func(r analysis.Result) {
		if !proved && (r.Score.Proved() || r.Playouts >= firstGlance && time.Since(sent) >= reportEvery) {
			report(r)
		}
	}
	step := func(ctx context.Context) (last bool) {
		r := review.Analyze(ctx, b.Engine, source.Game, limits, q.Swap)
		if ctx.Err() == nil {
			report(r)
			open := slices.ContainsFunc(r.Candidates, func(c analysis.Candidate) bool { return !c.Score.Proved() })
			last = b.Playouts > 0 || limits.Time >= longestStep || (q.Brief || !open) && 2*limits.Time > briefStep
			limits.Time *= 2
		}
		nodes += r.Nodes
		return last
	}
	last := false
	err = b.turns.Do(ctx, func(func()) {
		for last = step(ctx); q.Brief && !last && ctx.Err() == nil; {
			last = step(ctx)
		}
	})
	if err != nil || last {
		return err
	}
	return b.turns.Repeat(ctx, step)
}

type whyRequest struct {
	question
	Proof bool // look for the proof's cells too
}

type link struct {
	Player  string   `json:"player"`
	Edge    string   `json:"edge"`
	Group   []string `json:"group"`
	Carrier []string `json:"carrier"`
}

// HTP's columns run the other way from the rules'.
var edgeNames = [2][2]string{rules.Black: {"top", "bottom"}, rules.White: {"right", "left"}}

// why sends the reasons that a player can check on the board.
func (b *Board) why(ctx context.Context, q whyRequest, send func(any)) error {
	source, err := q.unfinished()
	if err != nil {
		return err
	}
	p, links, reply := source.Position(), []link{}, map[string]any{}
	size := p.Size()
	err = b.turns.Do(ctx, func(func()) {
		found := b.Engine.Inspect(p)
		reply["dead"] = names(size, found.Dead)
		for player := range rules.Player(2) {
			reply[player.String()] = names(size, found.Captured[player])
			for _, l := range engine.Links(p, player) {
				links = append(links, link{player.String(), edgeNames[player][l.Edge], names(size, l.Group), names(size, l.Carrier)})
			}
		}
		if reply["links"] = links; engine.Threatened(p) {
			reply["mustPlay"] = names(size, found.MustPlay)
		}
		if !q.Proof {
			return
		}
		ctx, cancel := search.Within(ctx, b.within(briefStep))
		defer cancel()
		if s := b.Engine.Proof(ctx, p, b.Playouts); s.Proved {
			reply["winner"], reply["proof"] = s.Winner.String(), names(size, s.Cells)
		}
	})
	if err == nil {
		send(reply)
	}
	return err
}
