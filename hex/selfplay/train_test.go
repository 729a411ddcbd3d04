package selfplay

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

var (
	python = flag.String("python", "", "a Python with PyTorch, for the tests that run the trainer")
	update = flag.Bool("update", false, "rewrite the answers in testdata from the float weights; needs -python")
)

// storedPositions has a line for each: the board's side, then the moves.
func storedPositions(t *testing.T) (boards []side11.Board) {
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
		boards = append(boards, side11.New(p))
	}
	return boards
}

func needPython(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
}

func newTrainer(t *testing.T, args ...string) *trainer {
	needPython(t)
	tr := must(startTrainer(t.Context(), *python, args...))
	t.Cleanup(tr.close)
	return tr
}

// withoutTargets returns a sample of each board, all of which have one shape.
func withoutTargets(boards ...side11.Board) (b sampleBatch) {
	for _, position := range boards {
		var in side11.Input
		in.Set(&position, position.Vulnerable())
		b.gridShape = gridShape{Columns: in.Columns, Rows: in.Rows}
		b.samples = append(must(binary.Append(b.samples, binary.LittleEndian, in.Used())), make([]byte, b.SampleBytes()-b.PlaneBytes())...)
	}
	return b
}

func (tr *trainer) answer(b sampleBatch) string {
	tr.send("hold", b)
	return must(tr.ask("answer"))
}

func trainerAnswers(t *testing.T, args ...string) (lines string) {
	tr := newTrainer(t, args...)
	for _, b := range storedPositions(t) {
		lines += tr.answer(withoutTargets(b)) + "\n"
	}
	return lines
}

func numbers(text string) (all []float64) {
	for word := range strings.FieldsSeq(text) {
		number, _ := strconv.ParseFloat(word, 64)
		all = append(all, number)
	}
	return all
}

// evaluate returns the log-odds, and the moves' logits by their index in the trainer's rows.
func evaluate(e *neural.Evaluator, b *side11.Board) (value float64, logits map[int]float64) {
	var in side11.Input
	var out neural.Output
	in.Set(b, b.Vulnerable())
	e.Evaluate(&in.Grid, &out)
	logits = map[int]float64{}
	for cell := range b.Empty.AndNot(b.Vulnerable()).Cells() {
		place := in.Place(cell)
		logits[(place/(in.Columns+2)-1)*in.Columns+place%(in.Columns+2)-1] = float64(out.Logits[place])
	}
	return float64(out.ValueLogit), logits
}

// With -python the answers come fresh from the trainer and its committed weights.
func TestGoReproducesTheTrainer(t *testing.T) {
	t.Run("small", func(t *testing.T) { reproduce(t, neural.Small(), "weights.pt", "testdata/answers.txt", 0.15, 0.2) })
	t.Run("large", func(t *testing.T) { reproduce(t, neural.Large(), "teacher.pt", "testdata/large-answers.txt", 0.3, 0.4) })
}

func reproduce(t *testing.T, network *neural.Network, weights, answersFile string, logitNoise, oddsNoise float64) {
	stored, err := os.ReadFile(answersFile)
	if *python != "" {
		stored, err = []byte(trainerAnswers(t, "--start", weights)), nil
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
		// Logits themselves span about 10 in the small network, and 15 in the large.
		if off := math.Sqrt(squares / float64(len(logits))); off > logitNoise || math.Abs(value-want[0]) > max(oddsNoise, 0.06*math.Abs(want[0])) {
			t.Errorf("position %d: log-odds %v against %v, and logits off by %.3f", i+1, value, want[0], off)
		} else {
			t.Logf("position %d: log-odds %.2f against %v, and logits off by %.3f", i+1, value, want[0], off)
		}
	}
}

func TestGrowingKeepsTheAnswers(t *testing.T) {
	got, want := numbers(trainerAnswers(t, "--start", "weights.pt", "--blocks", "13", "--channels", "40")), numbers(trainerAnswers(t, "--start", "weights.pt"))
	if len(got) == 0 || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.015 }) {
		t.Errorf("%v\nagainst\n%v", got, want)
	}
}

// runPython gives a script the modules of the trainer, and the samples as rows.
func runPython(t *testing.T, b sampleBatch, script string) string {
	needPython(t)
	cmd := exec.Command(*python, "-B", "-c", fmt.Sprintf(`
import pathlib, torch, integer, learner, network, samples, train
torch.set_num_threads(1)
shape = %d, %d
rows = train.read_rows(shape, %d)`, b.Columns, b.Rows, len(b.samples)/b.SampleBytes())+script)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(b.samples), t.Output()
	return string(must(cmd.Output()))
}

