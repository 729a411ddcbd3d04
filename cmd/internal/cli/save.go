package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"

	"bitply/search/atomicfile"
)

// Saver writes every output, by the rule of "Replacing files" in docs/formats.md:
// where one would replace a file that it does not continue, that file is kept under
// a numbered name beside it.
type Saver struct {
	// Inputs are the files that are refused, as by [CheckOutput].
	Inputs []string
	// Continues tells Save whether text may take old's place. Own says that this Saver
	// wrote old. If Continues is nil, only its own text is replaced.
	Continues func(old, text string, own bool) bool
	// Live, if set, is the file of a running game. It is locked once it is saved.
	Live string

	written map[string]string // the last text, by real path
	unlock  func()
}

// Save is [Saver.Stream] for a text in memory, with the Saver's Continues.
func (s *Saver) Save(path, text string) error {
	continues := func(file io.Reader) bool {
		last := s.written[realPath(path)]
		limit := max(MaxTextBytes, len(last))
		data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
		if err != nil || len(data) > limit {
			return false
		}
		old := string(data)
		own := old == last
		if s.Continues == nil {
			return own
		}
		return s.Continues(old, text, own)
	}
	err := s.Stream(path, continues, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err != nil {
		return err
	}
	if s.written == nil {
		s.written = map[string]string{}
	}
	s.written[realPath(path)] = text
	return nil
}

// Stream replaces a file whole with what write writes to a buffer, at any size.
//
// If a file is there, continues reads as much of it as it needs, and reports whether
// the output is from the same source and no less complete. If not, or if continues is
// nil, the old file is kept and standard error says so, unless no byte has changed.
func (s *Saver) Stream(path string, continues func(old io.Reader) bool, write func(io.Writer) error) error {
	if s.unlock != nil {
		s.unlock() // or its own file would be refused
	}
	defer func() { s.unlock = lock(s.Live) }()
	if err := CheckOutput(path, s.Inputs...); err != nil {
		return err
	}
	if !wouldLose(path, continues) {
		return replace(path, write)
	}
	kept, err := keep(path)
	if err != nil {
		return fmt.Errorf("cannot keep the old %s: %w", path, err)
	}
	err = replace(path, write)
	if haveSameBytes(kept, path) {
		os.Remove(kept) // the write failed, or changed nothing
	} else {
		fmt.Fprintf(os.Stderr, "The old %s is kept as %s.\n", path, kept)
	}
	return err
}

func wouldLose(path string, continues func(io.Reader) bool) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, _ := stream.Stat(); os.SameFile(info, open) {
			return false
		}
	}
	old, err := os.Open(path)
	if err != nil {
		return true
	}
	defer old.Close()
	return continues == nil || !continues(old)
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return path
}

func haveSameBytes(a, b string) bool {
	first := digest(a)
	return first != "" && first == digest(b)
}

// digest is empty for a file that cannot be read.
func digest(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := xxhash.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return string(hash.Sum(nil))
}

// keep gives a file such as game.sgf the first free name of game.1.sgf, game.2.sgf
// and so on. The file stays where it is too, so that a kill loses nothing.
func keep(path string) (name string, err error) {
	extension := filepath.Ext(path)
	if extension == filepath.Base(path) {
		extension = ""
	}
	for n := 1; ; n++ {
		name = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, extension), n, extension)
		if err := duplicate(path, name); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}

// duplicate makes a hard link, or else a copy. It never replaces a file.
func duplicate(path, name string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && os.Link(path, name) == nil {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	claim, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	claim.Close()
	err = atomicfile.Write(name, func(w io.Writer) error {
		old, err := os.Open(path)
		if err != nil {
			return err
		}
		defer old.Close()
		_, err = io.Copy(w, old)
		return err
	})
	if err != nil {
		os.Remove(name)
	}
	return err
}
