package sparse

import (
	"io"
	"math"
	"math/rand/v2"
	"testing"
)

func open(code *Code, packed []byte) (*List, error) {
	return Open(code, func(start, length int) ([]byte, error) {
		if length < 0 || start+length > len(packed) {
			return nil, io.ErrUnexpectedEOF
		}
		return packed[start : start+length], nil
	})
}

func TestListHoldsWhatWasAddedAndNoMore(t *testing.T) {
	random, values := rand.New(rand.NewPCG(1, 1)), make([]byte, 40)
	for i := range values {
		values[i] = byte(200 - i)
	}
	for _, lowBits := range []uint{0, 1, 8} {
		code, want := NewCode(lowBits, values...), map[uint32]byte{}
		var w Writer
		parts := []Part{w.Take()}
		// The gaps run from none to more than an entry can hold, and the last key is the highest.
		for key := uint64(5); want[math.MaxUint32] == 0; key += 1 + random.Uint64N(1<<random.IntN(1+random.IntN(27))) {
			key = min(key, math.MaxUint32)
			want[uint32(key)] = values[random.IntN(1+random.IntN(len(values)))]
			if w.Add(code, uint32(key), want[uint32(key)]); random.IntN(1000) == 0 {
				parts = append(parts, w.Take())
			}
		}
		parts = append(parts, w.Take())
		packed := Append(nil, parts...)
		list, err := open(code, packed)
		if err != nil || len(packed) != Size(parts...) {
			t.Fatalf("%v, with %d bytes for %d", err, len(packed), Size(parts...))
		}
		for key := range want {
			for _, near := range []uint32{key - 1, key, key + 1, key + 300} {
				if got, found, err := list.Get(near); err != nil || got != want[near] || found != (got != 0) {
					t.Fatalf("key %d has %d, %v, %v; want %d", near, got, found, err, want[near])
				}
			}
		}
	}
}

func FuzzGet(f *testing.F) {
	code := NewCode(1, 7, 9)
	var w Writer
	w.Add(code, 3, 7)
	w.Add(code, 90, 9)
	f.Add(Append(nil, w.Take()), uint32(90))
	f.Fuzz(func(t *testing.T, packed []byte, key uint32) {
		if list, err := open(code, packed); err == nil {
			if value, found, _ := list.Get(key); found && value != 7 && value != 9 {
				t.Errorf("found %d, which is not in the code", value)
			}
		}
	})
}
