// Package web is the live board of Hex: its page, and the calls that the page makes. The page
// keeps the games, and each call brings the one that it is about.
package web

import (
	"embed"
	"time"

	"bitply/bitboard/view"
	"bitply/hex/engine"
	"bitply/search/serve"
)

//go:embed page
var files embed.FS

// Board holds what the calls work with.
type Board struct {
	Engine *engine.Engine
	// MoveTime is for a move at the best level, and for a hint.
	MoveTime time.Duration
	// Playouts, if not 0, ends every search in place of the time.
	Playouts uint64
	// Decode turns a file into UTF-8.
	Decode func([]byte) (string, error)
	// Given is the record that the command was given, if any.
	Given *Record

	turns *serve.Turns
}

// Site returns the page and its calls.
func (b Board) Site() serve.Site {
	b.turns = serve.NewTurns()
	return serve.Site{
		Page:   view.LivePage("Hex"),
		Style:  view.Style("live.css"),
		Script: view.Script(files, "page/main.js"),
		Calls: map[string]serve.Call{
			"given": serve.Takes(b.given), "read": serve.Takes(b.read), "sgf": serve.Takes(writeSGF),
			"move": serve.Takes(b.move), "analyse": serve.Takes(b.analyse), "why": serve.Takes(b.why),
			"review": serve.Takes(b.review), "book": serve.Takes(book), "swapmap": serve.Takes(b.swapMap),
			"puzzles": serve.Takes(builtInPuzzles), "find": serve.Takes(b.findPuzzles), "try": serve.Takes(b.try),
		},
	}
}

// within returns a limit on time, unless Playouts takes its place.
func (b *Board) within(limit time.Duration) time.Duration {
	if b.Playouts > 0 {
		return 0
	}
	return limit
}
