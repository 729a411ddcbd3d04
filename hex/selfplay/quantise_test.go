package selfplay

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/neural"
)

// storedOfOneSize returns positions that can share a batch.
func storedOfOneSize(t *testing.T) []side11.Board {
	boards := storedPositions(t)
	size := boards[0].Size
	return slices.DeleteFunc(slices.Clone(boards), func(b side11.Board) bool { return b.Size != size })
}

func TestGoRunsAWiderNetworkAsTheTrainerDoes(t *testing.T) {
	tr, folder, boards := newTrainer(t, "--start", "teacher.pt"), t.TempDir(), storedOfOneSize(t)
	tr.send("hold", withoutTargets(boards...))
	must(tr.ask("save", folder))
	evaluator := neural.NewEvaluator(must(neural.Load(filepath.Join(folder, "network.bin"))))
	for i := range boards {
		want := numbers(tr.answer(withoutTargets(boards[i])))
		value, logits := evaluate(evaluator, &boards[i])
		var off float64
		for inner, logit := range logits {
			off = max(off, math.Abs(logit-want[1+inner]))
		}
		// Eight bits leave some noise. Logits themselves span about 15.
		if off > 0.3 || math.Abs(value-want[0]) > 0.2 {
			t.Errorf("position %d: log-odds %v against %v, and a logit off by %.3f", i+1, value, want[0], off)
		}
	}
}

func TestQuantisingIsAsFineForSmallActivations(t *testing.T) {
	boards, folder := storedOfOneSize(t), t.TempDir()
	// Both networks compute the same function.
	runPython(t, withoutTargets(boards...), fmt.Sprintf(`
import quantise
for shrink in 1, 32:
    net = network.load(pathlib.Path("weights.pt")).requires_grad_(False)
    for p in net.stem.weight, *(layer.bias for layer in (net.stem, *net.first, *net.second, *net.pools)):
        p /= shrink
    for p in net.policy, net.hidden.weight:
        p *= shrink
    pathlib.Path(%q, str(shrink)).write_bytes(quantise.quantise(net, samples.unpack(shape, rows).planes))`, folder))
	want, wantLogits := evaluate(neural.NewEvaluator(must(neural.Load(filepath.Join(folder, "1")))), &boards[0])
	got, logits := evaluate(neural.NewEvaluator(must(neural.Load(filepath.Join(folder, "32")))), &boards[0])
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.1 }
	if !near(got, want) || !maps.EqualFunc(logits, wantLogits, near) {
		t.Errorf("got %v, %v\nwant %v, %v", got, logits, want, wantLogits)
	}
}

func TestRefittingUndoesShiftsThatCancelOverTheGame(t *testing.T) {
	got := numbers(runPython(t, withoutTargets(storedPositions(t)[0]), `
import quantise
torch.manual_seed(1)
value, hidden, late = torch.nn.Linear(32, 1), torch.rand(256, 32), torch.arange(256) % 2
hidden[:, :8] += late[:, None]
odds = value(hidden)[:, 0] + 0.2 * late - 0.1
weight, bias = quantise.refitted(value, hidden, odds)
print((hidden @ weight[0] + bias - odds).abs().mean().item())`))
	if !(got[0] < 0.03) {
		t.Errorf("shifts of 0.1 were left at %v", got[0])
	}
}
