package main

import "bitply/dc3/gamelog"

// continues reports whether the log text may replace old. A command has one game,
// so it may replace its own log whatever was undone. Any other must be the same
// game with fewer moves, and have no comment, name or result that would be lost.
func continues(old, text string, own bool) bool {
	if own {
		return true
	}
	before, err := gamelog.Parse(old)
	if err != nil {
		return false
	}
	after, err := gamelog.Parse(text)
	if err != nil || len(after.Moves) < len(before.Moves) {
		return false
	}
	after.Moves, after.Result = after.Moves[:len(before.Moves)], ""
	return after.String() == old
}
