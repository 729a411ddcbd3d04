// Hex is bitply's Hex engine. With no arguments it is the tournament agent.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"golang.org/x/term"

	"bitply/cmd/internal/cli"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/tournament"
)

var started = time.Now()

var commands = []cli.Command{
	playCommand, webCommand, reviewCommand, analyzeCommand, solveCommand, swapMapCommand, bookCommand,
	puzzlesCommand, htpCommand, benchCommand(),
}

func main() {
	cli.Main(cli.Command{
		Name: "hex", Run: runAgent, Kernel: engine.Kernel,
		Commands: commands,
		Summary:  "Answer one tournament request, read from standard input.",
		Details: `The request is the line "tagline", or "move" followed by a state file's path, the move
number and player, the width and height, and the board. The answer is "x y".`,
		Examples: []string{
			"echo tagline | hex",
			`printf 'move\nstate.tmp\n2 2\n3 3\n- - -\n- - 1\n- - -\n' | hex`,
			"hex -time 1s -threads 1 -v < request.txt",
		},
	})
}

func runAgent(flags *cli.Flags) error {
	// The default leaves room under the tournament's 3 s for a slow start and a busy host.
	s := searchFlags(flags, "2.7s", "the `time` for the move, from the program's start; the system may add some milliseconds").withAlgorithm()
	verbose := flags.Bool("v", "show the search's progress on standard error")
	flags.Parse()
	log := io.Discard
	if *verbose {
		log = os.Stderr
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return cli.ErrShowHelp
	} else if note := demand(1).Shrink(&s.options.Search); note != "" {
		fmt.Fprintln(log, note)
	}
	e, err := engine.New(s.options)
	if err != nil {
		return err
	}
	// A spare scheduler slot lets the watchdog run the moment it is due.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	agent := tournament.Agent{Engine: e, Deadline: started.Add(s.time), Playouts: s.playouts, Load: loadState, Save: saveState, Log: log}
	if err = agent.Run(cli.Decoded(os.Stdin), os.Stdout); errors.As(err, new(*record.RequestError)) {
		return cli.BadInput(err)
	}
	return err
}
