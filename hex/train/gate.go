package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"bitply/hex"
	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/selfplay"
	"bitply/hex/internal/tree"
	"bitply/hex/internal/vc"
	"bitply/search"
)

// contestant is a network under one of the two searches, with no solver or book.
type contestant struct {
	network      *neural.Network
	simulations  int // of the self-play search; 0 for alpha-beta
	moves, spent atomic.Int64
}

func (c *contestant) move(ctx context.Context, b *board.Board, limit time.Duration, searcher *search.Searcher) int {
	start := time.Now()
	defer func() {
		c.moves.Add(1)
		c.spent.Add(int64(time.Since(start)))
	}()
	if c.simulations > 0 {
		s := selfplay.Searcher{Evaluator: neural.NewEvaluator(c.network), Random: rand.New(rand.NewPCG(0, 0))}
		return s.Search(b, c.simulations, 0).Move
	}
	searcher.Clear()
	game := tree.New(b, b.Empty.AndNot(b.Vulnerable()), tree.Knowledge{Cache: tree.NewCache(int(limit.Milliseconds()+1) << 13), Network: c.network})
	return int(searcher.Search(ctx, game, search.Limits{Time: limit}).Move)
}

// gate is a match of pairs of games, each pair from one even opening.
type gate struct {
	sides [2]contestant // the challenger, then the holder
	size  hex.Size
	limit time.Duration
	seed  uint64
	pairs [3]atomic.Int64 // by the challenger's wins
}

func setupGate(flags *flag.FlagSet) func(context.Context, string) error {
	g := new(gate)
	against := flags.String("against", "", "the other network's file (default: the built-in one)")
	side := flags.Int("board", 11, "the board's side")
	pairs := flags.Int("pairs", 100, "pairs of games")
	threads := flags.Int("threads", runtime.GOMAXPROCS(0), "games played at once")
	flags.DurationVar(&g.limit, "time", 20*time.Millisecond, "for each move of alpha-beta")
	flags.Uint64Var(&g.seed, "seed", 1, "decides the openings")
	flags.IntVar(&g.sides[0].simulations, "simulations", 0, "if not 0, the challenger plays by the self-play search")
	return func(ctx context.Context, path string) (err error) {
		if g.size, err = hex.NewSize(*side, *side); err != nil {
			return err
		}
		if *pairs < 1 || *threads < 1 || g.limit <= 0 {
			return errors.New("-pairs, -threads and -time must be positive")
		}
		if g.sides[0].network, err = neural.Load(path); err != nil {
			return err
		}
		if g.sides[1].network = neural.BuiltIn(); *against != "" {
			if g.sides[1].network, err = neural.Load(*against); err != nil {
				return err
			}
		}
		return g.run(ctx, *pairs, *threads)
	}
}

func (g *gate) run(ctx context.Context, pairs, threads int) error {
	var started atomic.Int64
	var workers sync.WaitGroup
	for range threads {
		searcher, err := search.New(search.Options{Threads: 1, HashKB: 512})
		if err != nil {
			return err
		}
		defer searcher.Close()
		workers.Go(func() {
			for pair := started.Add(1); pair <= int64(pairs) && ctx.Err() == nil; pair = started.Add(1) {
				g.playPair(ctx, uint64(pair), searcher)
			}
		})
	}
	workers.Wait()
	fmt.Println(g.summary())
	return nil
}

func (g *gate) playPair(ctx context.Context, pair uint64, searcher *search.Searcher) {
	opener := selfplay.Searcher{Evaluator: neural.NewEvaluator(g.sides[1].network), Random: rand.New(rand.NewPCG(g.seed, pair))}
	opening, survey, wins := opener.Opening(g.size), new(vc.Survey), 0
	for challenger := range hex.Player(2) {
		b := opening
		winner, over := b.Winner()
		for ; !over; winner, over = decided(&b, survey) {
			b.Play(g.sides[b.Turn^challenger].move(ctx, &b, g.limit, searcher))
		}
		if winner == challenger {
			wins++
		}
	}
	if ctx.Err() == nil {
		g.pairs[wins].Add(1)
	}
}

// decided ends a game as soon as connections prove the result.
func decided(b *board.Board, survey *vc.Survey) (winner hex.Player, over bool) {
	if winner, over = b.Winner(); over {
		return winner, true
	}
	verdict := survey.Connect(b)
	if verdict == vc.Won {
		return b.Turn, true
	}
	return b.Turn.Other(), verdict == vc.Lost
}

func (g *gate) summary() string {
	lost, split, won := float64(g.pairs[0].Load()), float64(g.pairs[1].Load()), float64(g.pairs[2].Load())
	pairs := lost + split + won
	if pairs == 0 {
		return "no pair was finished"
	}
	score := (won + split/2) / pairs
	margin := 1.96 * math.Sqrt(((won+split/4)/pairs-score*score)/pairs)
	mean := func(c *contestant) time.Duration {
		return time.Duration(c.spent.Load() / max(c.moves.Load(), 1)).Round(100 * time.Microsecond)
	}
	return fmt.Sprintf("score %.1f%% ± %.1f (95%%); pairs won %v, split %v, lost %v; a move took %v against %v",
		100*score, 100*margin, won, split, lost, mean(&g.sides[0]), mean(&g.sides[1]))
}
