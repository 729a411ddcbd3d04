package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitply/hex/internal/gumbel"
	"bitply/hex/internal/neural"
	"bitply/hex/internal/samples"
)

func TestGoRunsAWiderNetworkAsTheTrainerDoes(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
	folder, boards := t.TempDir(), storedPositions(t)
	var typical []samples.Sample
	for _, b := range boards {
		if b.Size == boards[0].Size {
			typical = append(typical, gumbel.Sample(&b))
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "calibration.samples"), samples.Encode(typical), 0o644); err != nil {
		t.Fatal(err)
	}
	train(t, folder, "--start", "teacher.pt", "--window", "1", "--steps", "1")
	evaluator := neural.NewEvaluator(must(neural.Load(filepath.Join(folder, "network.bin"))))
	for i, line := range strings.Split(trainerAnswers(t, "teacher.pt"), "\n")[:len(boards)] {
		if boards[i].Size != boards[0].Size {
			continue
		}
		want := numbers(line)
		value, logits := evaluate(evaluator, &boards[i])
		var off float64
		for inner, logit := range logits {
			off = max(off, math.Abs(logit-want[1+inner]))
		}
		// Eight bits leave some noise. Logits themselves span about 10.
		if off > 0.2 || math.Abs(value-want[0]) > 0.2 {
			t.Errorf("position %d: log-odds %v against %v, and a logit off by %.3f", i+1, value, want[0], off)
		}
	}
}
