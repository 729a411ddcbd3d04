package htp

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"bitply/hex/record"
	"bitply/hex/rules"
)

// HTP's swap-pieces has two meanings. For HexGui and playhex the stone is mirrored and
// becomes White's. For Benzene it stays, and the programs change colours. The next move
// shows which was meant: Black's follows the first, and White's the second.

// board is the game in hand.
type board struct {
	game     *record.Game
	clocks   [2]clock
	openSwap int // the number of a swap-pieces whose meaning the next move will show, or 0
}

func (b *board) newGame(start rules.Position) {
	b.game, b.openSwap = record.NewGame(start), 0
	for player := range b.clocks {
		b.clocks[player].restart()
	}
}

func (b *board) size() rules.Size { return b.game.Position().Size() }

// mayMirror says that the controller's board can follow swap-pieces, which would turn an oblong one.
func (b *board) mayMirror() bool { return b.size() == b.size().Mirrored() }

// gameFor returns the game as it stands if the player moves next.
func (b *board) gameFor(player rules.Player) *record.Game {
	if b.openSwap != b.game.Len() || player == b.game.Position().Turn() || !b.mayMirror() {
		return b.game
	}
	other, meant := *b.game, [...]record.Kind{rules.Black: record.SwapPieces, rules.White: record.SwapSides}
	if other.Rewind(b.openSwap-1) != nil || other.Play(record.Ply{Player: rules.White, Kind: meant[player]}) != nil {
		return b.game
	}
	return &other
}

func (b *board) positionFor(player rules.Player) rules.Position {
	return b.gameFor(player).Position().WithTurn(player)
}

// add plays a move, or changes nothing. Until the next move, swap-pieces has Benzene's meaning if asked.
func (b *board) add(move record.Ply, asBenzene bool) error {
	game, opens := b.game, move.Kind == record.SwapPieces
	switch {
	case move.Kind == record.Stone || move.Kind == record.Pass:
		game = b.gameFor(move.Player)
	case opens && asBenzene:
		move.Kind = record.SwapSides
	case opens && !b.mayMirror():
		return errors.New("swap-pieces needs a square board")
	}
	if err := game.Play(move); err != nil {
		return err
	}
	if b.game = game; opens {
		b.openSwap = game.Len()
	}
	return nil
}

// play adds a move of the controller's. The place goes before the cause of an error.
func (s *Server) play(player rules.Player, word, place string) error {
	move, err := s.parseMove(player, word)
	if err == nil {
		err = s.add(move, s.benzene)
	}
	if err != nil {
		return s.refuseMove(word, fmt.Errorf("%s%w", place, err))
	}
	return nil
}

// refuseMove tells a word that is no move on any board from a move that is illegal here, as GTP does.
func (s *Server) refuseMove(word string, cause error) error {
	if moveForm().MatchString(word) || halfCells().MatchString(word) {
		return s.refuse("illegal move", cause)
	}
	return syntaxError(cause)
}

var moveForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:[a-z]\d{1,2}|swap(-pieces|-sides)?|pass|resign|forfeit)$`)
})

// playGame starts a new game with the moves in turn, or changes nothing.
func (c *call) playGame() (string, error) {
	earlier := c.board
	c.newGame(rules.NewPosition(c.size()))
	for i, word := range c.args {
		if err := c.play(c.game.Position().Turn(), word, fmt.Sprintf("move %d: ", i+1)); err != nil {
			c.board = earlier
			return "", err
		}
	}
	return "", nil
}

// setPosition starts a new game from these stones with Black to move, as KataHex does, or changes nothing.
func (c *call) setPosition() (string, error) {
	p := rules.NewPosition(c.size())
	for pair := range slices.Chunk(c.args, 2) {
		player, err := rules.ParsePlayer(pair[0])
		if len(pair) < 2 {
			return "", errors.New("syntax error: each colour needs a cell")
		} else if err != nil {
			return "", syntaxError(err)
		}
		move, err := c.parseMove(player, pair[1])
		if err == nil && move.Kind != record.Stone && move.Kind != record.Pass { // playhex sends a last pass
			return "", fmt.Errorf("syntax error: %s is not a cell", pair[1])
		} else if err == nil {
			p, err = move.After(p)
		}
		if err != nil {
			return "", c.refuseMove(pair[1], err)
		}
	}
	c.newGame(p.WithTurn(rules.Black))
	return "", nil
}

func (c *call) undo() (string, error) {
	if c.game.Rewind(c.game.Len()-1) != nil {
		return "", errors.New("cannot undo")
	} else if c.game.Len() < c.openSwap {
		c.openSwap = 0
	}
	return "", nil
}
