package tablebase

import (
	"errors"
	"math/bits"
	"slices"
	"sort"
)

// list is a sorted list of keys, each with a small value, packed into a few bits an entry.
// It finds one without unpacking the rest. Its bytes are:
//
//	the number of pages (4) | for each, its first key and its end (4, 4) | the pages | 8 zero bytes
//
// An entry is its distance from the last in an exponential Golomb code, which suits
// keys that come in clusters, and then its value's rank in unary. Bits run from the lowest
// of each byte. Where the keys skipped plus 2 have n + 1 bits, the code is n - 1 zeros, a one,
// and the lower n bits.
type list struct {
	body
	code      *code
	directory []byte
}

const (
	// pageEntries weighs the directory's size against the time to scan a page.
	pageEntries = 128
	// entryBits is what one load holds at any bit of a byte. A longer entry starts a page.
	entryBits = 57
	// padding lets the last entry be loaded like any other.
	padding = 8
)

// code says how entries are written.
type code struct {
	lowBits uint
	values  []byte
	ranks   [256]uint8 // plus 1
}

// newCode returns the code for gaps of about 2^lowBits, and for values that are listed
// commonest first.
func newCode(lowBits uint, values ...byte) *code {
	c := &code{lowBits: lowBits, values: values}
	for rank, value := range values {
		c.ranks[value] = uint8(rank + 1)
	}
	return c
}

// part is some of a list's pages, so that threads can each write their own.
type part struct {
	pages []page
	data  []byte
}

type page struct{ first, end uint32 }

// listWriter makes parts.
type listWriter struct {
	part
	code    *code
	entries int    // in the open page
	next    uint32 // the least key that may follow
	pending uint64 // bits that do not fill a byte yet
	count   uint   // of them
}

// add appends an entry. Keys must rise, and the value must be one of the code's.
func (w *listWriter) add(key uint32, value byte) {
	word, length := w.code.entry(key-w.next, value)
	if w.entries == 0 || w.entries == pageEntries || length > entryBits {
		w.closePage()
		w.pages = append(w.pages, page{first: key})
		word, length = w.code.entry(0, value)
	}
	w.pending |= word << w.count
	w.count += length
	whole := w.count / 8
	w.data = order.AppendUint64(w.data, w.pending)[:len(w.data)+int(whole)]
	w.pending, w.count = w.pending>>(8*whole), w.count%8
	w.entries, w.next = w.entries+1, key+1
}

// entry returns, from the lowest bit up: a zero for each bit by which the gap outgrows
// lowBits, a one, the gap's bits below its highest, a zero for each rank, and a one.
func (c *code) entry(gap uint32, value byte) (word uint64, length uint) {
	if c.ranks[value] == 0 {
		panic("the value is not in the code")
	}
	number := uint64(gap) + 1<<c.lowBits
	width := uint(bits.Len64(number)) - 1
	zeros := width - c.lowBits
	length = zeros + 1 + width + uint(c.ranks[value])
	return ((number^1<<width)<<1|1)<<zeros | 1<<(length-1), length
}

func (w *listWriter) closePage() {
	if w.count > 0 {
		w.data = append(w.data, byte(w.pending))
	}
	if w.entries > 0 {
		w.pages[len(w.pages)-1].end = uint32(len(w.data))
	}
	w.entries, w.pending, w.count = 0, 0, 0
}

// take returns all that was added since the last take.
func (w *listWriter) take() part {
	w.closePage()
	taken := part{slices.Clone(w.pages), slices.Clone(w.data)}
	w.part = part{w.pages[:0], w.data[:0]}
	return taken
}

// joinParts returns the list that some parts make, in the order of their keys.
func joinParts(parts ...part) []byte {
	directory, chunks, before := make([]byte, 4), [][]byte{nil}, 0
	for _, part := range parts {
		for _, p := range part.pages {
			directory = order.AppendUint32(order.AppendUint32(directory, p.first), uint32(before)+p.end)
		}
		chunks, before = append(chunks, part.data), before+len(part.data)
	}
	order.PutUint32(directory, uint32(len(directory)/8))
	chunks[0] = directory
	return slices.Concat(append(chunks, make([]byte, padding))...)
}

func openList(c *code, b body) (*list, error) {
	count, err := b.read(0, 4)
	if err != nil {
		return nil, err
	}
	directory, err := b.read(4, 8*int(order.Uint32(count)))
	return &list{b, c, directory}, err
}

var errPage = errors.New("a page of it makes no sense")

// get returns a key's value, if it has one.
func (l *list) get(key uint32) (value byte, found bool, err error) {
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
