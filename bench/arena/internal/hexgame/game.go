// Package hexgame brings Hex to the arena. Moves are HTP names.
package hexgame

import (
	"errors"
	"math/rand/v2"
	"slices"

	"bitply/bench/arena/internal/contest"
	"bitply/hex/rules"
	"bitply/hex/tournament"
)

// Game is Hex under the tournament's rules: no swap, and no first move on the centre.
type Game struct{ Size rules.Size }

type referee struct {
	position rules.Position
	plies    int
}

// Start implements [contest.Game].
func (g Game) Start() contest.Referee { return g.after(nil) }

// after replays moves that a referee has accepted.
func (g Game) after(moves []string) *referee {
	r := &referee{position: rules.NewPosition(g.Size)}
	for _, move := range moves {
		_ = r.Play(move)
	}
	return r
}

func (r *referee) banned() rules.Cells { return tournament.Banned(r.position, r.plies+1) }

func (r *referee) Play(move string) error {
	next := r.position.WithTurn(r.position.Turn().Other())
	if move != contest.Pass {
		cell, err := r.position.Size().ParseName(move)
		if err == nil {
			err = r.position.Check(cell)
		}
		if err != nil {
			return err
		}
		if r.banned().Has(cell) {
			return errors.New("the first move may not take the centre")
		}
		next = r.position.After(cell)
	}
	r.position, r.plies = next, r.plies+1
	return nil
}

func (r *referee) Outcome() (winner int, reason string) {
	if player, over := r.position.Winner(); over {
		return int(player), player.String() + " joins its edges"
	}
	return contest.NoWinner, ""
}

func (r *referee) randomMove(random *rand.Rand) string {
	cells := slices.Collect(r.position.Empty().AndNot(r.banned()).All())
	return r.position.Size().Name(cells[random.IntN(len(cells))])
}

// Opening implements [contest.Game]. It stops short of a win in one.
func (g Game) Opening(random *rand.Rand, plies int) (moves []string, key string) {
	r := g.after(nil)
	for len(moves) < plies && r.position.WinningCells(r.position.Turn()).Empty() {
		moves = append(moves, r.randomMove(random))
		r = g.after(moves)
	}
	return moves, r.position.String()
}

// Entrant implements [contest.Game].
func (g Game) Entrant(p contest.Player) (contest.Entrant, error) {
	switch p.Kind {
	case contest.Tournament:
		return g.tournamentEntrant(p), nil
	case contest.HTP:
		return g.htpEntrant(p), nil
	case contest.Server:
		return nil, errors.New("proto=server is for Dynamic Connect-3")
	}
	return g.builtinEntrant(p)
}
