package tablebase

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"bitply/dc3"
	"bitply/dc3/internal/orbit"
	"bitply/dc3/internal/sparse"
)

// The layout, all little-endian, is described in docs/formats.md:
//
//	header | a checksum per block of the body | checksum of all that | body
//
// The body is a sparse list of the draws and the far wins. A far loss is found from
// its moves, which halves the file for the price of a dozen look-ups.
const (
	magic         = "BITPLYTB"
	formatVersion = 2
	blockBytes    = 64 << 10

	// farPlies is the least distance that is far. The 88% of positions that
	// end sooner are found by a search of some microseconds.
	farPlies = 8
	// maxPlies is beyond the longest win on either board, and stands for a draw.
	maxPlies = 63
)

var order = binary.LittleEndian

// code has the values of the body, commonest first.
var code = sparse.NewCode(1, 9, 11, maxPlies, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35, 37, 39, 41, 43, 45, 47, 49)

type header struct {
	Magic         [8]byte
	Version       uint32
	Width, Height uint16
	BodyBytes     uint64
	Counts        [maxPlies + 1]uint64
}

var headerBytes = binary.Size(header{})

func (h *header) blocks() int { return int((h.BodyBytes + blockBytes - 1) / blockBytes) }

func (h *header) bodyStart() int { return headerBytes + 8*h.blocks() + 8 }

func block(body []byte, i int) []byte {
	return body[i*blockBytes : min(len(body), (i+1)*blockBytes)]
}

// decode checks the front of a file. The body is checked as it is used.
func decode(image []byte, board dc3.Board) (*Tablebase, error) {
	t := &Tablebase{board: board, index: index{orbit.Of(board)}}
	h := &t.header
	if !bytes.HasPrefix(image, []byte(magic)) {
		return nil, errors.New("it is not a bitply tablebase")
	}
	if _, err := binary.Decode(image, order, h); err != nil {
		return nil, errors.New("it is cut short within its header")
	}
	switch {
	case h.Version < 1 || h.Version > formatVersion:
		return nil, fmt.Errorf("it has format version %d, and this program reads up to version %d", h.Version, formatVersion)
	case int(h.Width) != board.Grid().Width() || int(h.Height) != board.Grid().Height():
		return nil, fmt.Errorf("it is for a %dx%d board, not %v", h.Width, h.Height, board)
	case h.BodyBytes > uint64(len(image)) || h.bodyStart()+int(h.BodyBytes) > len(image):
		return nil, fmt.Errorf("it is cut short, at %d bytes", len(image))
	case h.bodyStart()+int(h.BodyBytes) < len(image):
		return nil, errors.New("its size disagrees with its header")
	}
	front := image[:h.bodyStart()-8]
	if xxhash.Sum64(front) != order.Uint64(image[len(front):]) {
		return nil, errors.New("its header fails its checksum")
	}
	t.image, t.checksums, t.body = image, front[headerBytes:], image[h.bodyStart():]
	t.verified = make([]atomic.Bool, h.blocks())
	t.list = sync.OnceValues(func() (*sparse.List, error) { return sparse.Open(code, t.read) })
	return t, nil
}

// read returns part of the body, after checking the blocks that it lies in.
func (t *Tablebase) read(start, length int) ([]byte, error) {
	if start < 0 || length < 0 || start+length > len(t.body) {
		return nil, errors.New("its directory points outside the file")
	}
	for i := start / blockBytes; i*blockBytes < start+length; i++ {
		if t.verified[i].Load() {
			continue
		}
		if xxhash.Sum64(block(t.body, i)) != order.Uint64(t.checksums[8*i:]) {
			return nil, fmt.Errorf("block %d fails its checksum", i)
		}
		t.verified[i].Store(true)
	}
	return t.body[start : start+length], nil
}

// lookUp returns the value that is stored for a position, or 0.
func (t *Tablebase) lookUp(key uint32) (value int, err error) {
	defer surviveFault(debug.SetPanicOnFault(true), &err)
	if t.header.Version == 1 {
		return t.lookUpVersion1(int(key>>8), byte(key))
	}
	list, err := t.list()
	if err != nil {
		return 0, err
	}
	stored, _, err := list.Get(key)
	return int(stored), err
}

// lookUpVersion1 reads a body that has the far losses too: for each group the count
// of entries before it, and then for each its places and their values.
func (t *Tablebase) lookUpVersion1(group int, place byte) (value int, err error) {
	bounds, err := t.read(4*group, 8)
	if err != nil {
		return 0, err
	}
	before := int(order.Uint32(bounds))
	size := int(order.Uint32(bounds[4:])) - before
	entries, err := t.read(4*(t.index.strips()*t.index.Orbits()+1)+2*before, 2*size)
	if err != nil {
		return 0, err
	}
	if i := bytes.IndexByte(entries[:size], place); i >= 0 {
		return int(entries[size+i]), nil
	}
	return 0, nil
}
