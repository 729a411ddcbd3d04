// Package sparse packs a sorted list of keys, each with a small value, into a few bits
// an entry, and finds one without unpacking the rest. The layout is in docs/formats.md:
//
//	the number of pages | for each, its first key and its end | the pages | 8 zero bytes
//
// An entry is its distance from the last in an exponential Golomb code, which suits
// keys that come in clusters, and then its value's rank in unary.
package sparse

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"sort"
)

const (
	// pageEntries weighs the directory's size against the time to scan a page.
	pageEntries = 128
	// entryBits is what one load holds at any bit of a byte. A longer entry starts a page.
	entryBits = 57
	// padding lets the last entry be loaded like any other.
	padding = 8
)

var order = binary.LittleEndian

// Code says how entries are written.
type Code struct {
	lowBits uint
	values  []byte
	ranks   [256]uint8 // plus 1
}

// NewCode returns the code for gaps of about 2^lowBits, and for values that are listed
// commonest first.
func NewCode(lowBits uint, values ...byte) *Code {
	c := &Code{lowBits: lowBits, values: values}
	for rank, value := range values {
		c.ranks[value] = uint8(rank + 1)
	}
	return c
}

// Part is some of a list's pages, so that threads can each write their own.
type Part struct {
	pages []page
	data  []byte
}

type page struct{ first, end uint32 }

// Writer makes Parts. The zero Writer is ready.
type Writer struct {
	part    Part
	entries int    // in the open page
	next    uint32 // the least key that may follow
	pending uint64 // bits that do not fill a byte yet
	count   uint   // of them
}

// Add appends an entry. Keys must rise, and the value must be one of the code's.
func (w *Writer) Add(c *Code, key uint32, value byte) {
	word, length := c.entry(key-w.next, value)
	if w.entries == 0 || w.entries == pageEntries || length > entryBits {
		w.closePage()
		w.part.pages = append(w.part.pages, page{first: key})
		word, length = c.entry(0, value)
	}
	w.pending |= word << w.count
	w.count += length
	whole := w.count / 8
	w.part.data = order.AppendUint64(w.part.data, w.pending)[:len(w.part.data)+int(whole)]
	w.pending, w.count = w.pending>>(8*whole), w.count%8
	w.entries, w.next = w.entries+1, key+1
}

// entry returns, from the lowest bit up: a zero for each bit by which the gap outgrows
// lowBits, a one, the gap's bits below its highest, a zero for each rank, and a one.
func (c *Code) entry(gap uint32, value byte) (word uint64, length uint) {
	if c.ranks[value] == 0 {
		panic("sparse: the value is not in the code")
	}
	number := uint64(gap) + 1<<c.lowBits
	width := uint(bits.Len64(number)) - 1
	zeros := width - c.lowBits
	length = zeros + 1 + width + uint(c.ranks[value])
	return ((number^1<<width)<<1|1)<<zeros | 1<<(length-1), length
}

func (w *Writer) closePage() {
	if w.count > 0 {
		w.part.data = append(w.part.data, byte(w.pending))
	}
	if w.entries > 0 {
		w.part.pages[len(w.part.pages)-1].end = uint32(len(w.part.data))
	}
	w.entries, w.pending, w.count = 0, 0, 0
}

// Take returns all that was added since the last Take.
func (w *Writer) Take() Part {
	w.closePage()
	taken := Part{slices.Clone(w.part.pages), slices.Clone(w.part.data)}
	w.part = Part{w.part.pages[:0], w.part.data[:0]}
	return taken
}

// Size returns the number of bytes that Append adds.
func Size(parts ...Part) int {
	size := 4 + padding
	for _, part := range parts {
		size += 8*len(part.pages) + len(part.data)
	}
	return size
}

// Append writes the list that some parts make, in the order of their keys.
func Append(out []byte, parts ...Part) []byte {
	pages := 0
	for _, part := range parts {
		pages += len(part.pages)
	}
	out = order.AppendUint32(out, uint32(pages))
	var before uint32
	for _, part := range parts {
		for _, p := range part.pages {
			out = order.AppendUint32(order.AppendUint32(out, p.first), before+p.end)
		}
		before += uint32(len(part.data))
	}
	for _, part := range parts {
		out = append(out, part.data...)
	}
	return append(out, make([]byte, padding)...)
}

// List finds entries. It is safe for concurrent use if its source is.
type List struct {
	code      *Code
	directory []byte
	read      func(start, length int) ([]byte, error)
}

// Open reads a list's directory. The list's bytes come from read, which must refuse
// any that do not exist, and may check them first.
func Open(code *Code, read func(start, length int) ([]byte, error)) (*List, error) {
	count, err := read(0, 4)
	if err != nil {
		return nil, err
	}
	directory, err := read(4, 8*int(order.Uint32(count)))
	return &List{code, directory, read}, err
}

var errPage = errors.New("a page of it makes no sense")

// Get returns a key's value, if it has one.
func (l *List) Get(key uint32) (value byte, found bool, err error) {
	i := sort.Search(len(l.directory)/8, func(i int) bool { return order.Uint32(l.directory[8*i:]) > key }) - 1
	if i < 0 {
		return 0, false, nil
	}
	start, end := 0, int(order.Uint32(l.directory[8*i+4:]))
	if i > 0 {
		start = int(order.Uint32(l.directory[8*i-4:]))
	}
	if end < start {
		return 0, false, errPage
	}
	data, err := l.read(4+len(l.directory)+start, end-start+padding)
	if err != nil {
		return 0, false, err
	}
	switch rank := scan(data, l.code.lowBits, key-order.Uint32(l.directory[8*i:])); {
	case rank < 0:
		return 0, false, nil
	case rank < len(l.code.values):
		return l.code.values[rank], true, nil
	}
	return 0, false, errPage
}

// scan returns the rank of the value that lies so far beyond a padded page's first key, or -1.
func scan(data []byte, lowBits uint, distance uint32) int {
	at, end, left := uint(0), 8*uint(len(data)-padding), int64(distance)
	for {
		word := order.Uint64(data[at/8:]) >> (at % 8)
		zeros := uint(bits.TrailingZeros64(word))
		width := (zeros + lowBits) & 63
		word >>= (zeros + 1) & 63
		rank := bits.TrailingZeros64(word >> width)
		left -= int64(word&(1<<width-1)|1<<width) - 1<<(lowBits&63) + 1
		if at += zeros + width + uint(rank) + 2; at > end || left < -1 {
			return -1
		} else if left == -1 {
			return rank
		}
	}
}
