package tablebase

import (
	"context"
	"encoding/binary"
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"bitply/dc3"
	"bitply/dc3/internal/sparse"
)

// encode returns the bytes of the file.
func (s *solver) encode(ctx context.Context, board dc3.Board) ([]byte, error) {
	parts := make([]sparse.Part, s.strips())
	err := s.eachStrip(ctx, func(strip int, w *scratch) {
		parts[strip] = w.packer.pack(s.perStrip[strip].runs, uint32(strip*s.Orbits())<<8, s.Orbits()<<8)
	})
	if err != nil {
		return nil, err
	}
	h := header{
		Magic: [8]byte([]byte(magic)), Version: formatVersion,
		Width: uint16(board.Grid().Width()), Height: uint16(board.Grid().Height()),
		BodyBytes: uint64(sparse.Size(parts...)),
	}
	for ply := range h.Counts {
		h.Counts[ply] = s.count(ply)
	}
	image := sparse.Append(make([]byte, h.bodyStart(), h.bodyStart()+int(h.BodyBytes)), parts...)

	front, err := binary.Append(nil, order, &h)
	if err != nil {
		return nil, err
	}
	for i := range h.blocks() {
		front = order.AppendUint64(front, xxhash.Sum64(block(image[h.bodyStart():], i)))
	}
	copy(image, order.AppendUint64(front, xxhash.Sum64(front)))
	return image, nil
}

// window is how many positions a packer sorts at a time, in the first-level cache.
const window = 1 << 14

// packer merges a strip's runs, by spreading them over a window of positions.
type packer struct {
	present [window / 64]uint64
	values  [window]byte
	writer  sparse.Writer
}

// pack uses up the runs of a strip, which has so many positions from the key first on.
func (p *packer) pack(runs []run, first uint32, positions int) sparse.Part {
	last := make([]int, len(runs))
	for start := 0; start < positions; start += window {
		for i := range runs {
			last[i] = p.spread(&runs[i], last[i], start+window)
		}
		for i, word := range &p.present {
			for ; word != 0; word &= word - 1 {
				at := 64*i + bits.TrailingZeros64(word)
				p.writer.Add(code, first+uint32(start+at), p.values[at])
			}
		}
		clear(p.present[:])
	}
	return p.writer.Take()
}

// spread moves a run's positions below end into the window, and returns the last.
func (p *packer) spread(r *run, last, end int) int {
	for len(r.gaps) > 0 {
		gap, length := binary.Uvarint(r.gaps)
		if last+int(gap) >= end {
			break
		}
		last, r.gaps = last+int(gap), r.gaps[length:]
		at := uint(last) % window
		p.present[at/64] |= 1 << (at % 64)
		p.values[at] = r.value
	}
	return last
}
