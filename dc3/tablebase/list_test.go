package tablebase

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestListHoldsWhatWasAddedAndNoMore(t *testing.T) {
	random, values := rand.New(rand.NewPCG(1, 1)), make([]byte, 40)
	for i := range values {
		values[i] = byte(200 - i)
	}
	for _, lowBits := range []uint{0, 1, 8} {
		code, want := newCode(lowBits, values...), map[uint32]byte{}
		w := listWriter{code: code}
		parts := []part{w.take()}
		// The gaps run from none to more than an entry can hold, and the last key is the highest.
		for key := uint64(5); want[math.MaxUint32] == 0; key += 1 + random.Uint64N(1<<random.IntN(1+random.IntN(27))) {
			key = min(key, math.MaxUint32)
			want[uint32(key)] = values[random.IntN(1+random.IntN(len(values)))]
			if w.add(uint32(key), want[uint32(key)]); random.IntN(1000) == 0 {
				parts = append(parts, w.take())
			}
		}
		parts = append(parts, w.take())
		packed := joinParts(parts...)
		list, err := openList(code, body{data: packed})
		if err != nil {
			t.Fatal(err)
		}
		for key := range want {
			for _, near := range []uint32{key - 1, key, key + 1, key + 300} {
				if got, found, err := list.get(near); err != nil || got != want[near] || found != (got != 0) {
					t.Fatalf("key %d has %d, %v, %v; want %d", near, got, found, err, want[near])
				}
			}
		}
	}
}

func FuzzList(f *testing.F) {
	code := newCode(1, 7, 9)
	w := listWriter{code: code}
	w.add(3, 7)
	w.add(90, 9)
	f.Add(joinParts(w.take()), uint32(90))
	f.Fuzz(func(t *testing.T, packed []byte, key uint32) {
		if list, err := openList(code, body{data: packed}); err == nil {
			if value, found, _ := list.get(key); found && value != 7 && value != 9 {
				t.Errorf("found %d, which is not in the code", value)
			}
		}
	})
}
