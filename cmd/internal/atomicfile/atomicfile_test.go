package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// holds checks a file's text, and that its folder has only the other names.
func holds(t *testing.T, path, want string, others ...string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if entry.Name() != filepath.Base(path) && !slices.Contains(others, entry.Name()) {
			t.Errorf("%s was left", entry.Name())
		}
	}
}

func TestFailureLeavesTheOldFileAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("é", 125))
	must(t, Write(path, text("old")))
	if err := Write(path, func(w io.Writer) error { text("half")(w); return io.ErrNoProgress }); err != io.ErrNoProgress {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
	err := Write(path, func(w io.Writer) error { w.(*os.File).Close(); return text("new")(w) })
	if !errors.Is(err, fs.ErrClosed) || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
	func() {
		defer func() { recover() }()
		Write(path, func(io.Writer) error { panic("fault") })
	}()
	holds(t, path, "old")
	if err := Write(filepath.Join(t.TempDir(), "no", "file"), text("")); !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), partSuffix) {
		t.Errorf("got %v", err)
	}
}

func TestPartOfAKilledWriterIsRemoved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path+partSuffix, []byte("a longer half"), 0o644))
	release, err := hold(path + partSuffix)
	if release(); err != nil {
		must(t, os.Chtimes(path+partSuffix, time.Time{}, time.Now().Add(-2*abandonedAfter)))
	}
	must(t, Write(path, text("new")))
	holds(t, path, "new")
}

func TestWritersSideBySide(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, Write(path, func(w io.Writer) error { return errors.Join(text("out")(w), Write(path, text("inner")), text("er")(w)) }))
	holds(t, path, "outer")
	if runtime.GOOS == "windows" {
		return // where a file that is being read cannot be replaced
	}
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			for range 200 {
				err := Write(path, func(w io.Writer) error { return errors.Join(text("out")(w), text("er")(w)) })
				if got, _ := os.ReadFile(path); err != nil || string(got) != "outer" {
					t.Errorf("read %q after %v", got, err)
				}
			}
		})
	}
	writers.Wait()
	holds(t, path, "outer")
}

func TestLinksAndModesStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and modes")
	}
	dir := t.TempDir()
	path, link, loop := filepath.Join(dir, "file"), filepath.Join(dir, "link"), filepath.Join(dir, "loop")
	must(t, os.Symlink("file", link), os.Symlink("loop", loop), Write(link, text("old")), os.Chmod(path, 0o600), Write(link, text("new")))
	if Write(link, func(w io.Writer) error { text("half")(w); return io.EOF }) == nil || Write(loop, text("")) == nil {
		t.Error("a failure was not reported")
	}
	holds(t, path, "new", "link", "loop")
	if info, _ := os.Stat(path); info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestOpenFilesAreWrittenInPlace(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(t, err)
	defer reader.Close()
	file, err := os.Create(filepath.Join(t.TempDir(), "file"))
	must(t, err)
	defer file.Close()
	name := func(f *os.File) string { return fmt.Sprint("/dev/fd/", f.Fd()) }
	if _, err := os.Stat(name(file)); err != nil {
		t.Skip(err)
	}
	must(t, Write(name(writer), text("piped")), writer.Close(), Write(name(file), text("same")))
	piped, _ := io.ReadAll(reader)
	same := make([]byte, 4)
	if file.ReadAt(same, 0); string(piped) != "piped" || string(same) != "same" {
		t.Errorf("read %q and %q", piped, same)
	}
}

func BenchmarkWrite(b *testing.B) {
	path, write := filepath.Join(b.TempDir(), "state"), text(strings.Repeat("x", 4096))
	for b.Loop() {
		if err := Write(path, write); err != nil {
			b.Fatal(err)
		}
	}
}
