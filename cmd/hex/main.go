// Hex is bitply's Hex engine. With no arguments it is the tournament agent.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/term"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/tournament"
)

var started = time.Now()

// defaultTime leaves room under the tournament's 3 s for a slow start and a busy host.
const defaultTime = "2.7s"

func main() {
	cli.Main(agentCommand)
}

// engineMemory and threadMemory are what an engine takes beside its table.
const engineMemory, threadMemory = 2 * memory.MB, 2 * memory.MB

func demand(engines int) memory.Demand {
	return memory.Demand{Engines: engines, Fixed: int64(engines) * engineMemory, PerThread: threadMemory}
}

// newEngine makes the only engine of a command, if there is memory for it.
func newEngine(options engine.Options) (*engine.Engine, error) {
	if err := demand(1).Require(options.Search); err != nil {
		return nil, err
	}
	return engine.New(options)
}

func parseSearch(name string) (alphaBeta bool, err error) {
	if alphaBeta = strings.EqualFold(name, "alphabeta"); !alphaBeta && !strings.EqualFold(name, "mcts") {
		return false, errors.New("it must be mcts or alphabeta")
	}
	return alphaBeta, nil
}

func engineFlags(flags *cli.Flags, options *engine.Options, playouts *uint64) {
	cli.Var(flags, &options.AlphaBeta, "search", "mcts", "the search's `name`: mcts or alphabeta", parseSearch)
	bestFirstFlags(flags, options, playouts)
}

// bestFirstFlags is engineFlags for a command that has no use for alpha-beta.
func bestFirstFlags(flags *cli.Flags, options *engine.Options, playouts *uint64) {
	cli.Var(flags, playouts, "playouts", "", "stop a search after `N` playouts; one thread then always gives the same answer", cli.Between[uint64](1, 1_000_000_000))
	flags.Search(&options.Search)
	flags.StringVar(&options.Network, "network", "", "search with the network in this `file` (default: the built-in one)")
}

var agentCommand = cli.Command{
	Name: "hex", Kernel: kernelName,
	Commands: []cli.Command{playCommand, reviewCommand, analyzeCommand, solveCommand, swapMapCommand, htpCommand, benchCommand()},
	Summary:  "Answer one tournament request, read from standard input.",
	Details: `The request is the line "tagline", or "move" followed by a state file's path, the move
number and player, the width and height, and the board. The answer is "x y".`,
	Examples: []string{
		"echo tagline | hex",
		`printf 'move\nstate.tmp\n2 2\n3 3\n- - -\n- - 1\n- - -\n' | hex`,
		"hex -time 1s -threads 1 -v < request.txt",
	},
	Run: runAgent,
}

func runAgent(flags *cli.Flags) error {
	var options engine.Options
	var limit time.Duration
	var playouts uint64
	engineFlags(flags, &options, &playouts)
	cli.Var(flags, &limit, "time", defaultTime, "the `time` within which the whole process ends", cli.PositiveDuration)
	verbose := flags.Bool("v", "show the search's progress on standard error")
	flags.Parse()
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return cli.ErrShowHelp
	}
	if note := demand(1).Shrink(&options.Search); note != "" && *verbose {
		fmt.Fprintln(os.Stderr, note)
	}
	e, err := engine.New(options)
	if err != nil {
		return err
	}
	// A spare scheduler slot lets the watchdog run the moment it is due.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	agent := tournament.Agent{Engine: e, Deadline: started.Add(limit), Playouts: playouts, Load: loadState, Save: saveState, Log: io.Discard}
	if *verbose {
		agent.Log = os.Stderr
	}
	err = agent.Run(cli.Decoded(os.Stdin), os.Stdout)
	if bad := new(record.RequestError); errors.As(err, &bad) {
		return cli.BadInput(err)
	}
	return err
}
