package main

import (
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bitply/hex/internal/board"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// As .release/record.sh has them: the board's side, and the step between the samples in answers.txt.
const releasedSide, releasedStep = 5, 50

// releasedRun is a scratch copy of the training folder that a release wrote.
type releasedRun struct {
	folder, samples string
	count           int         // of samples
	answers         [][]float64 // the release's own, from its float weights: log-odds, then logits
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eachReleasedRun(t *testing.T, test func(*testing.T, releasedRun)) {
	files, _ := filepath.Glob("testdata/releases/*/*.samples.gz")
	if len(files) == 0 {
		t.Fatal("no release is recorded")
	}
	for _, packed := range files {
		t.Run(filepath.Base(filepath.Dir(packed)), func(t *testing.T) {
			r, name := releasedRun{folder: t.TempDir()}, strings.TrimSuffix(filepath.Base(packed), ".gz")
			r.samples = filepath.Join(r.folder, "samples", name)
			must(fmt.Sscanf(name[strings.LastIndex(name, "-"):], "-%d", &r.count))
			file := must(os.Open(packed))
			defer file.Close()
			data := must(io.ReadAll(must(gzip.NewReader(file))))
			for _, err := range []error{os.CopyFS(r.folder, os.DirFS(filepath.Dir(packed))), os.Mkdir(filepath.Dir(r.samples), 0o755), os.WriteFile(r.samples, data, 0o644)} {
				if err != nil {
					t.Fatal(err)
				}
			}
			for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(r.folder, "answers.txt"))))) {
				r.answers = append(r.answers, numbers(line))
			}
			if len(r.answers) != (r.count+releasedStep-1)/releasedStep {
				t.Fatalf("%d answers for %d samples", len(r.answers), r.count)
			}
			test(t, r)
		})
	}
}

// version1Sample is a sample as docs/formats.md gives it.
type version1Sample struct {
	Planes [releasedSide + 2][releasedSide + 2][16]uint8
	Policy [releasedSide * releasedSide]uint16
	Value  float32
}

func (r releasedRun) decoded() []version1Sample {
	samples := make([]version1Sample, r.count)
	must(binary.Decode(must(os.ReadFile(r.samples))[16:], binary.LittleEndian, samples))
	return samples
}

func TestReleasedNetworkGivesItsAnswers(t *testing.T) {
	eachReleasedRun(t, func(t *testing.T, r releasedRun) {
		evaluator, samples := neural.NewEvaluator(must(neural.Load(filepath.Join(r.folder, "network.bin")))), r.decoded()
		for i, want := range r.answers {
			p := rules.NewPosition(rules.Square(releasedSide))
			for cell := range p.Empty().All() {
				x, y := cell.XY()
				if player := slices.Index(samples[i*releasedStep].Planes[y+1][x+1][:2], 127); player >= 0 {
					p = p.With(rules.Player(player), cell)
				}
			}
			b := board.Unfilled(p)
			value, logits := evaluate(evaluator, &b)
			off := math.Abs(value - want[0])
			for inner, logit := range logits {
				off = max(off, math.Abs(logit-want[1+inner]))
			}
			// Eight bits leave some noise. The answers themselves span over 1.
			if off > 0.05 {
				t.Errorf("the answers are off by %.3f on\n%v", off, p)
			}
		}
	})
}

func TestReleasedWeightsAndSamplesOpen(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
	eachReleasedRun(t, func(t *testing.T, r releasedRun) {
		lines := func(args ...string) []string {
			cmd := exec.Command(*python, args...)
			cmd.Stderr = t.Output()
			return strings.Split(strings.TrimSpace(string(must(cmd.Output()))), "\n")
		}
		near := func(got, want []float64, within float64) bool {
			return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= within })
		}

		answers := lines("train.py", "answer", filepath.Join(r.folder, "weights.pt"), r.samples)
		targets := lines("-c", `
import pathlib, sys, samples
_, policies, values = samples.tensors(*samples.read_samples(pathlib.Path(sys.argv[1])))
for policy, value in zip(policies.tolist(), values.tolist()): print(value, *policy)`, r.samples)
		if len(answers) != r.count || len(targets) != r.count {
			t.Fatalf("%d answers and %d targets for %d samples", len(answers), len(targets), r.count)
		}
		for i, s := range r.decoded() {
			want := []float64{float64(s.Value)}
			for _, share := range s.Policy {
				want = append(want, float64(share)/math.MaxUint16)
			}
			if !near(numbers(targets[i]), want, 1e-6) {
				t.Fatalf("sample %d has the targets %s, want %v", i, targets[i], want)
			}
			if i%releasedStep == 0 && !near(numbers(answers[i]), r.answers[i/releasedStep], 0.015) {
				t.Fatalf("sample %d gets %s, want %v", i, answers[i], r.answers[i/releasedStep])
			}
		}

		// The folder stopped at step 200, so one more round ends it.
		log := lines("train.py", "train", r.folder, "--batch", "4", "--window", "2000", "--steps", "400")
		if want := fmt.Sprintf("step 400, %d positions", r.count); len(log) != 1 || !strings.Contains(log[0], want) {
			t.Errorf("training went on with %q, want %q", log, want)
		}
	})
}