func TestTrainerReadsTheTargetsAndRotatesThem(t *testing.T) {
	// White moves, so columns and rows change places.
	move := rules.CellAt(13, 13)
	g := game{Size: must(rules.NewSize(14, 19)), Moves: []rules.Cell{rules.CellAt(7, 7), move}, Turns: []turn{
		{}, {Weight: 1, Value: 1, Exact: true, Tried: []triedMove{{Move: move, Share: 1}}}, {Value: -1, Exact: true},
	}}
	w := newWindow("", 9)
	w.add(g.All(0))
	got := runPython(t, w.draw(w.shape(), 2), `
s = samples.unpack(shape, rows, 1)
print(s.value.tolist(), s.closed.nonzero().tolist(), s.policy.nonzero().tolist(), s.policy.sum().item())`)
	// The stone closes a cell, and two corners are vulnerable.
	if want := "[1.0, 1.0] [[0, 18], [0, 125], [0, 247], [1, 18], [1, 140], [1, 247]] [[0, 5], [1, 260]] 2.0\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// playedPositions are the same in every run.
func playedPositions(side, games int) (positions []example) {
	player := newPlayer(rules.Square(side), neural.NewEvaluator(neural.Small()), rand.New(rand.NewPCG(1, 2)), hasty)
	for range games {
		positions = append(positions, player.Play(player.Start()).All(0)...)
	}
	return positions
}

func playedWindow(side, games int) *window {
	w := newWindow("", 1e6)
	w.add(playedPositions(side, games))
	return w
}

// batchOf returns the samples of some positions, all of which have one shape.
func batchOf(positions []example) (b sampleBatch) {
	for _, p := range positions {
		if s, found := p.Sample(make([]byte, p.SampleBytes())); found {
			b = sampleBatch{s.gridShape, append(b.samples, s.Bytes...)}
		}
	}
	return b
}

// spreadForTrunk returns positions from all through some games, if the integer trunk can run.
func spreadForTrunk(t *testing.T, side, games int) sampleBatch {
	if neural.Kernels[0].Name[:3] != "avx" {
		t.Skip("needs AVX2")
	}
	t.Setenv("CUDA_VISIBLE_DEVICES", "") // a GPU would be used instead
	played, spread := playedPositions(side, games), make([]example, 64)
	for i := range spread {
		spread[i] = played[i*len(played)/len(spread)]
	}
	return batchOf(spread)
}

func TestIntegerTrunkHasPyTorchsGradient(t *testing.T) {
	// The widths take every path of the kernel, and the step must not leave stale weights.
	// The batch and the new weights are fixed, since rounding's error varies widely with them.
	got := runPython(t, spreadForTrunk(t, 9, 20), `
torch.manual_seed(1)
for target, channels in (integer.TARGET, 48), (integer.TARGET, 80), ("-mavx2 -mfma", 32):
    integer.TARGET = target
    l = learner.Learner(network.grown(network.load(pathlib.Path("weights.pt")), 10, channels))
    l.add(shape, rows)
    l.step(0.005)
    both = []
    for forward in l.trunk, l.net:
        l.differentiate(forward, shape, rows)
        both.append(torch.cat([g.flatten() for g in l.gradients]))
        torch._foreach_zero_(l.gradients)
    rough, exact = both
    print(((rough - exact).norm() / exact.norm()).item(), (rough @ exact / (exact @ exact)).item())`)
	// Rounding moves a few activations across zero, which is most of the difference.
	figures := numbers(got)
	for i := range 3 {
		if off, length := figures[2*i], figures[2*i+1]; !(off > 0 && off < 0.1 && math.Abs(length-1) < 0.05) {
			t.Errorf("gradient %d is off by %.3f, and %.3f times as long", i+1, off, length)
		}
	}
}

// Training undoes the trunk's errors, and so gives the true network the opposite ones.
func TestIntegerTrunkHasTheLargeNetworksValues(t *testing.T) {
	got := numbers(runPython(t, spreadForTrunk(t, 13, 5), `
l = learner.Learner(network.load(pathlib.Path("teacher.pt")))
planes = samples.unpack(shape, rows).planes
errors = l.trunk(planes)[1] - l.net(planes)[1]
print(errors.square().mean().sqrt().item())`))
	if !(got[0] < 0.04) {
		t.Errorf("the log-odds are off by %.3f, as a root mean square", got[0])
	}
}

func TestTheAverageSpansMoreStepsAtALowRate(t *testing.T) {
	got := numbers(runPython(t, withoutTargets(storedPositions(t)[0]), `
for rate in 0.01, 0.002, 0.0001:
    l = learner.Learner(network.Network(2, 16), rate)
    l.average.value.bias.data.zero_()
    l.net.value.bias.data.fill_(1)
    l.step(0)
    print(round(1 / l.average.value.bias.item()))`))
	if want := []float64{600, 600, 2500}; !slices.Equal(got, want) {
		t.Errorf("it spans %v steps, want %v", got, want)
	}
}

func TestShampooLearnsFromQuietInputsToo(t *testing.T) {
	// A noisy linear map, whose mixed inputs differ in size a hundredfold. Without refresh,
	// the steps follow the plain gradient.
	got := runPython(t, withoutTargets(storedPositions(t)[0]), `
import shampoo
torch.manual_seed(1)
mix = torch.logspace(0, -2, 32)[:, None] * torch.linalg.qr(torch.randn(32, 32))[0]
truth = torch.randn(8, 32) / 6
for refreshes in True, False:
    weights = torch.zeros(8, 32)
    optimiser = shampoo.Shampoo([weights])
    for step in range(600):
        x = torch.randn(64, 32) @ mix
        weights.grad = (x @ (weights - truth).T + 0.01 * torch.randn(64, 8)).T @ x
        optimiser.step(torch.tensor(0.05 * (1 - step / 600)))
        if refreshes:
            optimiser.refresh()
    print(((weights - truth).norm() / truth.norm()).item())`)
	if off := numbers(got); !(off[0] < 0.06 && off[1] > 2*off[0]) {
		t.Errorf("the weights are off by %v", off)
	}
}
