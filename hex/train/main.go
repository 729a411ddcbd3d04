// Train runs the loop that trains the Hex network; see docs/training.md.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"bitply/hex/internal/neural"
)

// A command declares its flags, and returns what to run on its one operand.
type command struct {
	name, operand, summary string
	setup                  func(*flag.FlagSet) func(ctx context.Context, operand string) error
}

var commands = []command{
	{"loop", "FOLDER", "play and train until interrupted; run it again to go on", setupLoop},
	{"selfplay", "FOLDER", "only play: a shard of a loop whose folder is shared", setupSelfPlay},
	{"losses", "NETWORKS", "print each network's losses on the held-out games, beside the first's; list them as PATH is", setupLosses},
	{"label", "FILE", "play held-out games by deep searches; run it again to go on", setupLabel},
	{"gate", "NETWORK", "play a network against the built-in one, or another", setupGate},
	{"tune", "FILE", "tune the search by SPSA, with FILE as the checkpoint; run it again to go on", setupTune},
	{"player", "NETWORK", `speak HTP, as gate and tune have their players do; "" is the built-in network`, setupPlayer},
	{"measure", "FILE", "compare the engine with a stronger one's analysis of some positions", setupMeasure},
	{"calibrate", "NETWORK", `tell how often self-play wins with each chance; "" is the built-in network`, setupCalibrate},
	{"exam", "NETWORK", "score a network against the solver on 7x7", setupExam},
}

func main() {
	for _, c := range commands {
		if len(os.Args) > 1 && os.Args[1] == c.name {
			c.run(os.Args[2:])
			return
		}
	}
	for _, c := range commands {
		fmt.Fprintf(os.Stderr, "train %s [flags] %s\n    %s\n", c.name, c.operand, c.summary)
	}
	os.Exit(2)
}

func (c command) run(args []string) {
	flags := flag.NewFlagSet("train "+c.name, flag.ExitOnError)
	run := c.setup(flags)
	if _ = flags.Parse(args); flags.NArg() != 1 {
		fmt.Fprintf(os.Stderr, "%s needs one %s, after its flags\n", flags.Name(), c.operand)
		os.Exit(2)
	}
	if _, err := neural.Chosen(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", flags.Name(), err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx, flags.Arg(0)); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", flags.Name(), err)
		os.Exit(1)
	}
}

// decodeInto returns a flag's function that sets some fields of a struct from JSON.
func decodeInto(fields any) func(string) error {
	return func(text string) error {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		return decoder.Decode(fields)
	}
}
