package contest

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// scriptEndings mark the arguments that are a program too. Any other file may be a log, which changes by itself.
var scriptEndings = []string{".py", ".jar", ".js", ".sh", ".pl", ".rb", ".lua"}

// Fingerprint returns numbers that change when the player's program does: whether it can be
// started, and checksums of it and of its scripts. A program in PATH is the machine's, and is left out.
func Fingerprint(p Player) (sums []uint64) {
	if p.CheckCommand() != nil {
		sums = append(sums, 0)
	}
	for i, word := range p.Command {
		if i == 0 && filepath.Base(word) == word || i > 0 && !slices.Contains(scriptEndings, filepath.Ext(word)) {
			continue
		}
		if !filepath.IsAbs(word) {
			word = filepath.Join(p.Folder(), word)
		}
		sums = append(sums, checksum(word))
	}
	return sums
}

// checksum is that of what can be read, which for a missing file is nothing.
func checksum(path string) uint64 {
	sum := xxhash.New()
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if file, err := os.Open(path); err == nil {
			defer file.Close()
			_, _ = io.Copy(sum, file)
		}
	}
	return sum.Sum64()
}
