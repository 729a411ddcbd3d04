// Dc3 is bitply's Dynamic Connect-3 engine.
package main

import "bitply/cmd/internal/cli"

var commands = []cli.Command{
	playCommand, webCommand, replayCommand, reviewCommand, analyzeCommand, connectCommand, serveCommand,
	solveCommand, perftCommand, reportCommand, cli.BenchCommand("dc3", runBench),
}

func main() {
	cli.Main(cli.Command{
		Name:     "dc3",
		Summary:  "Play, analyse and solve Dynamic Connect-3, on the 5x4 and 7x6 boards.",
		Examples: []string{"dc3 play", "dc3 analyze -board 7x6", "dc3 connect localhost:12345 game37 white"},
		Commands: commands,
	})
}
