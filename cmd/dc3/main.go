// Dc3 is bitply's Dynamic Connect-3 engine.
package main

import (
	"flag"

	"bitply/cmd/internal/cli"
)

func main() {
	cli.Main("dc3", cli.Command{
		Summary: "Play, analyse and solve Dynamic Connect-3, on the 5x4 and 7x6 boards.",
		Examples: []string{
			"dc3 play",
			"dc3 analyze -board 7x6",
			"dc3 connect localhost:12345 game37 white",
		},
		Setup: func(*flag.FlagSet) func([]string) error {
			return func([]string) error { return cli.ErrShowHelp }
		},
	}, playCommand, replayCommand, analyzeCommand, connectCommand, serveCommand, solveCommand, perftCommand, reportCommand, benchCommand)
}
