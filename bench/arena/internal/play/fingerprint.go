package play

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// scriptEndings mark the arguments that are a program too. Any other file may be a log, which changes by itself.
var scriptEndings = []string{".py", ".jar", ".js", ".sh", ".pl", ".rb", ".lua"}

// Fingerprint returns whether the player's program can be started, and checksums of it and of its scripts.
func Fingerprint(p Player) (sums []uint64) {
	if p.CheckCommand() != nil {
		sums = append(sums, 0)
	}
	for _, word := range p.programs() {
		sums = append(sums, checksum(p.locate(word)))
	}
	return sums
}

// programs returns the words of the command that are programs. One in PATH is the machine's, and is left out.
func (p Player) programs() (words []string) {
	for i, word := range p.Command {
		if i == 0 && filepath.Base(word) != word || i > 0 && isScript(word) {
			words = append(words, word)
		}
	}
	return words
}

func isScript(name string) bool { return slices.Contains(scriptEndings, filepath.Ext(name)) }

// OtherFiles returns a checksum of all else that the player's program is made of: the folder
// that it owns, and the files that its scripts mention. Running it changes none of them.
func OtherFiles(p Player) uint64 {
	names := p.programs()
	for i := 0; i < len(names) && len(names) < maxCopyFiles; i++ {
		for _, name := range p.mentionedIn(names[i]) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if p.ownsFolder() {
		for _, file := range p.files() {
			if !file.IsDir() && !slices.ContainsFunc(strings.Split(file.path, string(filepath.Separator)), isIncidental) {
				names = append(names, file.path)
			}
		}
	}
	sum := xxhash.New()
	for _, name := range names {
		fmt.Fprintln(sum, filepath.ToSlash(name), checksum(p.locate(name)))
	}
	return sum.Sum64()
}

var (
	nameInScript = regexp.MustCompile(`[\pL\pN_][\pL\pN_./-]*`)
	// notData are the endings of the arena's own files and of logs. A bare word is seldom meant as a file.
	notData = []string{"", ".jsonl", ".csv", ".html", ".sgf", ".log"}
)

// mentionedIn returns the files beside a script that it names or imports. Data counts only
// where the program gets a copy, since otherwise it may be the program's own output.
func (p Player) mentionedIn(script string) (names []string) {
	if info, err := os.Stat(p.locate(script)); err != nil || !info.Mode().IsRegular() || info.Size() > maxSharedFile ||
		!isScript(script) && info.Mode()&0o100 == 0 {
		return nil
	}
	text, _ := os.ReadFile(p.locate(script))
	if bytes.Contains(text, []byte{0}) {
		return nil
	}
	words, beside, ending := nameInScript.FindAllString(string(text), -1), filepath.Dir(script), filepath.Ext(script)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		module := strings.ReplaceAll(word, ".", "/")
		tries := []string{word, filepath.Base(word), module + ending}
		inside, _ := os.ReadDir(p.locate(filepath.Join(beside, module)))
		for _, entry := range inside {
			if isScript(script) && filepath.Ext(entry.Name()) == ending {
				tries = append(tries, filepath.Join(module, entry.Name()))
			}
		}
		for _, name := range tries {
			name = filepath.Join(beside, name)
			info, err := os.Stat(p.locate(name))
			if err == nil && info.Mode().IsRegular() && (isScript(name) || info.Mode()&0o100 != 0 ||
				filepath.IsLocal(name) && filepath.Dir(name) == beside && !slices.Contains(notData, filepath.Ext(name))) {
				names = append(names, name)
			}
		}
	}
	return names
}

// checksum is that of what can be read, which for a missing file is nothing.
func checksum(path string) uint64 {
	sum := xxhash.New()
	if isFile(path) {
		if file, err := os.Open(path); err == nil {
			defer file.Close()
			_, _ = io.Copy(sum, file)
		}
	}
	return sum.Sum64()
}
