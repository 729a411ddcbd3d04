package tablebase

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"github.com/edsrzf/mmap-go"

	"bitply/dc3"
)

// A file has these bytes:
//
//	8 4       the magic, the version
//	2 2 8     width, height, the length of the body
//	64×8      the number of positions at each distance; the last is the draws
//	8 each    the checksum of each block of the body, verified on first use
//	8         the checksum of all before it, verified on opening
//	          the body
//
// The body is a list of the draws and the far wins. A far loss is found from
// its moves, which halves the file for the price of a dozen look-ups.
//
// The sets of four squares without a line fall into orbits under the board's four symmetries,
// numbered in the order of their smallest members. A position is turned so that the mover's set
// is its orbit's smallest. Symmetry bit 0 flips the columns, and bit 1 the rows.
//
//	group = opponent's orbit/64*orbits + mover's orbit
//	place = 64*symmetry + opponent's orbit%64
//	key   = 256*group + place
//
// Version 1 has the far losses too, as even values. Its body is 0 and each group's end (4 bytes
// each, counting entries), and then each group's places and values (a byte each).
const (
	magic         = "BITPLYTB"
	formatVersion = 2
	blockBytes    = 64 << 10

	// farPlies is the least distance that is far. The 88% of positions that
	// end sooner are found by a search of some microseconds.
	farPlies = 8
	// drawSlot stands for a draw. It is beyond the longest win on either board, and
	// odd, like the wins that are stored with the draws.
	drawSlot = 63
)

var (
	order       = binary.LittleEndian
	headerBytes = binary.Size(header{})
	fileCode    = newCode(1, 9, 11, drawSlot, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35, 37, 39, 41, 43, 45, 47, 49)
)

type header struct {
	Magic         [8]byte
	Version       uint32
	Width, Height uint16
	BodyBytes     uint64
	Counts        [drawSlot + 1]uint64
}

func (h *header) blocks() int { return int((h.BodyBytes + blockBytes - 1) / blockBytes) }

func (h *header) bodyStart() int { return headerBytes + 8*h.blocks() + 8 }

// Open maps a board's file. If there is none, the error is [os.ErrNotExist].
func Open(path string, board dc3.Board) (*Tablebase, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, unusable(path, errors.New("it is not a regular file"))
	case info.Size() == 0:
		return nil, unusable(path, errors.New("it is empty"))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unusable(path, err)
	}
	defer file.Close()
	image, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, unusable(path, err)
	}
	t, err := decode(image, board)
	if err != nil {
		return nil, errors.Join(unusable(path, err), image.Unmap())
	}
	t.path = path
	return t, nil
}

func unusable(path string, cause error) error {
	return fmt.Errorf("the tablebase %s cannot be used: %w", path, cause)
}

// decode checks the front of a file. The body is checked as it is used.
func decode(image []byte, board dc3.Board) (*Tablebase, error) {
	t := &Tablebase{board: board, index: indexes[board](), image: image}
	h := &t.header
	switch _, err := binary.Decode(image, order, h); {
	case !bytes.HasPrefix(image, []byte(magic)):
		return nil, errors.New("it is not a bitply tablebase")
	case err != nil:
		return nil, errors.New("it is cut short within its header")
	case h.Version < 1 || h.Version > formatVersion:
		return nil, fmt.Errorf("it has format version %d, and this program reads up to version %d", h.Version, formatVersion)
	case int(h.Width) != board.Grid().Width() || int(h.Height) != board.Grid().Height():
		return nil, fmt.Errorf("it is for a %dx%d board, not %v", h.Width, h.Height, board)
	case h.BodyBytes > uint64(len(image)) || h.bodyStart()+int(h.BodyBytes) > len(image):
		return nil, fmt.Errorf("it is cut short, at %d bytes", len(image))
	case h.bodyStart()+int(h.BodyBytes) < len(image):
		return nil, errors.New("its size disagrees with its header")
	case xxhash.Sum64(image[:h.bodyStart()-8]) != order.Uint64(image[h.bodyStart()-8:]):
		return nil, errors.New("its header fails its checksum")
	}
	t.body = body{image[h.bodyStart():], image[headerBytes:], make([]atomic.Bool, h.blocks())}
	t.list = sync.OnceValues(func() (*list, error) { return openList(fileCode, t.body) })
	return t, nil
}

