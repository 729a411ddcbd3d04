package web

import (
	"context"
	"errors"
	"fmt"

	"bitply/dc3"
	"bitply/dc3/review"
)

const maxFileBytes = 4 << 20

// readLog reads a game that the board can show. A bare board has White to move.
func readLog(text string) (dc3.Log, error) {
	log, _, err := dc3.Read(text, dc3.White)
	if err != nil {
		return log, err
	}
	return log, Check(log)
}

// Check returns why the board cannot show a game, or nil.
func Check(log dc3.Log) error {
	if len(log.Moves) > review.MaxMoves {
		return fmt.Errorf("the game has %d moves, and the board takes at most %d", len(log.Moves), review.MaxMoves)
	}
	_, err := log.Game()
	return err
}

// treeOf returns a game as the page keeps it: a chain of nodes, in the manner of SGF.
func treeOf(log dc3.Log) map[string]any {
	letters, turn := [...]string{dc3.White: "W", dc3.Black: "B"}, log.Start.Turn()
	nodes, shown := []any{}, []string{}
	add := func(properties map[string][]string) {
		nodes = append(nodes, map[string]any{"parent": len(nodes) - 1, "properties": properties})
	}
	add(map[string][]string{"START": {log.Start.Compact()}, "PL": {letters[turn]}, "PW": {log.Players[dc3.White]}, "PB": {log.Players[dc3.Black]}})
	for _, move := range log.Moves {
		add(map[string][]string{letters[turn]: {move.String()}})
		shown, turn = append(shown, move.String()), turn.Other()
	}
	for side, letter := range letters {
		if log.Result == dc3.Resignation(dc3.Color(side)) {
			add(map[string][]string{letter: {"resign"}})
		}
	}
	return map[string]any{"nodes": nodes, "shown": shown}
}

func (b *Board) given(_ context.Context, _ struct{}, send func(any)) error {
	if b.Given == nil {
		return errors.New("dc3 web was started without a game")
	}
	send(treeOf(*b.Given))
	return nil
}

func (b *Board) read(_ context.Context, upload struct{ File []byte }, send func(any)) error {
	if len(upload.File) > maxFileBytes {
		return fmt.Errorf("it is larger than %d MB", maxFileBytes>>20)
	}
	log, err := readLog(b.Decode(upload.File))
	if err == nil {
		send(treeOf(log))
	}
	return err
}
