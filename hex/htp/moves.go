package htp

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitply/hex/record"
	"bitply/hex/rules"
)

// HTP's swap-pieces has two meanings. For HexGui and playhex the stone is mirrored and
// becomes White's. For Benzene it stays, and the programs change colours. The next move
// shows which was meant: Black's follows the first, and White's the second.

func isSquare(size rules.Size) bool { return size.Width() == size.Height() }

// gameFor returns the game as it stands if the player moves next.
func (s *Server) gameFor(player rules.Player) *record.Game {
	if s.openSwap == 0 || s.openSwap != s.game.Len() || player == s.game.Position().Turn() || !isSquare(s.size()) {
		return s.game
	}
	swap := record.Ply{Player: rules.White, Kind: record.SwapSides}
	if player == rules.Black {
		swap.Kind = record.SwapPieces
	}
	other := *s.game
	if other.Rewind(s.openSwap-1) != nil || other.Play(swap) != nil {
		return s.game
	}
	return &other
}

func (s *Server) positionFor(player rules.Player) rules.Position {
	return s.gameFor(player).Position().WithTurn(player)
}

// add plays a move, or changes nothing.
func (s *Server) add(move record.Ply) error {
	game := s.game
	if move.Kind == record.Stone || move.Kind == record.Pass {
		game = s.gameFor(move.Player)
	}
	if err := game.Play(move); err != nil {
		return err
	}
	if s.game = game; move.Kind == record.SwapPieces {
		s.openSwap = game.Len()
	}
	return nil
}

// addNamed plays a move of the controller's.
func (s *Server) addNamed(player rules.Player, name string) error {
	if strings.EqualFold(name, "swap") {
		name = "swap-pieces"
	}
	move, err := s.parseMove(player, name)
	switch {
	case err != nil:
		return err
	case move.Kind != record.SwapPieces:
		return s.add(move)
	case s.benzene:
		if err = s.add(record.Ply{Player: player, Kind: record.SwapSides}); err == nil {
			s.openSwap = s.game.Len()
		}
		return err
	case !isSquare(s.size()): // the controller's board would not turn with it
		return errors.New("swap-pieces needs a square board")
	}
	return s.add(move)
}

// refuseMove tells a word that is no move on any board from a move that is illegal here, as GTP does.
func refuseMove(word string, cause error) error {
	if moveForm.MatchString(word) || halfCells.MatchString(word) {
		return standardError{"illegal move", cause}
	}
	return syntaxError(cause)
}

var moveForm = regexp.MustCompile(`^(?i:[a-z]\d{1,2}|swap(-pieces|-sides)?|pass|resign|forfeit)$`)

func (s *Server) play(_ context.Context, args []string) (string, error) {
	player, err := rules.ParsePlayer(args[0])
	if err != nil {
		return "", syntaxError(err)
	}
	if err := s.addNamed(player, args[1]); err != nil {
		return "", refuseMove(args[1], err)
	}
	return "", nil
}

// playGame starts a new game with the moves in turn, or changes nothing.
func (s *Server) playGame(_ context.Context, args []string) (string, error) {
	game, openSwap, clocks := s.game, s.openSwap, s.clocks
	s.newGame(s.size())
	for i, name := range args {
		if err := s.addNamed(s.game.Position().Turn(), name); err != nil {
			s.game, s.openSwap, s.clocks = game, openSwap, clocks
			return "", refuseMove(name, fmt.Errorf("move %d: %w", i+1, err))
		}
	}
	return "", nil
}

// setPosition starts a new game from these stones with Black to move, as KataHex does, or changes nothing.
func (s *Server) setPosition(_ context.Context, args []string) (string, error) {
	if len(args)%2 != 0 {
		return "", errors.New("syntax error: each colour needs a cell")
	}
	p := rules.NewPosition(s.size())
	for pair := range slices.Chunk(args, 2) {
		player, err := rules.ParsePlayer(pair[0])
		if err != nil {
			return "", syntaxError(err)
		}
		move, err := s.parseMove(player, pair[1])
		if err == nil && move.Kind != record.Stone && move.Kind != record.Pass { // playhex sends a last pass
			return "", syntaxError(fmt.Errorf("%s is not a cell", pair[1]))
		} else if err == nil {
			p, err = move.After(p)
		}
		if err != nil {
			return "", refuseMove(pair[1], err)
		}
	}
	s.newGame(s.size())
	s.game = record.NewGame(p.WithTurn(rules.Black))
	return "", nil
}

func (s *Server) undo(context.Context, []string) (string, error) {
	if s.game.Rewind(s.game.Len()-1) != nil {
		return "", errors.New("cannot undo")
	}
	if s.game.Len() < s.openSwap {
		s.openSwap = 0
	}
	return "", nil
}
