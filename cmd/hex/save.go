package main

import (
	"strings"

	"bitply/hex/record"
)

// undone returns how many moves two SGF texts start with, and how many more old has.
// It is ok if text lacks nothing of old's but those moves: no comment, variation or result.
func undone(old, text string, anyNames bool) (shared, lacking int, ok bool) {
	before, errBefore := record.Read(old)
	after, errAfter := record.Read(text)
	if errBefore != nil || errAfter != nil {
		return 0, 0, false
	}
	for shared < min(before.Len(), after.Len()) && before.Ply(shared) == after.Ply(shared) {
		shared++
	}
	err := after.Rewind(shared)
	for i := shared; i < before.Len() && err == nil; i++ {
		err = after.Play(before.Ply(i))
	}
	for color, name := range before.Players {
		if name == "" || anyNames {
			after.Players[color] = name
		}
	}
	// Playing on drops the mark of the position to show.
	unmarked := strings.NewReplacer("IP[]", "").Replace
	return shared, before.Len() - shared, err == nil && unmarked(after.SGF()) == unmarked(old)
}

// continuesInPlay relies on a session's having one game, whatever was undone.
func continuesInPlay(old, text string, own bool) bool {
	_, lacking, ok := undone(old, text, own)
	return ok && (lacking == 0 || own)
}

// continuesInHTP has many games to tell apart. It takes for an undo a record that
// drops at most each side's last move from the one that it saved.
func continuesInHTP(old, text string, own bool) bool {
	shared, lacking, ok := undone(old, text, false)
	if !ok || lacking == 0 {
		return ok
	}
	// A game with another first move is another game.
	after, _ := record.Read(text)
	return own && lacking <= 2 && shared >= min(after.Len(), 1)
}
