package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"bitply/hex/rules"
)

// playServed plays a batch of games for each board, with serve.py as the network.
// A batch's planes and answers pass through a file for each shape, and its number, as one byte
// each way, says that they are ready.
func (p *Players) playServed(outer context.Context, folder string) error {
	var shapes []string
	for _, size := range p.Sizes {
		for _, shape := range shapesOf(size) {
			shapes = append(shapes, fmt.Sprint(shape.Columns, "x", shape.Rows))
		}
	}
	if len(shapes) > 256 {
		return errors.New("-batch takes at most 256 boards, an oblong counting twice")
	}
	scratch, err := os.MkdirTemp("", "bitply-batches")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	args := []string{filepath.Join(folder, weightsName), scratch, strconv.Itoa(p.Batch)}
	group, ctx := errgroup.WithContext(outer)
	server, remove, err := script(ctx, p.Python, "serve.py", slices.Concat([]string{"--"}, args, shapes))
	if err != nil {
		return err
	}
	defer remove()
	requests, inErr := server.StdinPipe()
	replies, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return err
	}

	var answered []chan struct{}
	for _, size := range p.Sizes {
		var exchanges []exchange
		for range shapesOf(size) {
			number, done := len(answered), make(chan struct{}, 1)
			answered = append(answered, done)
			exchanges = append(exchanges, exchange{path: filepath.Join(scratch, strconv.Itoa(number)), ask: func() {
				_, _ = requests.Write([]byte{byte(number)}) // if the server is gone, its exit says why
				select {
				case <-done:
				case <-ctx.Done():
				}
			}})
		}
		group.Go(func() error { return p.playBatch(ctx, folder, size, exchanges) })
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

// exchange is the file for one shape. Ask returns once the file holds the answers.
type exchange struct {
	path string
	ask  func()
	file *os.File
}

// playBatch plays until ctx ends.
func (p *Players) playBatch(ctx context.Context, folder string, size rules.Size, exchanges []exchange) (err error) {
	for i := range exchanges {
		if exchanges[i].file, err = os.Create(exchanges[i].path); err != nil {
			return err
		}
		defer exchanges[i].file.Close()
	}
	batch := newBatch(size, p.Batch, p.Effort, newRandom)
	var played gamesFile
	for {
		if played.add(batch.Advance(p.Threads)...); played.positions >= filePositions {
			if err := p.Write(played.take(folder)); err != nil {
				return err
			}
		}
		for i, d := range exchanges {
			if _, err := d.file.WriteAt(batch.Planes, 0); err != nil {
				return err
			}
			if d.ask(); ctx.Err() != nil {
				return nil
			}
			if _, err := d.file.ReadAt(batch.Answers[i], int64(len(batch.Planes))); err != nil {
				return err
			}
		}
	}
}