// body is the bytes of a list. The built-in book's has no checksums.
type body struct {
	data, checksums []byte
	verified        []atomic.Bool // by block
}

// read returns some bytes, after checking the blocks that they lie in.
func (b *body) read(start, length int) ([]byte, error) {
	if start < 0 || length < 0 || start+length > len(b.data) {
		return nil, errors.New("its directory points outside the file")
	}
	for i := start / blockBytes; i*blockBytes < start+length && i < len(b.verified); i++ {
		if !b.verified[i].Load() {
			if xxhash.Sum64(b.data[i*blockBytes:min(len(b.data), (i+1)*blockBytes)]) != order.Uint64(b.checksums[8*i:]) {
				return nil, fmt.Errorf("block %d fails its checksum", i)
			}
			b.verified[i].Store(true)
		}
	}
	return b.data[start : start+length], nil
}

// lookUp returns the value that is stored for a position, or 0.
func (t *Tablebase) lookUp(key uint32) (value byte) {
	t.access(func() error {
		if t.header.Version == 1 {
			return t.lookUpVersion1(key, &value)
		}
		list, err := t.list()
		if err == nil {
			value, _, err = list.get(key)
		}
		return err
	})
	return value
}

// lookUpVersion1 reads a body that has the far losses too: for each group the count
// of entries before it, and then for each its places and their values.
func (t *Tablebase) lookUpVersion1(key uint32, value *byte) error {
	bounds, err := t.body.read(4*int(key>>8), 8)
	if err != nil {
		return err
	}
	before := int(order.Uint32(bounds))
	size := int(order.Uint32(bounds[4:])) - before
	entries, err := t.body.read(4*(t.index.strips()*t.index.orbits()+1)+2*before, 2*size)
	if i := bytes.IndexByte(entries[:len(entries)/2], byte(key)); i >= 0 {
		*value = entries[size+i]
	}
	return err
}

// access runs a reader of the body, and keeps its error for [Tablebase.Err]. The fault
// from a mapped file that has shrunk or become unreadable is such an error too.
func (t *Tablebase) access(read func() error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		// Known by its words, since not every system gives the fault an address.
		cause := recover()
		if fault, isError := cause.(runtime.Error); isError && strings.Contains(fault.Error(), "invalid memory address") {
			t.damage.CompareAndSwap(nil, new(errors.New("it was cut short or became unreadable while in use")))
		} else if cause != nil {
			panic(cause)
		}
	}()
	if err := read(); err != nil {
		t.damage.CompareAndSwap(nil, new(err))
	}
}

// Verify checks every block now, instead of on first use.
func (t *Tablebase) Verify() error {
	t.access(func() error {
		_, err := t.body.read(0, len(t.body.data))
		return err
	})
	return t.Err()
}

// Close unmaps the file, if there is one. The Tablebase must not be used afterwards.
func (t *Tablebase) Close() error {
	if t == nil || t.path == "" || t.image == nil {
		return nil
	}
	t.body, t.list = body{}, nil
	return t.image.Unmap()
}

// Write writes the tablebase's file.
func (t *Tablebase) Write(w io.Writer) error {
	_, err := w.Write(t.image)
	return err
}

// Continues reports whether old sets out to be this board's file, of no later version.
func (t *Tablebase) Continues(old io.Reader) bool {
	var h header
	return binary.Read(old, order, &h) == nil && h.Magic == t.header.Magic && h.Version <= t.header.Version &&
		h.Width == t.header.Width && h.Height == t.header.Height
}
