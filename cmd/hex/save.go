package main

import "bitply/hex/record"

// extends reports whether the SGF text is old with more moves or names. It is
// not if old has anything that a record drops, such as comments or variations.
func extends(old, text string) bool {
	before, err := record.Read(old)
	if err != nil {
		return false
	}
	after, err := record.Read(text)
	if err != nil || after.Rewind(before.Len()) != nil {
		return false
	}
	for color, name := range before.Players {
		if name == "" {
			after.Players[color] = ""
		}
	}
	return after.SGF() == old
}

// continuesInPlay relies on a session's having one game, whatever was undone.
func continuesInPlay(old, text string, own bool) bool { return own || extends(old, text) }

// continuesInHTP has many games to tell apart. It takes for an undo a record that
// drops at most each side's last move from the one that it saved.
func continuesInHTP(old, text string, own bool) bool {
	if extends(old, text) {
		return true
	}
	before, err := record.Read(old)
	if !own || err != nil {
		return false
	}
	after, err := record.Read(text)
	if err != nil {
		return false
	}
	// A game with another first move is another game.
	shared := max(before.Len()-2, min(after.Len(), 1))
	return before.Rewind(shared) == nil && extends(before.SGF(), text)
}
