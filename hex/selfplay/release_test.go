package selfplay

import (
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bitply/hex/internal/core/side11"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// The board's side, and the step between the samples in answers.txt.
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

// storedSample is the start of a sample, as a file holds it.
type storedSample struct {
	Planes [releasedSide + 2][releasedSide + 2][16]uint8
	Policy [releasedSide * releasedSide]uint16
	Value  float32
}

func (r releasedRun) decoded() []storedSample {
	samples, data := make([]storedSample, r.count), must(os.ReadFile(r.samples))[16:]
	for i, stored := range slices.Collect(slices.Chunk(data, len(data)/r.count)) {
		must(binary.Decode(stored, binary.LittleEndian, &samples[i]))
	}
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
			b := side11.Unfilled(p)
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

// batch returns every sample, as training gets it.
func (r releasedRun) batch() sampleBatch {
	return batchOf(must(readExamples(must(os.ReadFile(r.samples)), calibration{}, 0)))
}

func TestReleasedWeightsAndSamplesOpen(t *testing.T) {
	needPython(t)
	eachReleasedRun(t, func(t *testing.T, r releasedRun) {
		near := func(got, want []float64, within float64) bool {
			return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= within })
		}
		answers := slices.Collect(slices.Chunk(numbers(newTrainer(t, "--start", filepath.Join(r.folder, "weights.pt")).answer(r.batch())), 1+releasedSide*releasedSide))
		targets := slices.Collect(strings.Lines(runPython(t, r.batch(), `
s = samples.unpack(shape, rows)
for row in torch.cat([2 * s.value[:, None] - 1, s.policy], 1).tolist(): print(*row)`)))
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
			if i%releasedStep == 0 && !near(answers[i], r.answers[i/releasedStep], 0.015) {
				t.Fatalf("sample %d gets %v, want %v", i, answers[i], r.answers[i/releasedStep])
			}
		}

		before := checksum(r.folder)
		if c := runLoop(t, r.folder, Loop{Games: r.folder, Steps: 1}); c.Steps == 0 || checksum(r.folder) == before {
			t.Errorf("training did not go on: %v", c.progress)
		}
	})
}
