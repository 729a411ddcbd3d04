package web

import (
	"cmp"
	"context"
	"time"

	"bitply/hex/puzzle"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// longestTry bounds the proof of a try, since a page may send any position.
const longestTry = 30 * time.Second

func describe(puzzles []puzzle.Puzzle) []map[string]any {
	list := []map[string]any{}
	for _, z := range puzzles {
		p, size := z.Position, z.Position.Size()
		list = append(list, map[string]any{
			"id": z.ID(), "grade": z.Grade, "width": size.Width(), "height": size.Height(), "turn": p.Turn().String(), "answer": size.Name(z.Answer),
			"black": names(size, p.Stones(rules.Black)), "white": names(size, p.Stones(rules.White)), "moves": z.Moves, "missed": z.Missed,
		})
	}
	return list
}

func builtInPuzzles(_ context.Context, _ struct{}, send func(any)) error {
	send(describe(puzzle.BuiltIn()))
	return nil
}

// findPuzzles sends the move that it has come back to, and in the end the game's puzzles.
func (b *Board) findPuzzles(ctx context.Context, q question, send func(any)) error {
	source, err := record.Read(q.Game)
	if err != nil {
		return err
	}
	return b.turns.Do(ctx, func(pause func()) {
		found, _ := puzzle.Find(ctx, b.Engine, source.Game, puzzle.Options{Progress: func(moves int) {
			send(map[string]any{"moves": moves})
			pause()
		}})
		send(map[string]any{"puzzles": describe(found)})
	})
}

type tryRequest struct {
	question
	Move string
}

func (b *Board) try(ctx context.Context, q tryRequest, send func(any)) error {
	source, err := q.unfinished()
	if err != nil {
		return err
	}
	size := source.Position().Size()
	cell, err := size.ParseName(q.Move)
	if err != nil {
		return err
	}
	var r puzzle.Reply
	stopped := b.turns.Do(ctx, func(func()) {
		ctx, cancel := context.WithTimeout(ctx, longestTry)
		defer cancel()
		r, err = puzzle.Try(ctx, b.Engine, source.Position(), cell)
	})
	if err = cmp.Or(stopped, err); err != nil {
		return err
	}
	reply := map[string]any{"wins": r.Wins, "connected": r.Connected, "cells": names(size, r.Cells)}
	if r.Move != rules.NoCell {
		reply["move"] = size.Name(r.Move)
	}
	send(reply)
	return nil
}
