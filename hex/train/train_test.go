package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bitply/hex/internal/board"
	"bitply/hex/internal/features"
	"bitply/hex/internal/gumbel"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/planes"
	"bitply/hex/internal/samples"
	"bitply/hex/rules"
)

var (
	python = flag.String("python", "", "a Python with PyTorch, for the tests that run the trainer")
	update = flag.Bool("update", false, "rewrite the answers in testdata from the float weights; needs -python")
)

// storedPositions has a line for each: the board's side, then the moves.
func storedPositions(t *testing.T) (boards []board.Board) {
	text, err := os.ReadFile("testdata/positions.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		side, _ := strconv.Atoi(words[0])
		p := rules.NewPosition(rules.Square(side))
		for _, name := range words[1:] {
			cell, err := p.Size().ParseName(name)
			if err != nil {
				t.Fatal(err)
			}
			p = p.After(cell)
		}
		boards = append(boards, board.New(p))
	}
	return boards
}

func trainerAnswers(t *testing.T, weights string) string {
	args := []string{"train.py", "answer", weights}
	for i, b := range storedPositions(t) {
		args = append(args, filepath.Join(t.TempDir(), fmt.Sprint(i)))
		if err := os.WriteFile(args[len(args)-1], samples.Encode([]samples.Sample{gumbel.Sample(&b)}), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.Command(*python, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func numbers(text string) (all []float64) {
	for word := range strings.FieldsSeq(text) {
		number, _ := strconv.ParseFloat(word, 64)
		all = append(all, number)
	}
	return all
}

// evaluate returns the log-odds, and the moves' logits by their index in the trainer's rows.
func evaluate(e *neural.Evaluator, b *board.Board) (value float64, logits map[int]float64) {
	var in features.Input
	var out neural.Output
	in.Set(b, b.Vulnerable())
	e.Evaluate(&in.Grid, &out)
	logits = map[int]float64{}
	for cell := range b.Empty.AndNot(b.Vulnerable()).Cells() {
		logits[in.Inner(cell)] = float64(out.Logits[in.Place(cell)])
	}
	return float64(out.ValueLogit), logits
}

// With -python the answers come fresh from the trainer and its committed weights.
func TestGoReproducesTheTrainer(t *testing.T) {
	t.Run("small", func(t *testing.T) { reproduce(t, neural.Small(), "weights.pt", "testdata/answers.txt") })
	t.Run("large", func(t *testing.T) { reproduce(t, neural.Large(), "teacher.pt", "testdata/large-answers.txt") })
}

func reproduce(t *testing.T, network *neural.Network, weights, answersFile string) {
	stored, err := os.ReadFile(answersFile)
	if *python != "" {
		stored, err = []byte(trainerAnswers(t, weights)), nil
	}
	if *update {
		err = os.WriteFile(answersFile, stored, 0o644)
	}
	boards, lines := storedPositions(t), strings.Split(strings.TrimSpace(string(stored)), "\n")
	if err != nil || len(lines) != len(boards) {
		t.Fatalf("%d answers for %d positions: %v", len(lines), len(boards), err)
	}
	evaluator := neural.NewEvaluator(network)
	for i, b := range boards {
		want := numbers(lines[i])
		value, logits := evaluate(evaluator, &b)
		var squares float64
		for inner, logit := range logits {
			squares += math.Pow(logit-want[1+inner], 2)
		}
		// Eight bits leave this much noise, and more in the odds of a decided game.
		// Logits themselves span about 10.
		if off := math.Sqrt(squares / float64(len(logits))); off > 0.15 || math.Abs(value-want[0]) > max(0.2, 0.06*math.Abs(want[0])) {
			t.Errorf("position %d: log-odds %v against %v, and logits off by %.3f", i+1, value, want[0], off)
		} else {
			t.Logf("position %d: log-odds %.2f against %v, and logits off by %.3f", i+1, value, want[0], off)
		}
	}
}

func runCommand(t *testing.T, name string, args ...string) error {
	for _, c := range commands {
		if c.name == name {
			flags := flag.NewFlagSet(name, flag.PanicOnError)
			run := c.setup(flags)
			flags.Parse(args)
			return run(t.Context(), flags.Arg(0))
		}
	}
	panic(name)
}

func TestLoopTrainsAndResumes(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
	folder, checksums := t.TempDir(), map[uint32]bool{}
	// The last run has nothing left to do, unless it has forgotten the others.
	for _, steps := range []string{"200", "400", "400"} {
		if err := runCommand(t, "loop", "-python", *python, "-boards", "5", "-simulations", "4", "-trainer", "--blocks 2 --window 9000 --steps "+steps, folder); err != nil {
			t.Fatal(err)
		}
		n, err := neural.Load(filepath.Join(folder, "network.bin"))
		if err != nil {
			t.Fatal(err)
		}
		checksums[n.Checksum] = true
	}
	if len(checksums) != 2 {
		t.Errorf("%d different networks", len(checksums))
	}
}

func TestWideNetworkPlaysInBatchesAndTeachesANarrowOne(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
	wide, narrow := t.TempDir(), t.TempDir()
	const brief = " --blocks 2 --batch 8 --window 9000 --steps 200"
	if err := runCommand(t, "loop", "-python", *python, "-batch", "32", "-boards", "5,6x5", "-simulations", "4", "-trainer", "--channels 40"+brief, wide); err != nil {
		t.Fatal(err)
	}
	if err := runCommand(t, "selfplay", wide); err == nil || !strings.Contains(err.Error(), "-batch") {
		t.Errorf("without -batch, a wide network gave %v", err)
	}
	train(t, append(strings.Fields(brief), narrow, "--samples", samplesFolder(wide))...)
	if _, err := neural.Load(filepath.Join(narrow, "network.bin")); err != nil {
		t.Error(err)
	}
}

func train(t *testing.T, args ...string) {
	if output, err := exec.Command(*python, append([]string{"train.py", "train"}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestGrowingKeepsTheAnswers(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
	folder := t.TempDir()
	train(t, folder, "--start", "weights.pt", "--blocks", "13", "--channels", "40", "--window", "1", "--steps", "1")
	got, want := numbers(trainerAnswers(t, filepath.Join(folder, "weights.pt"))), numbers(trainerAnswers(t, "weights.pt"))
	if len(got) == 0 || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.015 }) {
		t.Errorf("%v\nagainst\n%v", got, want)
	}
}

func TestShardWritesWholeFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a thousand moves")
	}
	folder := t.TempDir()
	if err := runCommand(t, "selfplay", folder); err == nil {
		t.Error("a folder without a loop was accepted")
	}
	network, err := os.ReadFile("../internal/neural/network.bin")
	if err != nil {
		t.Skip("needs the source tree")
	}
	os.Mkdir(samplesFolder(folder), 0o755)
	os.WriteFile(filepath.Join(folder, "network.bin"), network, 0o644)
	if err := (&players{method: hasty, sizes: []rules.Size{rules.Square(5)}}).playFile(folder); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(samplesFolder(folder), "*"))
	data, _ := os.ReadFile(paths[0])
	const header, record = "BITPLYSP\x02\x00\x00\x00\x05\x00\x05\x00", 7*7*planes.Count + 5*5*3 + 6
	if len(paths) != 1 || !strings.HasPrefix(string(data), header) || !strings.HasSuffix(paths[0], fmt.Sprintf("-%d.samples", (len(data)-len(header))/record)) {
		t.Errorf("%q, of %d bytes", paths, len(data))
	}
}

func TestTrainerReadsRepliesAndOwnersAndTurnsThemRound(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
	shape := samples.Shape{Columns: 19, Rows: 14}
	s := samples.Sample{Shape: shape, Planes: make([]byte, shape.PlaneBytes()), Policy: make([]float32, 19*14), Reply: 1 + 260, Owners: make([]int8, 19*14)}
	s.Owners[3] = -1
	path := filepath.Join(t.TempDir(), "two.samples")
	if err := os.WriteFile(path, samples.Encode([]samples.Sample{s, s}), 0o644); err != nil {
		t.Fatal(err)
	}
	got, err := exec.Command(*python, "-B", "-c", `
import pathlib, sys, samples
replies, owners = samples.extras(*samples.read_samples(pathlib.Path(sys.argv[1])), 1)
print(replies.nonzero().tolist(), owners.nonzero().tolist(), owners.sum().item())`, path).CombinedOutput()
	if want := "[[0, 5], [1, 260]] [[0, 262], [1, 3]] -2.0\n"; string(got) != want {
		t.Errorf("%s, want %s: %v", got, want, err)
	}
}

func TestIntegerTrunkHasPyTorchsGradient(t *testing.T) {
	if *python == "" || neural.Kernels[0].Name[:3] != "avx" {
		t.Skip("needs -python, and AVX2")
	}
	path := filepath.Join(t.TempDir(), "played.samples")
	if err := os.WriteFile(path, samples.Encode(playGames(neural.Small(), rules.Square(9), hasty, 64)), 0o644); err != nil {
		t.Fatal(err)
	}
	got, err := exec.Command(*python, "-B", "-c", `
import functools, pathlib, sys, torch, integer, network, samples, train
net, batch = network.load(pathlib.Path("weights.pt"))[0], samples.tensors(*samples.read_samples(pathlib.Path(sys.argv[1])))
rough, exact = (torch.cat([g.flatten() for g in torch.autograd.grad(train.losses(f, [], *batch).sum(), list(net.parameters()))])
                for f in (functools.partial(integer.forward, net), net))
print(((rough - exact).norm() / exact.norm()).item())`, path).CombinedOutput()
	// Rounding moves a few activations across zero, which is most of the difference.
	if off := numbers(string(got)); err != nil || len(off) != 1 || !(off[0] > 0 && off[0] < 0.1) {
		t.Errorf("the gradient is off by %s: %v", got, err)
	}
}
