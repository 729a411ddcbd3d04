package selfplay

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
)

// trainer is a running train.py. It obeys lines on its standard input, and its errors go
// to standard error.
//
//	learn COLUMNS ROWS COUNT   and that many samples: add their gradient
//	step RATE                  descend along the gradient so far
//	losses                     print the mean losses of the policy and the value since the last time, and cpuSeconds
//	hold COLUMNS ROWS COUNT    and that many samples: keep them for one of the next two
//	save FOLDER                write weights.pt, and network.bin to suit the samples, and print a line
//	store FOLDER               write weights.pt alone, which is quick, and print a line
//	answer                     print each sample's log-odds and logits
type trainer struct {
	GPU        bool
	cpuSeconds float64 // that it has used
	process    *exec.Cmd
	remove     func()
	in         io.WriteCloser
	out        *bufio.Reader
}

func startTrainer(ctx context.Context, python string, args ...string) (t *trainer, err error) {
	t = new(trainer)
	if t.process, t.remove, err = script(ctx, python, "train.py", args); err != nil {
		return nil, err
	}
	t.in, _ = t.process.StdinPipe() // these fail only when the files run out, and then so does Start
	out, _ := t.process.StdoutPipe()
	if t.out, err = bufio.NewReader(out), t.process.Start(); err != nil {
		t.remove()
		return nil, err
	}
	device, err := t.reply()
	if t.GPU = device == "cuda"; err != nil {
		t.close()
	}
	return t, err
}

func (t *trainer) close() {
	t.in.Close()
	_ = t.process.Wait() // a failure has been told by then
	t.remove()
}

// send leaves a failure to the next reply.
func (t *trainer) send(command string, b sampleBatch) {
	fmt.Fprintln(t.in, command, b.Columns, b.Rows, len(b.samples)/b.SampleBytes())
	_, _ = t.in.Write(b.samples)
}

func (t *trainer) reply() (string, error) {
	line, err := t.out.ReadString('\n')
	if err != nil {
		return "", fmt.Errorf("the trainer failed: %v", t.process.Wait())
	}
	return strings.TrimSpace(line), nil
}

func (t *trainer) ask(words ...any) (string, error) {
	fmt.Fprintln(t.in, words...)
	return t.reply()
}

// sampleBatch is samples of one shape, end to end.
type sampleBatch struct {
	gridShape
	samples []byte
}

// batches returns the samples in a batch, and the batches in a step. A processor's are
// small enough for its cache, and let one step see several boards.
func (t *trainer) batches() (samples, inStep int) {
	if t.GPU {
		return 1024, 2
	}
	return 32, 12
}

// learn takes so many steps, and returns their mean losses.
func (t *trainer) learn(w *window, steps int, rate func() float64) (l losses, err error) {
	samples, inStep := t.batches()
	makers := 1
	if t.GPU {
		makers = runtime.GOMAXPROCS(0) // it learns faster than one thread makes samples
	}
	made := make(chan sampleBatch)
	for first := range makers {
		go func() {
			for i := first; i < steps*inStep; i += makers {
				made <- w.draw(w.shape(), samples)
			}
		}()
	}
	for range steps {
		for range inStep {
			t.send("learn", <-made)
		}
		fmt.Fprintln(t.in, "step", rate())
	}
	reply, err := t.ask("losses")
	if err == nil {
		_, err = fmt.Sscan(reply, &l.Policy, &l.Value, &t.cpuSeconds)
	}
	return l, err
}

// save fits the 8-bit network to the commonest shape, and leaves room for the others.
func (t *trainer) save(w *window, folder string) error {
	samples := 256
	for _, shape := range w.shapes() {
		t.send("hold", w.draw(shape, samples))
		samples = 48
	}
	_, err := t.ask("save", folder)
	return err
}
