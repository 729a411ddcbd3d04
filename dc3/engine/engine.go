// Package engine plays and analyses Dynamic Connect-3, from a tablebase where
// there is one, and otherwise by search and a built-in book of the 7x6 board's draws.
package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"bitply/dc3"
	"bitply/dc3/internal/tree"
	"bitply/dc3/tablebase"
	"bitply/search"
)

// Options configures an Engine. The zero value is the strongest search.
type Options struct {
	Search    search.Options
	Heuristic Heuristic
	Level     Level
	// Tablebases may be nil. They are used only when the algorithm, heuristic and
	// level are all the defaults, since otherwise a search was asked for. The book
	// stands in for a 7x6 file that the library lacks, so nil turns that off too.
	Tablebases *tablebase.Library
	// Seed decides the random moves of low levels, and between equal exact moves.
	Seed uint64
}

// Limits bounds the thought for one move; a zero field sets no limit.
// None of them cuts perfect play short: neither the search for a win that the book knows
// of, nor the tablebase's correction for repetitions. Only the context does.
type Limits struct {
	Time     time.Duration
	Depth    int
	Nodes    uint64
	Progress func(Result) // called after each finished depth
	NoTraps  bool         // any drawing move will do, which saves the plan
}

// Engine thinks about one position at a time.
type Engine struct {
	options    Options
	searcher   *search.Searcher
	random     *rand.Rand
	evaluation *tree.Evaluation
	traps      tablebase.Planner
}

// New returns an Engine. Close it to free its table.
func New(options Options) (*Engine, error) {
	searcher, err := search.New(options.Search)
	if err != nil {
		return nil, err
	}
	if options.Search.Algorithm != search.Full || options.Heuristic != Improved || options.Level != Best {
		options.Tablebases = nil
	}
	return &Engine{
		options: options, searcher: searcher, evaluation: evaluations[options.Heuristic],
		random: rand.New(rand.NewPCG(options.Seed, 0)), traps: tablebase.Planner{HashMB: options.Search.HashMB},
	}, nil
}

// Close frees the transposition table.
func (e *Engine) Close() error { return e.searcher.Close() }

// Forget empties the transposition table.
func (e *Engine) Forget() { e.searcher.Clear() }

// Prepare loads the board's tablebase or book now, rather than on the first move's clock.
func (e *Engine) Prepare(board dc3.Board) {
	if e.options.Tablebases.For(board) == nil {
		e.options.Tablebases.Book(board)
	}
}

// Search returns a move for the game's current position, with what is known of
// the result. The move is legal however soon ctx ends, unless the game is over.
func (e *Engine) Search(ctx context.Context, game *dc3.Game, limits Limits) (r Result) {
	start, unhurried := time.Now(), ctx
	ctx, cancel := search.Within(ctx, limits.Time)
	defer cancel()
	if outcome := game.Outcome(); outcome.Over() {
		return finished(outcome, game.Position().Turn())
	}
	board, library := game.Position().Board(), e.options.Tablebases
	if tb := library.For(board); tb != nil {
		r = e.consult(ctx, unhurried, tb, game, limits)
	}
	if library.For(board) == nil { // it may have turned out damaged
		book := library.Book(board)
		if book == nil {
			return e.searchAtLevel(ctx, game, limits)
		}
		r = e.followBook(ctx, unhurried, book, game, limits)
	}
	r.Elapsed = time.Since(start)
	return r
}

// Candidates returns what each legal move leads to, best first. Without a
// tablebase it searches each move, with an equal share of the time.
func (e *Engine) Candidates(ctx context.Context, game *dc3.Game, limits Limits) (all []Candidate) {
	moves := game.Position().AppendMoves(nil)
	limits.Progress = nil
	if limits.Time > 0 {
		limits.Time = limits.Time/time.Duration(max(len(moves), 1)) + 1
	}
	if limits.Depth > 1 {
		limits.Depth--
	}
	next := game.Clone()
	for _, move := range moves {
		_ = next.Play(move) // legal, being the position's own
		reply := e.Search(ctx, next, limits)
		next.Undo()
		all = append(all, Candidate{move, reply.Parent()})
	}
	slices.SortStableFunc(all, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return all
}

func (e *Engine) searchAtLevel(ctx context.Context, game *dc3.Game, limits Limits) Result {
	handicap := handicaps[e.options.Level]
	if e.random.Float64() < handicap.random {
		moves := game.Position().AppendMoves(nil)
		move := moves[e.random.IntN(len(moves))]
		return Result{Candidate: Candidate{Move: move}, PV: []dc3.Move{move}}
	}
	if handicap.depth > 0 {
		limits.Depth = min(cmp.Or(limits.Depth, handicap.depth), handicap.depth)
	}
	return e.search(ctx, game, limits)
}

// Ponder thinks on the opponent's time until ctx ends or nothing is left to
// learn. What it finds speeds up the next Search.
func (e *Engine) Ponder(ctx context.Context, game *dc3.Game) {
	if game.Outcome().Over() || e.options.Level > Expert || e.options.Search.Algorithm != search.Full {
		return
	}
	if tb := e.options.Tablebases.For(game.Position().Board()); tb != nil {
		e.traps.Ponder(ctx, tb, game.Position())
	} else {
		e.search(ctx, game, Limits{})
	}
}

func (e *Engine) search(ctx context.Context, game *dc3.Game, limits Limits) Result {
	t := tree.New(game, e.evaluation, e.options.Search.Algorithm != search.Full)
	searchLimits := search.Limits{Depth: limits.Depth, Nodes: limits.Nodes}
	if limits.Progress != nil {
		searchLimits.Progress = func(r search.Result) { limits.Progress(searched(t, game.Position(), r)) }
	}
	return searched(t, game.Position(), e.searcher.Search(ctx, t, searchLimits))
}
