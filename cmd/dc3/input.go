package main

import (
	"errors"
	"os"
	"strings"

	"bitply/cmd/internal/cli"
	"bitply/dc3"
)

// readGame reads the FILE operand, and takes -board from it. With no operand the game is at its start.
func (s *setup) readGame(operands []string) (game *dc3.Game, isBoard bool, err error) {
	log, isBoard, err := s.readLog(operands)
	if err == nil {
		game, err = log.Game()
	}
	return game, isBoard, err
}

// readLog reads a board, a log or a list of moves, as far as -move. The moves that it returns are legal.
func (s *setup) readLog(operands []string) (log dc3.Log, isBoard bool, err error) {
	name, text := "the start", s.board.Start().String()
	if len(operands) > 0 {
		name = operands[0]
		if text, err = cli.ReadText(name); err != nil {
			return log, false, err
		}
	}
	log, form, err := dc3.Read(text, s.turn)
	if err == nil && form == dc3.AsList {
		log.Start = s.startFor(log.Moves[0])
	}
	if err != nil {
		return log, false, cli.InFile(name, err)
	} else if s.IsSet("move") && s.moves > len(log.Moves) {
		return log, false, cli.BadInputf("there is no move %d: %s has %d", s.moves, name, len(log.Moves))
	} else if s.IsSet("move") {
		log.Moves, log.Result = log.Moves[:s.moves], ""
	}
	switch game, err := log.Game(); {
	case err != nil:
		return log, false, cli.InFile(name, err)
	case s.IsSet("board") && log.Start.Board() != s.board:
		return log, false, cli.BadInputf("-board is %v, but %s holds a %v board", s.board, name, log.Start.Board())
	case form == dc3.AsLog && s.IsSet("turn") && game.Position().Turn() != s.turn:
		return log, false, cli.BadInputf("-turn is %v, but in the log %s it is %v's turn", s.turn, name, s.turn.Other())
	}
	s.board = log.Start.Board()
	return log, form == dc3.AsBoard && len(operands) > 0, nil
}

// startFor returns where a list of moves starts.
func (s *setup) startFor(first dc3.Move) dc3.Position {
	if s.IsSet("board") {
		return s.board.StartWith(s.turn)
	}
	return dc3.BoardFor(first, s.turn).StartWith(s.turn)
}

// readLine reads "[FILE] [MOVE...]", and returns the game with those moves added, and its log.
func (s *setup) readLine(operands []string) (game *dc3.Game, log dc3.Log, err error) {
	var file []string
	if len(operands) > 0 {
		_, missing := os.Stat(operands[0])
		if _, err := dc3.ParseMoves(operands[0]); missing == nil || errors.Is(err, dc3.ErrNotList) {
			file, operands = operands[:1], operands[1:]
		}
	}
	if s.IsSet("move") && file == nil {
		return nil, log, cli.BadInputf("-move needs a FILE, whose moves it counts")
	} else if log, _, err = s.readLog(file); err != nil {
		return nil, log, err
	}
	if len(operands) > 0 {
		moves, err := dc3.ParseMoves(strings.Join(operands, " "))
		if errors.Is(err, dc3.ErrNotList) {
			return nil, log, cli.BadInputf("%.20q is not a move, such as 14E; there can be only one FILE", operands[0])
		} else if err != nil {
			return nil, log, cli.BadInputf("among the moves, %v", errors.Unwrap(err))
		} else if file == nil {
			log.Start = s.startFor(moves[0])
		}
		log.Moves, log.Result, s.board = append(log.Moves, moves...), "", log.Start.Board()
	}
	game, err = log.Game()
	return game, log, cli.BadInput(err)
}
