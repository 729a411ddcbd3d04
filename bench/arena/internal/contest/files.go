package contest

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A player's folder is copied for every game, so whatever passes these limits is linked.
const (
	maxOwnFile    = 64 << 20
	maxSharedFile = 1 << 20
	maxCopyBytes  = 256 << 20
	maxCopyFiles  = 10_000
)

// File is something in a player's folder that its program gets.
type File struct {
	fs.FileInfo
	Path   string // from the folder
	Copied bool   // or else linked
}

// Folder returns where the player's relative paths start.
func (p Player) Folder() string {
	if filepath.IsAbs(p.Dir) {
		return p.Dir
	}
	return cmp.Or(filepath.Join(p.Base, p.Dir), ".")
}

// OwnsFolder is false for the roster's folder, the arena's, and those above, which hold other things too.
func (p Player) OwnsFolder() bool {
	folder, _ := filepath.Abs(p.Folder())
	base, _ := filepath.Abs(p.Base)
	way, err := filepath.Rel(folder, base)
	return err != nil || !filepath.IsLocal(way)
}

// Files lists all of a folder that the player owns. Of any other it opens only the
// folders that the settings name, and leaves out hidden files and results.
func (p Player) Files() (files []File) {
	owns, named := p.OwnsFolder(), p.namedPaths()
	largest, room := int64(maxSharedFile), int64(maxCopyBytes)
	if owns {
		largest = maxOwnFile
	}
	// What cannot be read here, the program could not read either.
	_ = fs.WalkDir(os.DirFS(p.Folder()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		info, err := entry.Info()
		wanted := owns || named[name]
		f := File{FileInfo: info, Path: filepath.FromSlash(name)}
		if err == nil && !isResults(info) && (wanted || !isIncidental(entry.Name())) {
			f.Copied = len(files) < maxCopyFiles && (info.IsDir() && wanted || info.Mode().IsRegular() && info.Size() <= min(largest, room))
			if files = append(files, f); f.Copied {
				room -= info.Size()
			}
		}
		if entry.IsDir() && !f.Copied {
			return fs.SkipDir
		}
		return nil
	})
	return files
}

// Results has the [fs.FileInfo] of each file that games are being recorded to, under any key. No
// player gets those. Even to copy one would drop its lock, which belongs to the whole process.
var Results sync.Map

func isResults(info fs.FileInfo) bool {
	for _, results := range Results.Range {
		if os.SameFile(info, results.(fs.FileInfo)) {
			return true
		}
	}
	return false
}

// isIncidental knows the names of what gathers in a folder without being part of a program.
func isIncidental(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".jsonl") || name == "__pycache__"
}

var pathInWord = regexp.MustCompile(`[^ =:,]+`)

// namedPaths returns whatever in the settings may be a relative path, and the folders on the way to it.
func (p Player) namedPaths() map[string]bool {
	named := map[string]bool{}
	for _, word := range slices.Concat(p.Command, p.Init) {
		for _, part := range append(pathInWord.FindAllString(word, -1), word) {
			for name := path.Clean(filepath.ToSlash(part)); name != "." && name != "/"; name = path.Dir(name) {
				named[name] = true
			}
		}
	}
	return named
}

var wayOut = regexp.MustCompile(`(^|[ =:,])(\./)?\.\.[/\\]`)

// anchor makes the paths that leave the player's folder absolute, as they would lead nowhere from its copy.
func (p Player) anchor(word string) string {
	folder, _ := filepath.Abs(p.Folder())
	return wayOut.ReplaceAllString(word, "${1}"+strings.ReplaceAll(folder, "$", "$$")+"/../")
}
