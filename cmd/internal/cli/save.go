package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"bitply/cmd/internal/atomicfile"
)

// CheckOutput refuses an output that a running match or game has locked, even one of this
// process, or that is one of the inputs under whatever name. The inputs are those of another
// kind than the output; "-" is standard input, and an empty name is ignored.
func CheckOutput(output string, inputs ...string) error {
	info := regularFile(output)
	if info == nil {
		return nil // there is nothing to lose
	}
	for _, input := range inputs {
		if input != "-" && os.SameFile(info, regularFile(input)) {
			return BadInputf("will not write %s: that would replace the input %s", output, input)
		} else if input == "-" && isOpenAs(info, os.Stdin) {
			return BadInputf("will not write %s: that would replace the input on standard input", output)
		}
	}
	probe := flock.New(output, flock.SetFlag(os.O_RDWR))
	defer probe.Close()
	if free, err := probe.TryLock(); !free && err == nil {
		return BadInputf("will not write %s: it is in use by a running match or game", output)
	}
	return nil
}

// CheckWritable is [CheckOutput] for a file that is written after long work. It
// also tries the folder, and changes nothing.
func CheckWritable(output string, inputs ...string) error {
	if err := CheckOutput(output, inputs...); err != nil {
		return err
	}
	return BadInput(atomicfile.Try(output))
}

// regularFile returns nil for anything else.
func regularFile(path string) os.FileInfo {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

func isOpenAs(info os.FileInfo, stream *os.File) bool {
	open, _ := stream.Stat()
	return os.SameFile(info, open)
}

// Saver writes every output, by the rule of "Replacing files" in docs/files.md:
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
	lock    *flock.Flock
}

// Save is [Saver.Stream] for a text in memory, with the Saver's Continues.
func (s *Saver) Save(path, text string) error {
	if s.written == nil {
		s.written = map[string]string{}
	}
	continues := func(file io.Reader) bool {
		last := s.written[realPath(path)]
		limit := max(MaxTextBytes, len(last))
		old, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
		own := err == nil && string(old) == last
		if err != nil || len(old) > limit || s.Continues == nil {
			return own
		}
		return s.Continues(string(old), text, own)
	}
	err := s.Stream(path, continues, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err == nil {
		s.written[realPath(path)] = text
	}
	return err
}

// Stream replaces a file whole with what write writes to a buffer, at any size.
//
// If a file is there, continues reads as much of it as it needs, and reports whether
// the output is from the same source and no less complete. If not, or if continues is
// nil, the old file is kept and standard error says so, unless no byte has changed.
func (s *Saver) Stream(path string, continues func(old io.Reader) bool, write func(io.Writer) error) error {
	if s.lock == nil {
		s.lock = flock.New(s.Live, flock.SetFlag(os.O_RDONLY))
	}
	s.lock.Close() // or the checks would meet this Saver's own lock
	defer func() {
		// The lock is a shared one, since on Windows any other would keep readers out.
		if regularFile(s.Live) != nil {
			_ = s.lock.RLock() // where locks are not supported, the game goes ahead without
		}
	}()
	if err := CheckOutput(path, s.Inputs...); err != nil {
		return err
	}
	if wouldLose(path, continues) {
		kept, err := keep(path)
		if err != nil {
			return fmt.Errorf("cannot keep the old %s: %w", path, err)
		}
		defer func() {
			if old := digest(kept); old != "" && old == digest(path) {
				os.Remove(kept) // the write failed, or changed nothing
			} else {
				fmt.Fprintf(os.Stderr, "The old %s is kept as %s.\n", path, kept)
			}
		}()
	}
	return atomicfile.Write(path, func(file io.Writer) error {
		buffer := bufio.NewWriter(file)
		if err := write(buffer); err != nil {
			return err
		} else if err := buffer.Flush(); err != nil {
			return err
		}
		return CheckOutput(path) // a match may have begun meanwhile
	})
}

func wouldLose(path string, continues func(io.Reader) bool) bool {
	info := regularFile(path)
	if info == nil || info.Size() == 0 || isOpenAs(info, os.Stdout) || isOpenAs(info, os.Stderr) {
		return false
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

// digest is empty for a file that cannot be read.
func digest(path string) string {
	hash := xxhash.New()
	if copyFile(hash, path) != nil {
		return ""
	}
	return string(hash.Sum(nil))
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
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
		if err := duplicate(path, name); !errors.Is(err, os.ErrExist) {
			return name, err
		}
	}
}

// duplicate makes a hard link, or else a copy. It never replaces a file.
func duplicate(path, name string) error {
	// A symbolic link's target may be written in place, which would change a hard link too.
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && os.Link(path, name) == nil {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	if err = errors.Join(copyFile(file, path), file.Close()); err != nil {
		os.Remove(name)
	}
	return err
}
