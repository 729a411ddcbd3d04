// Package web is the live board of Dynamic Connect-3: its page, and the calls that the page makes.
// The page keeps the games, and each call brings the one that it is about, as a log.
package web

import (
	"context"
	"embed"
	"errors"
	"math/rand/v2"

	"bitply/bitboard/view"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/review"
	"bitply/search"
	"bitply/search/serve"
)

//go:embed page
var files embed.FS

// Board holds what the calls work with.
type Board struct {
	Engine *engine.Engine // at its best level
	// Limits are for a move, and for a position that no tablebase answers.
	Limits engine.Limits
	// Decode turns a file into UTF-8.
	Decode func([]byte) string
	// Given is the game that the command was given, if any.
	Given *dc3.Log

	turns *serve.Turns
}

// Site returns the page and its calls.
func (b Board) Site() serve.Site {
	b.turns = serve.NewTurns()
	return serve.Site{
		Page: view.LivePage("Dynamic Connect-3"), Style: view.Style("live.css"), Script: view.Script(files, "page/main.js"),
		Calls: map[string]serve.Call{
			"given": serve.Takes(b.given), "read": serve.Takes(b.read),
			"move": serve.Takes(b.move), "analyse": serve.Takes(b.analyse), "review": serve.Takes(b.review),
		},
	}
}

type request struct {
	Game  string
	Level string // of a move
}

func (q request) unfinished() (*dc3.Game, error) {
	log, err := readLog(q.Game)
	if err != nil {
		return nil, err
	}
	game, _ := log.Game() // readLog has played it
	if game.Outcome().Over() {
		return nil, errors.New("the game is over")
	}
	return game, nil
}

// levelHashMB is the table of a level below the best, which must not see the shared one's results.
const levelHashMB = 4

func (b *Board) move(ctx context.Context, q request, send func(any)) error {
	game, err := q.unfinished()
	if err != nil {
		return err
	}
	level, err := engine.ParseLevel(q.Level)
	if err != nil {
		return err
	}
	e := b.Engine
	if level != engine.Best {
		if e, err = engine.New(engine.Options{Level: level, Seed: rand.Uint64(), Search: search.Options{Threads: 1, HashMB: levelHashMB}}); err != nil {
			return err
		}
		defer e.Close()
	}
	return b.turns.Do(ctx, func(func()) { send(map[string]any{"move": e.Search(ctx, game, b.Limits).Move}) })
}

// analyse sends every move's result. Those that need a search come first from a shallow one.
func (b *Board) analyse(ctx context.Context, q request, send func(any)) error {
	game, err := q.unfinished()
	if err != nil {
		return err
	}
	const glance = 6
	return b.turns.Do(ctx, func(pause func()) {
		for _, limits := range []engine.Limits{{Depth: glance}, b.Limits} {
			limits.NoTraps = true
			r := engine.Result{Candidates: b.Engine.Candidates(ctx, game, limits)}
			r.Candidate = r.Candidates[0]
			send(r)
			pause()
		}
	})
}

func (b *Board) review(ctx context.Context, q request, send func(any)) error {
	log, err := readLog(q.Game)
	if err != nil {
		return err
	}
	stopped := b.turns.Do(ctx, func(pause func()) {
		var r *review.Review
		r, err = review.Game(ctx, b.Engine, log, review.Options{Limits: b.Limits, Progress: func(done, total int) {
			send(map[string]any{"done": float64(done) / float64(total)})
			pause()
		}})
		if err == nil {
			send(map[string]any{"done": 1, "review": r})
		}
	})
	return errors.Join(stopped, err)
}
