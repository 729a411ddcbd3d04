package arena

import (
	"cmp"
	"hash/maphash"
	"slices"

	"bitply/bench/stats"
)

// scored is a game that counts, with what the other games say about it.
type scored struct {
	*Game
	slot
	// void says that its winner is broken too, so that both lose.
	void bool
	// repeats is the earlier game with the same players and moves, if there is one.
	repeats *Game
	// pair is the game before, if that had the same opening with the colours exchanged.
	pair *scored
}

// halfPoints is 0, 1 or 2 for a side's loss, draw or win. A fault is a loss.
func (g *scored) halfPoints(side int) int {
	switch {
	case g.Winner < 0:
		return 1
	case g.Winner == side && !g.void:
		return 2
	}
	return 0
}

// order puts games by board, round, pair and colour.
func (s slot) order() [5]int {
	return [...]int{s.board, s.round, max(s.players[0], s.players[1]), min(s.players[0], s.players[1]), s.players[0]}
}

// counted returns the games between the present entrants, in order.
func (e *Event) counted() []scored {
	games, boards, present := make([]scored, 0, len(e.games)), e.boardNames(), map[string]int{}
	for i, p := range e.entrants() {
		present[p.ID] = i
	}
	for _, g := range e.games {
		first, hasFirst := present[g.Entries[0]]
		second, hasSecond := present[g.Entries[1]]
		if e.kind == match {
			games = append(games, scored{Game: g, slot: e.slotAt(g.Index)})
		} else if hasFirst && hasSecond {
			games = append(games, scored{Game: g, slot: slot{slices.Index(boards, g.Board), g.Round - 1, [2]int{first, second}}})
		}
	}
	slices.SortFunc(games, func(a, b scored) int {
		x, y := a.order(), b.order()
		return slices.Compare(x[:], y[:])
	})
	broken, seen := e.broken(games), firstGames{}
	for i := range games {
		g := &games[i]
		g.void, g.repeats = g.Fault != "" && broken[[2]int{g.board, g.players[g.Winner]}], seen.add(g)
		if i > 0 && games[i-1].slot == (slot{g.board, g.round, [2]int{g.players[1], g.players[0]}}) {
			g.pair = &games[i-1]
		}
	}
	return games
}

// broken finds, by board and player, those that have failed there or in the check, and
// have never played a game there to its end. A loss with late moves is not such a game.
func (e *Event) broken(games []scored) map[[2]int]bool {
	broken := map[[2]int]bool{}
	for _, g := range games {
		for side, player := range g.players {
			at, lost := [2]int{g.board, player}, g.Winner == 1-side
			switch _, known := broken[at]; {
			case g.Fault == "" && !(lost && g.Overruns[side] > 0):
				broken[at] = false
			case !known && (g.Fault != "" && lost || e.checks[g.Entries[side]].Fault != ""):
				broken[at] = true
			}
		}
	}
	return broken
}

// firstGames holds games by a hash of their board, players and moves.
type firstGames map[uint64]*Game

// add returns the earlier game that one repeats, or nil. It passes over a game that a
// fault ended before both players had moved, since any two of those look alike.
func (seen firstGames) add(g *scored) *Game {
	if g.Fault != "" && len(g.Moves) <= g.Opening+1 {
		return nil
	}
	key := hashMoves(g.Moves) ^ maphash.Comparable(hashSeed, slot{board: g.board, players: g.players})
	first := seen[key]
	seen[key] = cmp.Or(first, g.Game)
	return first
}

// hashMoves stands for the moves themselves, which would be a second copy of the event.
func hashMoves(moves []string) (hash uint64) {
	for _, move := range moves {
		hash = maphash.Comparable(hashSeed, hash^maphash.String(hashSeed, move))
	}
	return hash
}

// sequentialTest is a match's SPRT, if it has one. It stops at the pair that decides
// it, so that games which were still running then cannot undo the verdict.
type sequentialTest struct {
	*stats.SPRT
	seen    firstGames
	pairs   [5]int
	verdict string
	next    int // the index that catchUp waits for
}

// add skips a pair whose games both repeat earlier ones, and so are no evidence.
func (t *sequentialTest) add(first, second *scored) {
	if t.seen == nil {
		t.seen = firstGames{}
	}
	if a, b := t.seen.add(first), t.seen.add(second); t.verdict == "" && (a == nil || b == nil) {
		t.pairs[first.halfPoints(0)+second.halfPoints(1)]++
		t.verdict = t.Verdict(t.pairs[:])
	}
}

// catchUp takes in a growing match up to its first gap, and reports whether there is a verdict.
func (t *sequentialTest) catchUp(e *Event) bool {
	game := func(index int) *scored {
		return &scored{Game: e.played[placeOf(e.unplayed(index))], slot: e.slotAt(index)}
	}
	for ; t.SPRT != nil && game(t.next).Game != nil && game(t.next+1).Game != nil; t.next += 2 {
		t.add(game(t.next), game(t.next+1))
	}
	return t.verdict != ""
}
