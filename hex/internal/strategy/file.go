package strategy

import (
	"bitply/hex/internal/core"
	"bitply/hex/internal/core/side11"

	_ "embed"
	"encoding/binary"
	"errors"
	"iter"
	"strings"

	"bitply/hex/rules"
)

//go:embed 9x9.strategy
var builtIn string

// A file has no checksum, since its claims can be verified. A last claim that a kill cut short is dropped.
//
//	8 4 4    the magic, the version, the board's side; then each claim:
//	16 16    Black's stones and the empty cells, with bit 11y + x
const (
	magic       = "BITPLYST\x01\x00\x00\x00"
	headerBytes = len(magic) + 4
	claimBytes  = 32
	leafBit     = 127 // of a claim's cells; no cell has that number
)

// Strategy is a set of claims about one size of board. It is read in place, so that it
// costs a move nothing to load.
type Strategy struct {
	Size   rules.Size
	claims string
}

// BuiltIn returns the strategy that the engine plays by.
func BuiltIn() Strategy {
	return Strategy{rules.Square(int(builtIn[len(magic)])), builtIn[headerBytes:]}
}

// Parse reads a file. It drops a last claim that a kill cut short.
func Parse(data string) (s Strategy, err error) {
	if len(data) < headerBytes || !strings.HasPrefix(data, magic) {
		return s, errors.New("it holds no strategy in format version 1")
	}
	side := int(data[len(magic)])
	if side < 1 || side > core.NarrowSide {
		return s, errors.New("its size of board is damaged")
	}
	s = Strategy{rules.Square(side), data[headerBytes:]}
	s.claims = s.claims[:s.Count()*claimBytes]
	for c := range s.Claims() {
		if c.Stones.Meets(c.Cells) || !c.All().Within(side11.Cells(s.Size)) {
			return s, errors.New("one of its claims is no position")
		}
	}
	return s, nil
}

// Header returns the start of a file, which claims follow.
func Header(size rules.Size) []byte {
	return binary.LittleEndian.AppendUint32([]byte(magic), uint32(size.Width()))
}

// Append adds a claim to a file.
func (c Claim) Append(data []byte) []byte {
	if c.Leaf {
		c.Cells = c.Cells.With(leafBit)
	}
	for _, word := range [...]uint64{c.Stones.Lo, c.Stones.Hi, c.Cells.Lo, c.Cells.Hi} {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

// Count returns the number of claims.
func (s Strategy) Count() int { return len(s.claims) / claimBytes }

// Claims yields them in the file's order.
func (s Strategy) Claims() iter.Seq[Claim] {
	return func(yield func(Claim) bool) {
		for rest := s.claims; len(rest) >= claimBytes; rest = rest[claimBytes:] {
			word := func(i int) uint64 { return binary.LittleEndian.Uint64([]byte(rest[8*i : 8*i+8])) }
			cells := set{Lo: word(2), Hi: word(3)}
			if !yield(Claim{Zone{set{Lo: word(0), Hi: word(1)}, cells.Without(leafBit)}, cells.Has(leafBit)}) {
				return
			}
		}
	}
}
