package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/search"
)

var benchCommand = cli.BenchCommand("dc3", runBench)

func runBench(flags *cli.Flags) error {
	bench := flags.Bench()
	flags.Parse()
	return bench.Run(searchDemand, "plain Go",
		benchCase(dc3.Small, "", 11),
		benchCase(dc3.Small, "", 40),
		benchCase(dc3.Large, "", 16),
		benchCase(dc3.Large, "22E", 15),
		benchCase(dc3.Large, "24E", 15),
	)
}

func benchCase(board dc3.Board, moves string, depth int) cli.BenchCase {
	name := strings.Join(strings.Fields(fmt.Sprintf("%v %s depth %d", board, moves, depth)), " ")
	return cli.BenchCase{Name: name, Run: func(options search.Options) (uint64, time.Duration, error) {
		game := dc3.NewGame(board.Start())
		for word := range strings.FieldsSeq(moves) {
			move, err := dc3.ParseMove(word)
			if err == nil {
				err = game.Play(move)
			}
			if err != nil {
				return 0, 0, err
			}
		}
		e, err := engine.New(engine.Options{Search: options})
		if err != nil {
			return 0, 0, err
		}
		e.Forget() // touches the table's pages before the clock starts
		a := e.Search(context.Background(), game, engine.Limits{Depth: depth})
		return a.Nodes, a.Elapsed, e.Close()
	}}
}
