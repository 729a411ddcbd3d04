package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	partSuffix = ".bitply-part"
	// maxBase leaves room for the suffix in a name of 255 bytes.
	maxBase = 230
	// maxParts bounds the writers of one file at one time.
	maxParts = 1000
	// Without locks, a part that nobody has written for this long is a dead writer's.
	abandonedAfter = 10 * time.Minute
)

var errHeld = errors.New("another writer holds the part")

// createPart makes an empty file beside target, and holds it until release. It
// takes the first name that no live writer has, so kills leave no pile of files.
func createPart(target string) (part *os.File, release func(), err error) {
	dir, base := filepath.Split(target)
	if len(base) > maxBase {
		base = strings.ToValidUTF8(base[:maxBase], "")
	}
	for n := 1; n <= maxParts; n++ {
		name := dir + base + partSuffix
		if n > 1 {
			name += strconv.Itoa(n)
		}
		removeAbandoned(name)
		part, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		// Until it is held, another writer may take the new part for an abandoned one.
		release, err := hold(name)
		if !errors.Is(err, errHeld) && isNamed(part, name) {
			return part, release, nil
		}
		release()
		part.Close()
	}
	return nil, nil, errors.New("too many programs are writing it")
}

func removeAbandoned(name string) {
	info, err := os.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	release, err := hold(name)
	defer release()
	if err == nil || !errors.Is(err, errHeld) && time.Since(info.ModTime()) > abandonedAfter {
		_ = os.Remove(name)
	}
}

func isNamed(file *os.File, name string) bool {
	open, _ := file.Stat()
	named, _ := os.Lstat(name)
	return os.SameFile(open, named)
}
