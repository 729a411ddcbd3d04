package arena

import (
	"hash/maphash"
	"iter"
	"slices"
)

// marked is a game with what the other games say about it.
type marked struct {
	listed
	// void says that its winner is broken too, so that both lose.
	void bool
	// repeats is the earlier game with the same players and moves, if its Game is not nil.
	repeats listed
}

// halfPoints is 0, 1 or 2 for a side's loss, draw or win. A fault is a loss.
func (g *Game) halfPoints(side int) int {
	if g.Winner < 0 {
		return 1
	}
	return 2 * (1 - (side ^ g.Winner))
}

func (g marked) halfPoints(side int) int {
	if g.void {
		return 0
	}
	return g.Game.halfPoints(side)
}

// marked yields the games that count, for every table and page.
func (l listing) marked(yield func(marked) bool) {
	broken, firsts := l.broken(), map[uint64]listed{}
	for g := range l.games {
		m := marked{listed: g, void: g.Fault != "" && broken[[2]int{g.board, g.players[g.Winner]}]}
		if key, telling := g.key(g.board); telling {
			if m.repeats = firsts[key]; m.repeats.Game == nil {
				firsts[key] = g
			}
		}
		if !yield(m) {
			return
		}
	}
}

// broken finds, by board and player, those that have failed there or in the check, and
// have never played a game there to its end. A loss with late moves is not such a game.
func (l listing) broken() map[[2]int]bool {
	broken := map[[2]int]bool{}
	for g := range l.games {
		for side, player := range g.players {
			at, lost := [2]int{g.board, player}, g.Winner == 1-side
			switch _, known := broken[at]; {
			case g.Fault == "" && !(lost && g.Overruns[side] > 0):
				broken[at] = false
			case !known && (g.Fault != "" && lost || slices.Contains(l.failedCheck, player)):
				broken[at] = true
			}
		}
	}
	return broken
}

var keySeed = maphash.MakeSeed()

// key is equal for games that repeat each other. It tells nothing of a game that a fault
// ended before both players had moved, since any two of those look alike.
func (g *Game) key(board int) (key uint64, telling bool) {
	return hashMoves(g.Moves) ^ maphash.Comparable(keySeed, [3]any{board, g.Players[0], g.Players[1]}), g.Fault == "" || len(g.Moves) > g.Opening+1
}

// hashMoves stands for the moves themselves, which would be a second copy of the match.
func hashMoves(moves []string) uint64 {
	var hash maphash.Hash
	hash.SetSeed(keySeed)
	for _, move := range moves {
		hash.WriteString(move)
		hash.WriteByte(' ')
	}
	return hash.Sum64()
}

// countOpenings returns how many different openings some games have.
func countOpenings(games iter.Seq[listed]) int {
	seen := map[uint64]bool{}
	for g := range games {
		seen[hashMoves(g.Moves[:g.Opening])] = true
	}
	return len(seen)
}
