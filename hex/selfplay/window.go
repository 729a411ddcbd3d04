package selfplay

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// window holds the newest positions of a folder. It grows with the run, as the network
// changes more slowly.
type window struct {
	folder   string
	capacity int
	total    int // of the folder's positions, held or not
	known    map[string]bool
	byShape  map[gridShape][]example
	ages     []gridShape // of each position that is held, the oldest first
}

func newWindow(folder string, capacity int) *window {
	return &window{folder: folder, capacity: capacity, known: map[string]bool{}, byShape: map[gridShape][]example{}}
}

// size spreads a game's draws over many steps. Its positions look alike and share one
// result, so a network that meets them close together learns the game by heart.
func (w *window) size() int { return min(60_000+int(550*math.Sqrt(float64(w.total))), w.capacity) }

// A file's name sorts by time, and ends with its count of positions.
var positionsFile = regexp.MustCompile(`^\d+-\w+-(\d{1,9})\.(games|samples)$`)

// refresh reads the new files, unless they are too old already.
func (w *window) refresh() error {
	entries, err := os.ReadDir(w.folder)
	var names []string
	var ends []int
	for _, entry := range entries {
		if name := entry.Name(); !w.known[name] && positionsFile.MatchString(name) {
			count, _ := strconv.Atoi(positionsFile.FindStringSubmatch(name)[1])
			w.total, w.known[name] = w.total+count, true
			names, ends = append(names, name), append(ends, w.total)
		}
	}
	for i, name := range names {
		if w.total-ends[i] >= w.size() {
			continue
		}
		path := filepath.Join(w.folder, name)
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		positions, err := readExamples(data)
		if err != nil {
			return fmt.Errorf("cannot learn from %s, so move it away: %w", path, err)
		}
		w.add(positions)
	}
	return err
}

func (w *window) add(positions []example) {
	for _, p := range positions {
		w.byShape[p.gridShape], w.ages = append(w.byShape[p.gridShape], p), append(w.ages, p.gridShape)
	}
	for ; len(w.ages) > w.size(); w.ages = w.ages[1:] {
		if shape := w.ages[0]; len(w.byShape[shape]) > 1 {
			w.byShape[shape] = w.byShape[shape][1:]
		} else {
			delete(w.byShape, shape)
		}
	}
}

// shape draws one, in proportion to its positions.
func (w *window) shape() gridShape { return w.ages[rand.IntN(len(w.ages))] }

// shapes returns those that are held, the commonest first.
func (w *window) shapes() []gridShape {
	return slices.SortedFunc(maps.Keys(w.byShape), func(a, b gridShape) int { return cmp.Compare(len(w.byShape[b]), len(w.byShape[a])) })
}

// draw returns so many samples, each in proportion to its weight.
func (w *window) draw(shape gridShape, count int) sampleBatch {
	const samplesPerThread = 64 // a GPU learns faster than one thread makes them
	b, positions := sampleBatch{shape, make([]byte, count*shape.SampleBytes())}, w.byShape[shape]
	var making sync.WaitGroup
	for part := range slices.Chunk(b.samples, samplesPerThread*shape.SampleBytes()) {
		making.Go(func() {
			for memory := range slices.Chunk(part, shape.SampleBytes()) {
				for found := false; !found; {
					if p := &positions[rand.IntN(len(positions))]; rand.Float32()*mostWeight < p.Weight {
						_, found = p.Sample(memory)
					}
				}
			}
		})
	}
	making.Wait()
	return b
}
