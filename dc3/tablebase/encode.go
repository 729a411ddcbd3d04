package tablebase

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"bitply/dc3"
)

// encode makes the file in memory.
func (s *solver) encode(ctx context.Context, board dc3.Board) (*Tablebase, error) {
	parts := make([]part, s.strips())
	err := s.eachStrip(ctx, func(strip int, w *scratch) {
		parts[strip] = w.packer.pack(s.perStrip[strip].runs, uint32(strip*s.orbits())<<8, s.orbits()<<8)
	})
	if err != nil {
		return nil, err
	}
	body := joinParts(parts...)
	h := header{
		Magic: [8]byte([]byte(magic)), Version: formatVersion, BodyBytes: uint64(len(body)),
		Width: uint16(s.grid.Width()), Height: uint16(s.grid.Height()),
	}
	for ply := range h.Counts {
		h.Counts[ply] = s.count(ply)
	}
	front, _ := binary.Append(nil, order, &h) // it has a fixed size
	for block := range slices.Chunk(body, blockBytes) {
		front = order.AppendUint64(front, xxhash.Sum64(block))
	}
	return decode(slices.Concat(order.AppendUint64(front, xxhash.Sum64(front)), body), board)
}

// window is how many positions a packer sorts at a time, in the first-level cache.
const window = 1 << 14

// packer merges a strip's runs, by spreading them over a window of positions.
type packer struct {
	present [window / 64]uint64
	values  [window]byte
	writer  listWriter
}

// pack uses up the runs of a strip, which has so many positions from the key first on.
func (p *packer) pack(runs []run, first uint32, positions int) part {
	p.writer.code = fileCode
	last := make([]int, len(runs))
	for start := 0; start < positions; start += window {
		for i := range runs {
			last[i] = p.spread(&runs[i], last[i], start+window)
		}
		for i, word := range &p.present {
			for ; word != 0; word &= word - 1 {
				at := 64*i + bits.TrailingZeros64(word)
				p.writer.add(first+uint32(start+at), p.values[at])
			}
		}
		clear(p.present[:])
	}
	return p.writer.take()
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
