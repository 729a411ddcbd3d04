package arena

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"bitply/bench/arena/internal/contest"
)

// Match is a match's settings and its finished games, in order of index.
type Match struct {
	Settings Settings
	Games    []Game

	arrivals []int // the indexes of the games that were read, in the files' order
}

// Plan says how much of a match to play here and now.
type Plan struct {
	Rounds int
	// Of Shards equal parts, play part number Shard, counted from 0.
	Shard, Shards int
	// Concurrency is the number of games at once; 0 means Settings.FittingGames.
	Concurrency int
	// Finished, if not nil, is called after each game, one call at a time. An
	// error stops the match.
	Finished func(Game) error
}

// FittingGames returns how many games can run at once without sharing cores.
func (s Settings) FittingGames() int {
	cores, most := runtime.GOMAXPROCS(0), 1
	for _, pair := range s.pairings() {
		a, b := s.Players[pair[0]], s.Players[pair[1]]
		threadsA, threadsB := cmp.Or(a.Threads, cores), cmp.Or(b.Threads, cores)
		most = max(most, threadsA, threadsB)
		if a.Kind == contest.Server || b.Kind == contest.Server { // may think on the other's time
			most = max(most, threadsA+threadsB)
		}
	}
	return max(cores/most, 1)
}

// GameMemory returns the most bytes that the built-in players of one game take.
func (s Settings) GameMemory() int64 {
	rules, err := s.rules()
	if err != nil {
		return 0
	}
	sizes := []int{0, 0}
	for _, player := range s.Players {
		if player.Kind == contest.Builtin {
			sizes = append(sizes, rules.EngineMB(player))
		}
	}
	slices.Sort(sizes)
	return int64(sizes[len(sizes)-1]+sizes[len(sizes)-2]) << 20
}

// Pending returns the indexes of the plan's games that are yet to be played.
func (m *Match) Pending(plan Plan) (indexes []int) {
	for index := range 2 * plan.Rounds * len(m.Settings.pairings()) {
		if _, played := m.find(index); !played && index/2%max(plan.Shards, 1) == plan.Shard {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func (m *Match) find(index int) (at int, found bool) {
	return slices.BinarySearchFunc(m.Games, index, func(g Game, index int) int { return g.Index - index })
}

// add keeps a game, unless the match already has one with its index.
func (m *Match) add(g Game) bool {
	at, found := m.find(g.Index)
	if !found {
		m.Games = slices.Insert(m.Games, at, g)
	}
	return !found
}

// Check returns why the match cannot be played on this machine, or nil.
func (s Settings) Check() error {
	_, _, err := s.runnable()
	return err
}

// runnable is entrants for a match, which does not start with a program that is missing.
func (s Settings) runnable() (contest.Game, []contest.Entrant, error) {
	rules, entrants, err := s.entrants()
	for i := 0; i < len(s.Players) && err == nil; i++ {
		if err = s.Players[i].CheckCommand(); err != nil {
			err = fmt.Errorf("player %s: %w", s.Players[i].Name, err)
		}
	}
	return rules, entrants, err
}

func (s Settings) entrants() (contest.Game, []contest.Entrant, error) {
	if err := s.check(); err != nil {
		return nil, nil, err
	}
	rules, _ := s.rules()
	var entrants []contest.Entrant
	for _, player := range s.Players {
		entrant, err := rules.Entrant(player)
		if err != nil {
			return nil, nil, fmt.Errorf("player %s: %w", player.Name, err)
		}
		entrants = append(entrants, entrant)
	}
	return rules, entrants, nil
}

// Run plays the pending games, until the SPRT has a verdict or ctx ends. Games
// that are cut short are dropped, and stay pending. So does a game that the arena
// itself cannot hold, which stops the match with an error.
func (m *Match) Run(ctx context.Context, plan Plan) error {
	rules, entrants, err := m.Settings.runnable()
	if err != nil {
		return err
	}
	pending, pairings, openings := m.Pending(plan), m.Settings.pairings(), newBook(m.Settings, rules)
	var test sequentialTest
	return runJobs(ctx, cmp.Or(plan.Concurrency, m.Settings.FittingGames()), func() *job {
		// A shard's own games say too little: only the merged match has a verdict.
		if len(pending) == 0 || pending[0]%2 == 0 && plan.Shards <= 1 && test.decided(m) {
			return nil
		}
		index := pending[0]
		pending = pending[1:]
		round, players := fixture(pairings, index)
		t := newTable(rules, openings.opening(round), m.Settings.Seed<<32+2*uint64(index))
		t.record.Index = index
		for side, player := range players {
			t.assign(side, m.Settings.Players[player], entrants[player])
		}
		return gameJob(fmt.Sprint(index+1), t, func() error {
			if m.add(t.record) && plan.Finished != nil {
				return plan.Finished(t.record)
			}
			return nil
		})
	})
}

// job is work that may run beside other work, and what keeps its result.
type job struct {
	work func(context.Context) error
	keep func() error
}

func gameJob(name string, t *table, keep func() error) *job {
	return &job{keep: keep, work: func(ctx context.Context) error {
		if err := t.play(ctx); err != nil {
			return fmt.Errorf("game %s cannot be played, and counts for nobody: %w", name, err)
		}
		return nil
	}}
}

// runJobs works until next has no more, or until the first error. It makes one call
// of next or keep at a time, and none once ctx has ended.
func runJobs(ctx context.Context, concurrency int, next func() *job) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var mu sync.Mutex
	after := func(done *job) *job {
		mu.Lock()
		defer mu.Unlock()
		if done != nil && ctx.Err() == nil {
			if err := done.keep(); err != nil {
				stop(err)
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		return next()
	}
	var workers sync.WaitGroup
	for range concurrency {
		workers.Go(func() {
			for j := after(nil); j != nil; j = after(j) {
				if err := j.work(ctx); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}
