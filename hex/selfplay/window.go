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
	held     int // of those
	known    map[string]bool
	byShape  map[gridShape][]example
	ages     []gridShape // of each position that is held and each sibling, the oldest first
	scales   calibration
	paying   sync.Mutex
}

func newWindow(folder string, capacity int) *window {
	return &window{folder: folder, capacity: capacity, known: map[string]bool{}, byShape: map[gridShape][]example{}, scales: calibration{}}
}

// size spreads a game's draws over many steps. Its positions look alike and share one
// result, so a network that meets them close together learns the game by heart.
func (w *window) size() int {
	return min(max(int(20*math.Pow(float64(w.total), 0.75)), 60_000), w.capacity)
}

// hindsight grows with the games that the window holds.
func (w *window) hindsight() hindsight { return min(hindsight(w.size())/3e6, 1) }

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
		positions, err := readExamples(data, w.scales, w.hindsight())
		if err != nil {
			return fmt.Errorf("cannot learn from %s, so move it away: %w", path, err)
		}
		w.add(positions)
	}
	return err
}

func (w *window) add(positions []example) {
	for _, p := range positions {
		phase := rand.Float32()
		p.credit = [2]float32{phase, float32(math.Mod(float64(phase)+0.5, 1))}
		w.byShape[p.gridShape], w.ages = append(w.byShape[p.gridShape], p), append(w.ages, p.gridShape)
		if p.sibling == nil {
			w.held++
		}
	}
	for ; w.held > w.size(); w.ages = w.ages[1:] {
		shape := w.ages[0]
		if w.byShape[shape][0].sibling == nil {
			w.held--
		}
		if len(w.byShape[shape]) > 1 {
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

// draw returns so many samples, each in proportion to its weight. The trainer rotates the first half.
func (w *window) draw(shape gridShape, count int) sampleBatch {
	length, drawn := shape.SampleBytes(), make([]*example, count)
	w.paying.Lock()
	for i := range drawn {
		drawn[i] = w.due(shape, 2*i/count)
	}
	w.paying.Unlock()
	b := sampleBatch{shape, make([]byte, count*length)}
	for i, p := range drawn {
		if _, found := p.Sample(b.samples[i*length:][:length]); !found {
			copy(b.samples[i*length:], w.draw(shape, 1).samples)
		}
	}
	return b
}

// due pays positions at random until one has the credit for a draw in that half of a batch.
// Its draws are then evenly spaced, and rotated in turn. Independent draws would miss some
// positions, and repeat others.
func (w *window) due(shape gridShape, half int) *example {
	const payment = 0.1
	for positions := w.byShape[shape]; ; {
		p := &positions[rand.IntN(len(positions))]
		if p.credit[half] += payment * p.Weight; p.credit[half] >= 1 {
			p.credit[half]--
			return p
		}
	}
}
