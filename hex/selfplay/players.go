package selfplay

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

func samplesFolder(folder string) string { return filepath.Join(folder, "samples") }

// Players holds the settings of self-play.
type Players struct {
	Effort
	// Sizes lists the boards, whose entries get equal time.
	Sizes   []rules.Size
	Threads int
	// Batch, if not 0, has a GPU play so many games at once for each of Sizes.
	Batch int
	// Python names one that has PyTorch and NumPy.
	Python string
	// Write replaces a file whole.
	Write func(path string, data []byte) error

	cores *semaphore.Weighted // one for each thread; a game holds one
}

func (p *Players) prepare() error {
	p.cores = semaphore.NewWeighted(int64(p.Threads))
	_, err := neural.Chosen()
	return err
}

// Shard adds games to the folder of a [Loop] until ctx ends.
func (p *Players) Shard(ctx context.Context, folder string) error {
	if _, err := os.Stat(samplesFolder(folder)); err != nil {
		return fmt.Errorf("%s is not the folder of a loop: %w", folder, err)
	} else if err := p.prepare(); err != nil {
		return err
	}
	return p.play(ctx, folder)
}

// play adds games to the folder until ctx ends.
func (p *Players) play(ctx context.Context, folder string) error {
	if p.Batch > 0 {
		return p.playServed(ctx, folder)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range p.Threads {
		group.Go(func() (err error) {
			for i := rand.IntN(len(p.Sizes)); err == nil && ctx.Err() == nil; i++ {
				err = p.playFile(ctx, folder, p.Sizes[i%len(p.Sizes)])
			}
			return err
		})
	}
	return group.Wait()
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }

// A file is so much play, which is all that a kill can lose, or so many positions.
const fileTime, filePositions = 8 * time.Second, 4000

// playFile plays a file's worth of whole games with the newest network.
func (p *Players) playFile(ctx context.Context, folder string, size rules.Size) error {
	network, err := neural.Load(filepath.Join(folder, networkName))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no %s; a wide network plays only with -batch", folder, networkName)
	} else if err != nil || p.cores.Acquire(ctx, 1) != nil {
		return err
	}
	var f gamesFile
	began := time.Now()
	for g := range newPlayer(size, neural.NewEvaluator(network), newRandom(), p.Effort).Games() {
		p.cores.Release(1)
		paused := time.Now()
		if f.add(g); f.positions >= filePositions || paused.Sub(began) > fileTime || p.cores.Acquire(ctx, 1) != nil {
			break
		}
		began = began.Add(time.Since(paused))
	}
	return p.Write(f.take(folder))
}

// gamesFile is the games that are not yet written.
type gamesFile struct {
	games     []*game
	positions int
}

func (f *gamesFile) add(games ...*game) {
	for _, g := range games {
		f.games, f.positions = append(f.games, g), f.positions+g.Positions()
	}
}

// take empties f, and gives the games a name that cannot clash with another shard's.
func (f *gamesFile) take(folder string) (path string, data []byte) {
	name, data := fmt.Sprintf("%d-%08x-%d.games", time.Now().UnixMilli(), rand.Uint32(), f.positions), encodeGames(f.games)
	*f = gamesFile{}
	return filepath.Join(samplesFolder(folder), name), data
}
