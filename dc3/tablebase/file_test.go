package tablebase

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"bitply/dc3"
	"bitply/dc3/internal/truth"
)

func smallImage() []byte {
	tb := small()
	return slices.Clone(tb.image)
}

func openImage(t *testing.T, image []byte) (*Tablebase, error) {
	path := filepath.Join(t.TempDir(), "dc3-5x4.tb")
	if err := os.WriteFile(path, image, 0o644); err != nil {
		t.Fatal(err)
	}
	tb, err := Open(path, dc3.Small)
	if err == nil {
		t.Cleanup(func() { tb.Close() })
	}
	return tb, err
}

// Users keep these files, so the bytes may change only with the format version.
func TestVersion2BytesNeverChange(t *testing.T) {
	if got := xxhash.Sum64(smallImage()); got != 0x264eaddebdc9a0f5 {
		t.Errorf("the 5x4 file hashes to %#x", got)
	}
}

func TestOpenNamesTheDamage(t *testing.T) {
	with := func(at int, value byte) []byte {
		image := smallImage()
		image[at] = value
		return image
	}
	for want, image := range map[string][]byte{
		"is empty":           nil,
		"not a bitply":       []byte("hello"),
		"within its header":  smallImage()[:100],
		"cut short, at":      smallImage()[:len(smallImage())-1],
		"size disagrees":     append(smallImage(), 0),
		"format version 9":   with(8, 9),
		"for a 7x4 board":    with(12, 7),
		"fails its checksum": with(40, 1),
	} {
		if _, err := openImage(t, image); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAlteredBodyGivesErrorsButNoWrongResult(t *testing.T) {
	good := small()
	random := rand.New(rand.NewPCG(4, 4))
	for range 10 {
		image := smallImage()
		image[len(image)-1-random.IntN(len(good.body.data))] ^= 1 << random.IntN(8)
		tb, err := openImage(t, image)
		if err != nil {
			t.Fatal(err)
		}
		for range 2000 {
			p := truth.RandomPosition(random, dc3.Small)
			if score, err := tb.Probe(p); err == nil && score != probe(t, good, p) {
				t.Fatalf("%s: a wrong %v", p.Compact(), score)
			}
		}
		if fresh, _ := openImage(t, image); !strings.Contains(fmt.Sprint(fresh.Verify()), "cannot be used") {
			t.Error("Verify missed a flipped bit")
		}
	}
}

func TestFileThatShrinksWhileMapped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot shrink")
	}
	tb, err := openImage(t, smallImage())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(tb.path, 0); err != nil {
		t.Fatal(err)
	}
	if _, err := tb.Probe(dc3.Small.Start()); err == nil || !strings.Contains(err.Error(), "while in use") {
		t.Errorf("got %v", err)
	}
}

func TestLibraryWarnsOnce(t *testing.T) {
	var warnings []error
	warn := func(err error) { warnings = append(warnings, err) }
	empty, damaged := NewLibrary(t.TempDir(), warn), NewLibrary("", warn)
	image := smallImage()
	image[len(image)-1]++
	damaged.opened.Do(func() { damaged.large, damaged.err = openImage(t, image) })
	if damaged.For(dc3.Large).Verify() == nil {
		t.Error("the damage was missed")
	}
	for range 2 {
		if empty.For(dc3.Large) != nil || damaged.For(dc3.Large) != nil {
			t.Error("found a tablebase in an empty folder, or went on with a damaged one")
		}
	}
	if len(warnings) != 2 || !errors.Is(warnings[0], ErrNotBuilt) {
		t.Errorf("warnings: %v", warnings)
	}
}
