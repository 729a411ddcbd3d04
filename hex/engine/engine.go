// Package engine plays, analyses and solves Hex.
package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/book"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/solver"
	"bitply/hex/internal/tree"
	"bitply/hex/internal/vc"
	"bitply/search"
)

// Options configures an Engine. The zero value is the strongest.
type Options struct {
	// Search.HashMB is shared between the search's table, its evaluations and the solver.
	Search search.Options
	Level  Level
	NoBook bool
	// Network names a file to evaluate with, in place of the built-in network.
	Network string
	Seed    uint64 // decides the random moves of low levels
}

// Limits bounds the thought for one move; a zero field sets no limit.
type Limits struct {
	Time     time.Duration
	Depth    int // with no Time or Nodes, this also leaves out the solver
	Nodes    uint64
	Banned   bitboard.Set128 // cells that this move may not take
	Progress func(Analysis)  // called whenever there is a better answer
}

// Analysis is the engine's answer for a position.
type Analysis struct {
	// Move is NoCell only if no cell is allowed. If the game is already won, it is
	// still an allowed cell.
	Move hex.Cell
	// Score is for the side to move. If proved it is true, but its distance is
	// only an upper bound.
	Score   search.Score
	PV      []hex.Cell
	Source  string // "search", "solver", "book" or "rules"
	Depth   int
	Nodes   uint64
	Elapsed time.Duration
}

// Verdict returns "win", "loss", or the guessed score.
func (a Analysis) Verdict() string { return verdict(a.Score) }

func verdict(s search.Score) string {
	switch {
	case s.IsWin():
		return "win"
	case s.IsLoss():
		return "loss"
	}
	return s.String()
}

// Engine thinks about one position at a time.
type Engine struct {
	options   Options
	searcher  *search.Searcher
	knowledge tree.Knowledge
	survey    *vc.Survey
	evaluator *neural.Evaluator // for looks at a position outside the search
	random    *rand.Rand
	// expected is the line of the last search, from the position expectedFrom.
	expected     []hex.Cell
	expectedFrom hex.Position
}

// New returns an Engine. Close it to free its table.
func New(options Options) (*Engine, error) {
	network := neural.BuiltIn()
	if options.Network != "" {
		var err error
		if network, err = neural.Load(options.Network); err != nil {
			return nil, err
		}
	}
	// The search's nodes are slow, so a small table holds them all.
	own := options.Search
	megabytes := cmp.Or(own.HashMB, search.DefaultHashMB)
	own.HashKB = megabytes << 10 / 8
	searcher, err := search.New(own)
	if err != nil {
		return nil, err
	}
	return &Engine{
		options: options, searcher: searcher, survey: new(vc.Survey), evaluator: neural.NewEvaluator(network),
		random: rand.New(rand.NewPCG(options.Seed, 0)),
		knowledge: tree.Knowledge{
			Cache: tree.NewCache(megabytes << 20 / 8 * 3), Network: network,
			Solver: solver.New(solver.Options{Threads: searcher.Threads(), TableBytes: megabytes << 20 / 2, Network: network}),
		},
	}, nil
}

// Kernel names the code that runs the network on this processor.
func Kernel() string { return neural.Kernels[0].Name }

// Close frees the transposition table.
func (e *Engine) Close() error { return e.searcher.Close() }

// turn is the work on one move.
type turn struct {
	*Engine
	position hex.Position
	board    board.Board
	allowed  bitboard.Set128
	limits   Limits
	start    time.Time
	solved   uint64 // the solver's nodes
}

// Think returns a move, however soon ctx ends, with what is known of the result.
func (e *Engine) Think(ctx context.Context, p hex.Position, limits Limits) Analysis {
	t := &turn{Engine: e, position: p, board: board.New(p), allowed: p.Empty().AndNot(limits.Banned), limits: limits, start: time.Now()}
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	a := t.think(ctx)
	e.expected, e.expectedFrom = a.PV, p
	return a
}

