package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"bitply/search/atomicfile"
)

// Saver writes games, logs and results. Where one would replace something that
// it does not continue, the old file is kept under a numbered name beside it.
type Saver struct {
	// Inputs are the files that are refused, as by [CheckOutput].
	Inputs []string
	// Continues reports whether text may take old's place. Own says that this Saver
	// wrote old. If Continues is nil, only its own text is replaced.
	Continues func(old, text string, own bool) bool
	// Live, if set, is the file of a running game. It is locked once it is saved.
	Live string

	written map[string]string // the last text, by real path
	unlock  func()
}

// Save writes a file whole, and tells standard error of an old one that it keeps.
func (s *Saver) Save(path, text string) error {
	defer s.lockLive()
	if err := CheckOutput(path, s.Inputs...); err != nil {
		return err
	}
	kept := ""
	if s.wouldLose(path, text) {
		var err error
		if kept, err = keep(path); err != nil {
			return fmt.Errorf("cannot keep the old %s: %w", path, err)
		}
	}
	if err := WriteText(path, text); err != nil {
		if kept != "" && isSameFile(kept, path) {
			os.Remove(kept)
		}
		return err
	}
	if kept != "" {
		fmt.Fprintf(os.Stderr, "The old %s is kept as %s.\n", path, kept)
	}
	if s.written == nil {
		s.written = map[string]string{}
	}
	s.written[realPath(path)] = text
	return nil
}

// lockLive follows every save, which makes a new file or drops the lock on the old.
func (s *Saver) lockLive() {
	if s.unlock != nil {
		s.unlock()
	}
	s.unlock = lock(s.Live)
}

func (s *Saver) wouldLose(path, text string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, _ := stream.Stat(); os.SameFile(info, open) {
			return false
		}
	}
	if info.Size() > MaxTextBytes {
		return true
	}
	data, err := os.ReadFile(path)
	old := string(data)
	if err != nil || old == text {
		return err != nil
	}
	own := old == s.written[realPath(path)]
	if s.Continues == nil {
		return !own
	}
	return !s.Continues(old, text, own)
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

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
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
