package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sync/errgroup"

	"bitply/hex/internal/selfplay"
)

// runServed plays a batch of games for each board, with serve.py as the network.
// A batch's planes and answers pass through a file, and its number, as one byte
// each way, says that they are ready.
func (p *players) runServed(outer context.Context, folder string) error {
	if len(p.sides) > 256 {
		return errors.New("-batch takes at most 256 boards")
	}
	exchange, err := os.MkdirTemp("", "bitply-batches")
	if err != nil {
		return err
	}
	defer os.RemoveAll(exchange)
	args := []string{filepath.Join(folder, "weights.pt"), exchange, strconv.Itoa(p.batch)}
	for _, side := range p.sides {
		args = append(args, strconv.Itoa(side))
	}
	group, ctx := errgroup.WithContext(outer)
	server, remove, err := script(ctx, p.python, "serve.py", append([]string{"--"}, args...))
	if err != nil {
		return err
	}
	defer remove()
	requests, inErr := server.StdinPipe()
	replies, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return err
	}

	answered := make([]chan struct{}, len(p.sides))
	for i, side := range p.sides {
		answered[i] = make(chan struct{}, 1)
		group.Go(func() error {
			return p.playBatch(ctx, folder, filepath.Join(exchange, strconv.Itoa(i)), side, func() {
				_, _ = requests.Write([]byte{byte(i)}) // if the server is gone, its exit says why
				select {
				case <-answered[i]:
				case <-ctx.Done():
				}
			})
		})
	}
	group.Go(func() error {
		for number := []byte{0}; ; answered[number[0]] <- struct{}{} {
			if _, err := io.ReadFull(replies, number); err != nil {
				return fmt.Errorf("serve.py stopped: %v", server.Wait())
			} else if int(number[0]) >= len(answered) {
				return errors.New("serve.py wrote something other than a batch's number")
			}
		}
	})
	if err := group.Wait(); outer.Err() == nil {
		return err
	}
	return nil
}

// playBatch plays until ctx ends. Ask returns once the file holds the answers.
func (p *players) playBatch(ctx context.Context, folder, path string, side int, ask func()) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	batch := selfplay.NewBatch(side, p.batch, p.simulations, newRandom)
	var samples []selfplay.Sample
	for {
		if samples = append(samples, batch.Advance(p.threads)...); len(samples) >= samplesPerFile {
			if err := writeSamples(folder, side, samples); err != nil {
				return err
			}
			samples = samples[:0]
		}
		if _, err := file.WriteAt(batch.Planes, 0); err != nil {
			return err
		}
		if ask(); ctx.Err() != nil {
			return nil
		}
		if _, err := file.ReadAt(batch.Answers, int64(len(batch.Planes))); err != nil {
			return err
		}
	}
}