func (t *turn) think(ctx context.Context) Analysis {
	p := t.position
	winner, over := p.Winner()
	switch wins := p.WinningCells(p.Turn()).And(t.allowed); {
	case over:
		a := t.answer(t.allowed, t.proof(winner), "rules")
		a.PV = nil
		return a
	case t.allowed.Empty():
		return t.answer(t.allowed, search.Draw, "rules")
	case !wins.Empty():
		return t.answer(wins, search.Win(1), "rules")
	case t.random.Float64() < handicaps[t.options.Level].random:
		cells := slices.Collect(t.allowed.Cells())
		return t.answer(bitboard.Cell128(cells[t.random.IntN(len(cells))]), search.Draw, "rules")
	}
	// Connections without fill-in name a real stone, so they end a won game soonest.
	plain := board.Unfilled(p)
	if t.survey.Own.Build(&plain, p.Turn()); t.survey.Own.Threat.Semi && t.allowed.Has(t.survey.Own.Threat.Key) {
		return t.answer(bitboard.Cell128(t.survey.Own.Threat.Key), t.proof(p.Turn()), "solver")
	}
	if cell, found := book.Move(p, t.allowed); found && t.options.Level == Best && !t.options.NoBook {
		return t.answer(bitboard.Cell128(int(cell)), search.Draw, "book")
	}
	if winner, over := t.board.Winner(); over {
		return t.answer(t.mostUrgent(), t.proof(winner), "solver")
	}
	if t.allowed != p.Empty() {
		return t.searchAllowed(ctx)
	}
	choices, a := t.prove(ctx)
	if a.Score.Proved() {
		return a
	}
	return t.search(ctx, choices)
}

// proof returns the score of a game that must end before the board is full.
func (t *turn) proof(winner hex.Player) search.Score {
	plies := t.position.Empty().Count()
	if _, over := t.position.Winner(); over {
		plies = 0
	}
	if winner == t.position.Turn() {
		return search.Win(plies)
	}
	return search.Loss(plies)
}

// answer plays the first of some cells.
func (t *turn) answer(cells bitboard.Set128, score search.Score, source string) Analysis {
	a := Analysis{Move: hex.NoCell, Score: score, Source: source, Nodes: t.solved, Elapsed: time.Since(t.start)}
	if !cells.Empty() {
		a.Move = hex.Cell(cells.First())
		a.PV = []hex.Cell{a.Move}
	}
	return a
}

// searchAllowed handles a ban. The solver and the must-play region leave moves out
// for the sake of better ones, which might be banned.
func (t *turn) searchAllowed(ctx context.Context) Analysis {
	choices := t.allowed.And(t.board.Empty)
	if choices.Empty() {
		return t.answer(t.mostUrgent(), search.Draw, "rules")
	}
	return t.search(ctx, choices)
}

func (t *turn) search(ctx context.Context, choices bitboard.Set128) Analysis {
	bounds := search.Limits{Depth: t.limits.Depth, Nodes: t.limits.Nodes - min(t.solved, t.limits.Nodes/2)}
	if depth := handicaps[t.options.Level].depth; depth > 0 {
		bounds.Depth = min(cmp.Or(bounds.Depth, depth), depth)
	}
	if choices.Count() == 1 {
		bounds.Depth = min(cmp.Or(bounds.Depth, forcedDepth), forcedDepth)
	}
	if t.limits.Progress != nil {
		bounds.Progress = func(r search.Result) { t.limits.Progress(t.searched(r)) }
	}
	game := tree.New(&t.board, choices, t.knowledge)
	if len(t.expected) > 2 && t.position == t.expectedFrom.After(t.expected[0]).After(t.expected[1]) {
		game.Expected = t.expected[2]
	}
	a := t.searched(t.searcher.Search(ctx, game, bounds))
	if threats := t.threats(); a.Score.IsLoss() && !threats.Empty() {
		a.Move, a.PV = hex.Cell(threats.First()), []hex.Cell{hex.Cell(threats.First())}
	}
	return a
}

// forcedDepth is enough for a score and a line when there is only one move.
const forcedDepth = 8

func (t *turn) searched(r search.Result) Analysis {
	a := t.answer(bitboard.Cell128(int(r.Move)), r.Score, "search")
	a.Depth, a.Nodes = r.Depth, a.Nodes+r.Nodes
	switch {
	case r.Score.IsWin():
		a.Score = t.proof(t.position.Turn())
	case r.Score.IsLoss() && t.allowed != t.position.Empty():
		a.Score = -search.MaxGuess // under a ban, a filled-in cell might yet win
	case r.Score.IsLoss():
		a.Score = t.proof(t.position.Turn().Other())
	}
	for _, m := range r.PV[1:] {
		a.PV = append(a.PV, hex.Cell(m))
	}
	return a
}
