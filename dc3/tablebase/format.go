package tablebase

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"bitply/dc3"
)

// The layout, all little-endian, is described in docs/formats.md:
//
//	header | a checksum per block of the body | checksum of all that | body
//	body = a uint32 per group, and one more: the entries before it
//	     | per group: its places, then their values
const (
	magic         = "BITPLYTB"
	formatVersion = 1
	blockBytes    = 64 << 10

	// firstStored is the least distance in the file. The 88% of positions that
	// end sooner are found by a search of a few microseconds.
	firstStored = 8
	// maxPlies is beyond the longest win on either board, and stands for a draw.
	maxPlies = 63
)

var order = binary.LittleEndian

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

func (x *index) directoryBytes() int { return 4 * (x.strips()*x.orbits() + 1) }

func block(body []byte, i int) []byte {
	return body[i*blockBytes : min(len(body), (i+1)*blockBytes)]
}

// encode returns the bytes of the file.
func (s *solver) encode(ctx context.Context, board dc3.Board) ([]byte, error) {
	before := make([]uint32, s.strips()+1) // entries before each strip
	for strip, state := range s.perStrip {
		before[strip+1] = before[strip]
		for _, records := range state.records {
			before[strip+1] += uint32(len(records))
		}
	}
	h := header{
		Magic: [8]byte([]byte(magic)), Version: formatVersion,
		Width: uint16(board.Grid().Width()), Height: uint16(board.Grid().Height()),
		BodyBytes: uint64(s.directoryBytes()) + 2*uint64(before[s.strips()]),
	}
	for ply := range h.Counts {
		h.Counts[ply] = s.count(ply)
	}
	image := make([]byte, h.bodyStart()+int(h.BodyBytes))
	body := image[h.bodyStart():]
	if err := s.eachStrip(ctx, func(strip int, _ *scratch) { s.encodeStrip(body, strip, before[strip]) }); err != nil {
		return nil, err
	}

	front, err := binary.Append(nil, order, &h)
	if err != nil {
		return nil, err
	}
	for i := range h.blocks() {
		front = order.AppendUint64(front, xxhash.Sum64(block(body, i)))
	}
	copy(image, order.AppendUint64(front, xxhash.Sum64(front)))
	return image, nil
}

// encodeStrip sorts a strip's records into its groups, by counting.
func (s *solver) encodeStrip(body []byte, strip int, before uint32) {
	groups := make([]struct{ size, next uint32 }, s.orbits())
	for _, records := range s.perStrip[strip].records {
		for _, r := range records {
			groups[r>>16].size++
		}
	}
	for orbit := range groups {
		groups[orbit].next = 2 * before
		before += groups[orbit].size
		order.PutUint32(body[4*(strip*s.orbits()+orbit+1):], before)
	}
	entries := body[s.directoryBytes():]
	for _, records := range s.perStrip[strip].records {
		for _, r := range records {
			g := &groups[r>>16]
			entries[g.next], entries[g.next+g.size] = byte(r>>8), byte(r)
			g.next++
		}
	}
}

// decode checks the front of a file. The body is checked as it is used.
func decode(image []byte, board dc3.Board) (*Tablebase, error) {
	t := &Tablebase{board: board, index: indexes[board]()}
	h := &t.header
	if !bytes.HasPrefix(image, []byte(magic)) {
		return nil, errors.New("it is not a bitply tablebase")
	}
	if _, err := binary.Decode(image, order, h); err != nil {
		return nil, errors.New("it is cut short within its header")
	}
	switch {
	case h.Version != formatVersion:
		return nil, fmt.Errorf("it has format version %d, and this program reads version %d", h.Version, formatVersion)
	case int(h.Width) != board.Grid().Width() || int(h.Height) != board.Grid().Height():
		return nil, fmt.Errorf("it is for a %dx%d board, not %v", h.Width, h.Height, board)
	case h.BodyBytes > uint64(len(image)) || h.bodyStart()+int(h.BodyBytes) > len(image):
		return nil, fmt.Errorf("it is cut short, at %d bytes", len(image))
	case h.bodyStart()+int(h.BodyBytes) < len(image) || int(h.BodyBytes) < t.index.directoryBytes():
		return nil, errors.New("its size disagrees with its header")
	}
	front := image[:h.bodyStart()-8]
	if xxhash.Sum64(front) != order.Uint64(image[len(front):]) {
		return nil, errors.New("its header fails its checksum")
	}
	t.image, t.checksums, t.body = image, front[headerBytes:], image[h.bodyStart():]
	t.verified = make([]atomic.Bool, h.blocks())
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

// lookUp returns the value at a group's place, or 0 if none is stored.
func (t *Tablebase) lookUp(group int, place byte) (value int, err error) {
	defer surviveFault(debug.SetPanicOnFault(true), &err)
	bounds, err := t.read(4*group, 8)
	if err != nil {
		return 0, err
	}
	before := int(order.Uint32(bounds))
	size := int(order.Uint32(bounds[4:])) - before
	entries, err := t.read(t.index.directoryBytes()+2*before, 2*size)
	if err != nil {
		return 0, err
	}
	if i := bytes.IndexByte(entries[:size], place); i >= 0 {
		return int(entries[size+i]), nil
	}
	return 0, nil
}
