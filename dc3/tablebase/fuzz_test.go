package tablebase

import (
	"math/rand/v2"
	"testing"

	"github.com/cespare/xxhash/v2"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
)

// The file is too large to fuzz whole, so the fuzzer patches and cuts a good one.
// With the checksums mended, answers may be wrong, but nothing may crash.
func FuzzDecode(f *testing.F) {
	f.Add(uint32(16), []byte{1}, uint32(0), false)
	f.Add(uint32(2000), []byte{255, 255, 255, 255}, uint32(0), true)
	good := small()
	var positions []dc3.Position
	for random := rand.New(rand.NewPCG(1, 1)); len(positions) < 300; {
		positions = append(positions, truth.RandomPosition(random, dc3.Small))
	}
	f.Fuzz(func(t *testing.T, at uint32, patch []byte, cut uint32, mend bool) {
		image := smallImage()
		copy(image[int(at)%len(image):], patch)
		if start := good.header.bodyStart(); mend {
			for i := range good.header.blocks() {
				order.PutUint64(image[headerBytes+8*i:], xxhash.Sum64(image[start+i*blockBytes:min(len(image), start+(i+1)*blockBytes)]))
			}
			order.PutUint64(image[start-8:], xxhash.Sum64(image[:start-8]))
		}
		tb, err := decode(image[:len(image)-int(cut)%len(image)], dc3.Small)
		if err != nil {
			return
		}
		for _, p := range positions {
			want, _ := good.Probe(p)
			if got, err := tb.Probe(p); err == nil && got != want && !mend {
				t.Fatalf("%v, not %v, for\n%v", got, want, p)
			}
		}
	})
}
