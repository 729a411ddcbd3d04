// Train trains the Hex networks, and measures them; see docs/dev/training.md.
package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"bitply/cmd/internal/atomicfile"
	"bitply/cmd/internal/cli"
	"bitply/hex/engine"
	"bitply/hex/rules"
	"bitply/hex/selfplay"
)

var commands = []cli.Command{
	command("loop", "FOLDER", "Play and train until interrupted. Run it again to go on.", "-start hex/selfplay/run ~/run", runLoop),
	command("selfplay", "FOLDER", "Only play, as a shard of a loop whose folder is shared.", "~/run", runSelfPlay),
	command("losses", "NETWORKS", "Print each network's held-out losses, beside the first's. List them as PATH is.", "a.bin:b.bin", runLosses),
	command("label", "FILE", "Play held-out games by deep searches. Run it again to go on.", "-games 300 heldout.games", runLabel),
	command("gate", "[NETWORK]", "Play a network against the built-in one, or another.", "~/run/network.bin", runGate),
	command("tune", "FILE", "Tune the search by SPSA, with FILE as the checkpoint. Run it again to go on.", "~/tune.json", runTune),
	command("player", "[NETWORK]", "Speak HTP, as the players of gate and tune do.", "-playouts 150", runPlayer),
	command("measure", "FILE", "Compare the engine with a stronger one's analysis of some positions.", "-board 13 choices.tsv", runMeasure),
	command("calibrate", "[NETWORK]", "Tell how often self-play wins with each chance.", "-games 200", runCalibrate),
	command("exam", "NETWORKS", "Score networks against the solver on 7x7. List them as PATH is.", "~/run/network.bin", runExam),
}

func command(name, operands, summary, example string, run func(*cli.Flags) error) cli.Command {
	return cli.Command{Name: name, Operands: operands, Summary: summary, Examples: []string{"train " + name + " " + example}, Run: run}
}

func main() {
	cli.Main(cli.Command{
		Name: "train", Summary: "Train the Hex networks, and measure them.", Details: "Without a NETWORK, a command takes the built-in one.",
		Examples: commands[0].Examples, Commands: commands, Kernel: engine.Kernel,
	})
}

// operand parses the flags, and returns the one operand or "".
func operand(flags *cli.Flags) string { return strings.Join(flags.Parse(), "") }

var count, positiveCount = cli.Between(0, math.MaxInt32), cli.Between(1, math.MaxInt32)

func positive(text string) (float64, error) {
	if x, err := strconv.ParseFloat(text, 64); err == nil && x > 0 && x < math.MaxFloat32 {
		return x, nil
	}
	return 0, errors.New("it must be a number above 0")
}

// leastSide is where fill-in stops deciding most games in the opening.
const leastSide = 5

func parseBoards(list string) (sizes []rules.Size, err error) {
	for word := range strings.SplitSeq(list, ",") {
		size, err := rules.ParseSize(word)
		if err != nil {
			return nil, err
		} else if min(size.Width(), size.Height()) < leastSide {
			return nil, fmt.Errorf("%v is too small to learn from: a side needs %d cells", size, leastSide)
		}
		sizes = append(sizes, size)
	}
	return sizes, nil
}

func declareEffort(flags *cli.Flags, p *selfplay.Players, visits, expansions string) {
	p.Write = atomicfile.WriteFile
	flags.Threads(&p.Threads, "`N` threads; with -batch, they make the games' starts for each board")
	cli.Var(flags, &p.Visits, "visits", visits, "`N` for each move, counting those of earlier searches", cli.Between(1, 100_000))
	cli.Var(flags, &p.Expansions, "expansions", expansions, "the solver's `N` for each of a game's last positions", count)
}

func declarePlayers(flags *cli.Flags, p *selfplay.Players) {
	declareEffort(flags, p, "800", "60")
	cli.Var(flags, &p.Sizes, "boards", "13,11,13,11,13,11,13,11,13,11,13,11,13,13,13,9,14,15,17,19", "a `list` such as 7,13,13,9x7, whose entries get equal time", parseBoards)
	cli.Var(flags, &p.Batch, "batch", "", "have a GPU play `N` games at once for each of -boards", count)
	flags.StringVar(&p.Python, "python", "python3", "a `Python` that has PyTorch and NumPy")
}

func runLoop(flags *cli.Flags) error {
	l := selfplay.Loop{Match: gateMatch}
	declarePlayers(flags, &l.Players)
	flags.StringVar(&l.Start, "start", "", "a new folder starts from this `file` of weights, or from this run's folder (default: random weights)")
	flags.StringVar(&l.Blend, "blend", "", "a new folder starts halfway from those to this `file` of weights, an earlier one of the same run")
	flags.StringVar(&l.Games, "games", "", "play nothing, and learn from the games of this run's `folder`")
	cli.Var(flags, &l.Blocks, "blocks", "", "grow a new folder's network to this `depth`", count)
	cli.Var(flags, &l.Channels, "channels", "", "likewise its `width`; multiples of 16 up to 96 can play without -batch", count)
	cli.Var(flags, &l.Window, "window", "1500000", "the most `positions` that are drawn from", positiveCount)
	cli.Var(flags, &l.WarmUp, "warm-up", "150000", "`positions` to play before the first step, so that a new folder's few games are not learnt by heart", count)
	cli.Var(flags, &l.Reuse, "reuse", "4", "draw `N` samples for each position played; most are of moves that were only searched", positive)
	cli.Var(flags, &l.Rate, "rate", "0.0001", "the learning `rate`", positive)
	cli.Var(flags, &l.Steps, "steps", "", "stop at this `step` of the run (default: never)", count)
	cli.Var(flags, &l.Duration, "for", "", "stop after this `time`, lowering the rate to 0 over the last third (default: never)", cli.Duration)
	cli.Var(flags, &l.BetweenGates, "gate", "4h", "the run's `time` between gates, or 0 for none", cli.Duration)
	folder := operand(flags)
	return l.Run(cli.Interruptible(), folder)
}

func runSelfPlay(flags *cli.Flags) error {
	var p selfplay.Players
	declarePlayers(flags, &p)
	folder := operand(flags)
	return p.Shard(cli.Interruptible(), folder)
}

func runLosses(flags *cli.Flags) error {
	return selfplay.CompareLosses(os.Stdout, filepath.SplitList(operand(flags)))
}

func runLabel(flags *cli.Flags) error {
	var p selfplay.Players
	declareEffort(flags, &p, "600", "1000")
	network := flags.String("network", "", "the network's `file` (default: the built-in one)")
	games := cli.Flag(flags, "games", "240", "`N` games, counting those in the file", count)
	file := operand(flags)
	return p.Label(cli.Interruptible(), file, *network, *games)
}
