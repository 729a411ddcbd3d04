package play

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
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

// file is something in a player's folder that its program gets.
type file struct {
	fs.FileInfo
	path   string // from the folder
	copied bool   // or else linked
}

// folder returns where the player's relative paths start.
func (p Player) folder() string { return cmp.Or(within(p.Base, p.Dir), ".") }

func (p Player) locate(name string) string { return within(p.folder(), name) }

func within(folder, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// ownsFolder is false for the roster's folder, the arena's, and those above, which hold other things too.
func (p Player) ownsFolder() bool {
	folder, _ := filepath.Abs(p.folder())
	base, _ := filepath.Abs(p.Base)
	way, err := filepath.Rel(folder, base)
	return err != nil || !filepath.IsLocal(way)
}

// files lists all of a folder that the player owns. Of any other it opens only the
// folders that the settings name, and leaves out hidden files and results.
func (p Player) files() (files []file) {
	owns, named := p.ownsFolder(), p.namedPaths()
	largest, room := int64(maxSharedFile), int64(maxCopyBytes)
	if owns {
		largest = maxOwnFile
	}
	// What cannot be read here, the program could not read either.
	_ = fs.WalkDir(os.DirFS(p.folder()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		info, err := entry.Info()
		wanted := owns || named[name]
		f := file{FileInfo: info, path: filepath.FromSlash(name)}
		if err == nil && !isResults(info) && (wanted || !isIncidental(entry.Name())) {
			f.copied = len(files) < maxCopyFiles && (info.IsDir() && wanted || info.Mode().IsRegular() && info.Size() <= min(largest, room))
			if files = append(files, f); f.copied {
				room -= info.Size()
			}
		}
		if entry.IsDir() && !f.copied {
			return fs.SkipDir
		}
		return nil
	})
	return files
}

// Results has the [fs.FileInfo] of each file that games are being recorded to, under any
// key. No player gets those. On Solaris, even to copy one would drop its lock.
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

// pathsIn returns whatever in a word of a command may be a path.
func pathsIn(word string) []string { return append(pathInWord.FindAllString(word, -1), word) }

// namedPaths returns the paths in the settings, and the folders on the way to them.
func (p Player) namedPaths() map[string]bool {
	named := map[string]bool{}
	for _, word := range slices.Concat(p.Command, p.Init) {
		for _, part := range pathsIn(word) {
			for name := path.Clean(filepath.ToSlash(part)); name != "." && name != "/"; name = path.Dir(name) {
				named[name] = true
			}
		}
	}
	return named
}

// copyTo fills a working folder with the player's files.
func (p Player) copyTo(work string) error {
	source, err := filepath.Abs(p.folder())
	if err != nil {
		return err
	}
	owns := p.ownsFolder()
	for _, file := range p.files() {
		from, to := filepath.Join(source, file.path), filepath.Join(work, file.path)
		switch {
		case file.copied && file.IsDir():
			err = os.Mkdir(to, 0o755)
		case file.copied:
			err = copyFile(from, to, file)
		default:
			// A link within the player's own folder must lead to the copy.
			if target, err := os.Readlink(from); err == nil && owns && !filepath.IsAbs(target) && filepath.IsLocal(filepath.Join(file.path, "..", target)) {
				from = target
			}
			if err = os.Symlink(from, to); err != nil && runtime.GOOS == "windows" && !owns {
				_, err = os.Link(from, to), nil // there, symbolic links are a privilege
			}
		}
		if err != nil {
			return err
		}
	}
	// The player must not be blamed for a file system that runs no programs.
	if filepath.IsLocal(p.Command[0]) && p.CheckCommand() == nil {
		p.Dir = work
		return p.CheckCommand()
	}
	return nil
}

// copyFile keeps the time, by which Python and make tell what is up to date.
func copyFile(from, to string, info fs.FileInfo) error {
	in, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil // the program could not read it either
	} else if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
