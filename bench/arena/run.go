package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"bitply/bench/arena/internal/play"
	"bitply/search"
)

// Plan says how much of an event to play here and now.
type Plan struct {
	// Rounds is a match's. A tournament has its own.
	Rounds int
	// Of Shards equal parts, play part number Shard, counted from 0.
	Shard, Shards int
	// Concurrency is the number of games at once; 0 means [Event.FittingGames].
	Concurrency int
	// Finished, if not nil, is called after each game, one call at a time. An error stops the event.
	Finished func(Game) error
}

// FittingGames returns how many games can run at once without sharing cores.
func (e *Event) FittingGames() int {
	cores, most := runtime.GOMAXPROCS(0), 1
	for i, a := range e.entrants() {
		for _, b := range e.entrants()[:i] {
			threadsA, threadsB := cmp.Or(a.Threads, cores), cmp.Or(b.Threads, cores)
			most = max(most, threadsA, threadsB)
			if a.Kind == play.Server || b.Kind == play.Server { // may think on the other's time
				most = max(most, threadsA+threadsB)
			}
		}
	}
	return max(cores/most, 1)
}

// GameMemory returns the most bytes that the built-in players of one game take.
func (e *Event) GameMemory() int64 {
	sizes := []int{0, 0}
	for _, p := range e.entrants() {
		if p.Kind == play.Builtin {
			sizes = append(sizes, e.boards[0].rules.EngineMB(p.Player))
		}
	}
	slices.Sort(sizes)
	return int64(sizes[len(sizes)-1]+sizes[len(sizes)-2]) << 20
}

// Ready returns why the event cannot be played on this machine, or nil. In a
// tournament, a program that is missing or broken is no error.
func (e *Event) Ready() error {
	for i := range e.boards {
		b := &e.boards[i]
		b.entrants, b.openings = nil, b.dealer()
		for _, p := range e.entrants() {
			ready, err := play.Enter(b.rules, p.Player)
			if p.Kind == play.Server && b.OpeningPlies+len(b.Openings) > 0 { // the protocol cannot tell a program its own moves
				err = errors.New("proto=server players always start from the start position, so there can be no openings")
			} else if err == nil && e.kind == match {
				err = p.CheckCommand()
			}
			if err != nil {
				return fmt.Errorf("player %s: %w", p.Name, err)
			}
			b.entrants = append(b.entrants, ready)
		}
	}
	return nil
}

// Pending returns the indexes of the plan's games that are yet to be played. In a tournament,
// a pair's shard follows from its names, so that it stays when the roster changes.
func (e *Event) Pending(plan Plan) (indexes []int) {
	r, n := e.roster(), len(e.entrants())
	for index := range cmp.Or(r.Rounds, plan.Rounds) * len(e.boards) * n * (n - 1) {
		g, pair := e.unplayed(index), index/2
		if e.kind == tournament && plan.Shards > 1 {
			pair = int(digest(g.Players[index%2], g.Players[1-index%2])>>40) + index/(n*(n-1))
		}
		if pair%max(plan.Shards, 1) == plan.Shard && (r.Gauntlet == "" || slices.Contains(g.Players[:], r.Gauntlet)) && e.played[placeOf(g)] == nil {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func (e *Event) referee(s slot) *play.Referee {
	b := e.boards[s.board]
	return &play.Referee{Entrants: [2]play.Entrant{b.entrants[s.players[0]], b.entrants[s.players[1]]}, Opening: b.openings(s.round), Strict: e.kind == tournament}
}

// Run plays the pending games, until the SPRT has a verdict or ctx ends. Games that are cut
// short are dropped, and stay pending. So does a game that the arena itself cannot hold,
// which stops the event with an error. After [Event.Resume], each game goes to the file as it ends.
func (e *Event) Run(ctx context.Context, plan Plan) error {
	test, decided := sequentialTest{SPRT: e.boards[0].SPRT}, false
	return e.inParallel(ctx, plan, e.Pending(plan), func(index int, unlocked unlocker) error {
		// A shard's own games say too little: only the merged match has a verdict.
		if decided = decided || index%2 == 0 && plan.Shards <= 1 && test.catchUp(e); decided {
			return nil
		}
		s := e.slotAt(index)
		r, b := e.referee(s), e.boards[s.board]
		if r.Game, r.Seed = e.unplayed(index), b.Seed<<32+2*uint64(index); e.kind == tournament {
			r.Seed = digest(b.Seed, b.Board, s.round, r.Game.Players)
		}
		if err := unlocked(r.Play); err != nil {
			return fmt.Errorf("game %s cannot be played, and counts for nobody: %w", e.nameOf(&r.Game), err)
		}
		for side, id := range r.Game.Entries {
			if r.Game.Taglines[side] == e.checks[id].Tagline {
				r.Game.Taglines[side] = "" // the file has it already
			}
		}
		e.add(new(r.Game))
		if err := e.journal.write(e.lineOf(&r.Game)); err != nil || plan.Finished == nil {
			return err
		}
		return plan.Finished(r.Game)
	})
}

// unlocker runs the slow part of a job, while other jobs have the event. It fails if the jobs have been stopped.
type unlocker func(work func(context.Context) error) error

// inParallel calls job for each number in turn, until the first error. A job has the event to itself.
func (e *Event) inParallel(ctx context.Context, plan Plan, numbers []int, job func(int, unlocker) error) error {
	if err := e.Ready(); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var mu sync.Mutex
	unlocked := func(work func(context.Context) error) (err error) {
		mu.Unlock()
		defer func() {
			mu.Lock()
			err = cmp.Or(err, ctx.Err())
		}()
		return work(ctx)
	}
	search.RunThreads(cmp.Or(plan.Concurrency, e.FittingGames()), func(int) {
		mu.Lock()
		defer mu.Unlock()
		for len(numbers) > 0 && ctx.Err() == nil {
			number := numbers[0]
			numbers = numbers[1:]
			if err := job(number, unlocked); err != nil {
				stop(err)
			}
		}
	}, func() { stop(nil) })
	return context.Cause(ctx)
}
