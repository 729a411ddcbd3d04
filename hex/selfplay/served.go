package selfplay

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"bitply/hex/internal/core"
	"bitply/hex/internal/neural"
	"bitply/hex/rules"
)

// A GPU has no H-search, so most of its games end when two searches in a row pass this value.
// The rest are played out, which corrects a network that is sure too soon.
const resigningValue, resigningShare = 0.98, 0.85

// searchMacros returns the parameters of cuda/play.cu.
func searchMacros(visits int) string {
	macros, _ := json.Marshal(map[string]float32{
		"VISITS": float32(visits), "EXPLORATION": parameters.Exploration, "VARIANCE_SCALING": parameters.VarianceScaling,
		"FPU_REDUCTION": parameters.FPUReduction, "VALUE_WEIGHTING": parameters.ValueWeighting, "POLICY_TEMPERATURE": parameters.PolicyTemperature,
		"VISITS_PER_DRAW": visitsPerDraw, "DRAW_TEMPERATURE": drawTemperature, "TRUSTED_SHARE": trustedShare, "MOST_TRIED": mostTried,
		"MERIT_STRETCH": meritStretch, "LEAST_INTEREST": leastInterest, "MOST_WEIGHT": mostWeight,
		"RESIGNING_VALUE": resigningValue, "RESIGNING_SHARE": resigningShare,
	})
	return string(macros)
}

// patternTable returns every ring's pattern, as cuda/board.h reads them.
func patternTable() (table []byte) {
	for ring := range core.Ring(1 << (2 * core.Sides)) {
		p := *ring.Pattern()
		if p.Dead {
			p.Killers[rules.Black] |= 0x80
		}
		table = append(table, p.Killers[:]...)
	}
	return table
}

// table is the games that play.py has on one board.
type table struct {
	size    rules.Size
	starts  chan []rules.Cell
	forker  *player
	played  gamesFile
	written time.Time
}

// request is what play.py writes once it has read the patterns, again and again. So many bytes of games
// follow it, as a file stores them. It then reads so many starts, each a game's header and a move for every cell.
type request struct{ Table, Starts, Bytes uint32 }

// playServed has play.py play the games, and gives them their starts.
func (p *Players) playServed(outer context.Context, folder string) error {
	group, ctx := errgroup.WithContext(outer)
	args, entries := []string{"--", filepath.Join(folder, weightsName), searchMacros(p.Visits)}, map[rules.Size]int{}
	for _, size := range p.Sizes {
		entries[size]++
	}
	var tables []*table
	for size, count := range entries {
		t := &table{size: size, starts: make(chan []rules.Cell, 256), forker: newPlayer(size, nil, newRandom(), hasty)}
		tables, args = append(tables, t), append(args, fmt.Sprintf("%dx%dx%d", size.Width(), size.Height(), count*p.Batch))
		for range p.Threads {
			group.Go(func() error { return t.makeStarts(ctx, folder) })
		}
	}
	group.Go(func() error { return p.serve(ctx, folder, tables, args) })
	if err := group.Wait(); outer.Err() == nil {
		return err
	}
	return nil
}

// makeStarts judges them by the newest network, or by the small one if Go cannot run that.
func (t *table) makeStarts(ctx context.Context, folder string) error {
	for {
		network, err := neural.Load(filepath.Join(folder, networkName))
		if errors.Is(err, fs.ErrNotExist) {
			network = neural.Small()
		} else if err != nil {
			return err
		}
		starter := newPlayer(t.size, neural.NewEvaluator(network), newRandom(), hasty)
		for range 500 {
			select {
			case t.starts <- starter.Start():
			case <-ctx.Done():
				return nil
			}
		}
	}
}

func (p *Players) serve(ctx context.Context, folder string, tables []*table, args []string) error {
	server, remove, err := script(ctx, p.Python, "play.py", args)
	if err != nil {
		return err
	}
	defer remove()
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return err
	}
	send := func(reply []byte) { _, _ = in.Write(reply) } // if it is gone, its exit says why
	for send(patternTable()); ; {
		var r request
		var games bytes.Buffer
		if err = binary.Read(out, order, &r); err == nil && int(r.Table) >= len(tables) {
			return errors.New("play.py wrote something other than a request")
		} else if err == nil {
			_, err = io.CopyN(&games, out, int64(r.Bytes))
		}
		if err != nil {
			return fmt.Errorf("play.py stopped: %v", server.Wait())
		}
		t := tables[r.Table]
		reply, err := t.exchange(ctx, games.Bytes(), int(r.Starts))
		if err != nil {
			return err
		}
		send(reply) // before the file, so that the GPU need not wait for it
		if t.played.positions > 0 && time.Since(t.written) > fileTime/4 {
			t.written = time.Now()
			if err := p.Write(t.played.take(folder)); err != nil {
				return err
			}
		}
	}
}

// exchange takes the games that have ended, and returns so many starts.
func (t *table) exchange(ctx context.Context, stored []byte, count int) (reply []byte, err error) {
	games, err := decodeBody(stored)
	if err != nil {
		return nil, fmt.Errorf("play.py's %w", err)
	}
	t.played.add(games...)
	for i := range count {
		var start []rules.Cell
		if i < len(games) && t.forker.random.Float64() < forkShare {
			start = t.forker.fork(games[i])
		}
		if start == nil {
			select {
			case start = <-t.starts:
			case <-ctx.Done():
			}
		}
		reply = appendMoves(reply, t.size, start, len(start))
		reply = append(reply, make([]byte, 2*(t.size.Cells().Count()-len(start)))...)
	}
	return reply, nil
}
