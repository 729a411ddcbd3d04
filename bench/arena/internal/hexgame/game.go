// Package hexgame brings Hex to the arena. Moves are HTP names.
package hexgame

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"bitply/bench/arena/internal/contest"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Game is Hex on one board. Its zero options are the tournament's rules: no swap,
// and no first move on the centre.
type Game struct {
	Size rules.Size
	// Swap is empty, "pieces" or "sides". The swap rule takes the place of the centre's ban.
	Swap        string
	AllowCentre bool
}

// Check returns why the options do not suit the board, or nil.
func (g Game) Check() error {
	switch {
	case g.Swap != "" && g.Swap != "pieces" && g.Swap != "sides":
		return fmt.Errorf("the swap must be pieces or sides, not %q", g.Swap)
	case g.Swap == "pieces" && g.Size.Width() != g.Size.Height():
		return fmt.Errorf("-swap pieces needs a square board; on %v use -swap sides", g.Size)
	}
	return nil
}

func (g Game) swapMove() string { return "swap-" + g.Swap }

func isSwap(move string) bool {
	return move == "swap" || move == "swap-pieces" || move == "swap-sides"
}

// colour returns what a side plays after some moves.
func colour(moves []string, side int) rules.Player {
	if len(moves) > 1 && moves[1] == "swap-sides" {
		return rules.Player(side).Other()
	}
	return rules.Player(side)
}

type referee struct {
	game     Game
	position rules.Position
	plies    int
}

// Start implements [contest.Game].
func (g Game) Start() contest.Referee { return g.after(nil) }

// after replays moves that a referee has accepted.
func (g Game) after(moves []string) *referee {
	r := &referee{game: g, position: rules.NewPosition(g.Size)}
	r.catchUp(moves)
	return r
}

// catchUp plays those of a game's moves that it has not yet seen.
func (r *referee) catchUp(moves []string) {
	for _, move := range moves[r.plies:] {
		_ = r.Play(move)
	}
}

func (r *referee) banned() rules.Cells {
	if r.game.AllowCentre || r.game.Swap != "" {
		return rules.Cells{}
	}
	return record.FirstMoveBan(r.position, r.plies+1)
}

func (r *referee) maySwap() bool {
	return r.game.Swap != "" && r.plies == 1 && !r.position.Stones(rules.Black).Empty()
}

func (r *referee) Play(move string) error {
	next, err := r.next(move)
	if err == nil {
		r.position, r.plies = next, r.plies+1
	}
	return err
}

func (r *referee) next(move string) (rules.Position, error) {
	p := r.position
	switch {
	case move == contest.Pass:
		return p.WithTurn(p.Turn().Other()), nil
	case isSwap(move):
		return r.swapped(move)
	}
	cell, err := p.Size().ParseName(move)
	if err == nil {
		err = p.Check(cell)
	}
	if err == nil && r.banned().Has(cell) {
		err = errors.New("the first move may not take the centre")
	}
	if err != nil {
		return p, err
	}
	return p.After(cell), nil
}

func (r *referee) swapped(move string) (rules.Position, error) {
	switch {
	case r.game.Swap == "":
		return r.position, errors.New("the swap rule is off")
	case move != r.game.swapMove():
		return r.position, fmt.Errorf("the swap here is %s", r.game.swapMove())
	case !r.maySwap():
		return r.position, errors.New("a swap can only answer the first stone")
	}
	game := record.NewGame(r.position)
	ply, err := record.ParsePly(r.game.Size, rules.White, move)
	if err == nil {
		err = game.Play(ply)
	}
	return game.Position(), err
}

// Outcome gives the game to whoever moved last, whatever colour a swap has left it.
func (r *referee) Outcome() (winner int, reason string) {
	if player, over := r.position.Winner(); over {
		return (r.plies - 1) % 2, player.String() + " joins its edges"
	}
	return contest.NoWinner, ""
}

func (r *referee) randomMove(random *rand.Rand) string {
	free := r.position.Empty().AndNot(r.banned())
	cells := slices.AppendSeq(make([]rules.Cell, 0, free.Count()), free.All())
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
