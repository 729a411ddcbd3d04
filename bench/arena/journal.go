package arena

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"bitply/bench/arena/internal/play"
)

// Saver replaces a file whole with what write writes. It keeps the old file under
// another name, unless continues says that the new one is its successor.
type Saver func(path string, continues func(old io.Reader) bool, write func(io.Writer) error) error

// journal is an event's file, which grows as games finish. If another program damages it,
// the journal writes it back from memory. A nil journal writes nothing.
type journal struct {
	path  string
	whole func(io.Writer) error
	save  Saver
	say   func(string)
	// lock is a shared one, since on Windows any other would keep readers out. Where
	// locks are not supported, the event goes ahead without.
	lock *flock.Flock
	file *os.File
	left os.FileInfo // the file as the journal left it
}

// Resume opens or creates the event's file, and takes in its games. It says how the
// roster has changed, and later if the file had to be written back.
func (e *Event) Resume(path string, save Saver, say func(string)) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	j := &journal{path: path, whole: e.Write, save: save, say: say, lock: flock.New(path, flock.SetFlag(os.O_RDONLY))}
	_ = j.lock.RLock()
	stored := &Event{kind: e.kind}
	file, err := os.Open(path)
	if err == nil {
		_, err = stored.Read(file)
		file.Close()
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrEmpty) {
		stored.outdated, err = true, nil
	}
	if err == nil {
		err = e.takeOver(stored, say)
	}
	if err == nil && stored.outdated {
		err = j.rewrite(true)
	} else if err == nil {
		if err = j.open(); err == nil && len(e.rosters) > len(stored.rosters) {
			err = j.write(e.roster())
		}
	}
	if err != nil {
		j.release()
		return fmt.Errorf("%s: %w", path, err)
	}
	e.journal = j
	return nil
}

// takeOver goes on from what the event's file holds, which may be nothing.
func (e *Event) takeOver(stored *Event, say func(string)) error {
	if stored.boards != nil {
		// A match that began with the usual time on a depth= or nodes= player goes on as it began.
		now, then := e.boards[0].Players, stored.boards[0].Players
		for i := range min(len(now), len(then)) {
			if now[i].Time == play.NoLimit && then[i].Time == usualTime {
				now[i].Time, now[i].Hang = then[i].Time, then[i].Hang
				e.entrants()[i].Player = now[i]
			}
		}
		if err := e.sameAs(stored); err != nil {
			return err
		}
		e.games, e.played, e.checks = stored.games, stored.played, stored.checks
	}
	return e.succeed(stored.rosters, say)
}

// Close leaves the file that [Event.Resume] opened whole.
func (e *Event) Close() error {
	defer e.journal.release()
	if !e.journal.intact() {
		return e.journal.restore()
	}
	return nil
}

// open goes on at the end of the file.
func (j *journal) open() (err error) {
	if j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return err
	}
	j.lock.Close() // on Solaris, reading the file has dropped it
	_ = j.lock.RLock()
	return j.settle()
}

func (j *journal) release() {
	play.Results.Delete(j)
	j.lock.Close()
	j.file.Close()
}

// settle waits for the disk, and notes the state of the file.
func (j *journal) settle() error {
	info, err := j.file.Stat()
	if err != nil {
		return err
	}
	j.left = info
	play.Results.Store(j, info)
	return j.file.Sync()
}

func (j *journal) intact() bool {
	now, err := os.Stat(j.path)
	return err == nil && os.SameFile(now, j.left) && now.Size() == j.left.Size() && now.ModTime().Equal(j.left.ModTime())
}

// write appends what the event has just gained, and waits until it is on the disk.
func (j *journal) write(record any) error {
	if j == nil {
		return nil
	} else if !j.intact() {
		return j.restore()
	}
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	size := j.left.Size()
	written, err := j.file.Write(append(line, '\n'))
	// It settles after an error too: a torn line is no other program's doing, and resuming drops it.
	if err := cmp.Or(err, j.settle()); err != nil || j.left.Size() == size+int64(written) {
		return err
	}
	return j.restore()
}

func (j *journal) restore() error {
	j.say(fmt.Sprintf("Another program changed or removed %s, so it is written back.", j.path))
	now, _ := os.Stat(j.path)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(j.path), 0o755), j.rewrite(os.SameFile(now, j.left))); err != nil {
		return fmt.Errorf("%s was damaged, and cannot be written back: %w", j.path, err)
	}
	return nil
}

// rewrite replaces the whole file, and goes on in the new one. Own says that no other file has taken its name.
func (j *journal) rewrite(own bool) error {
	j.release() // Windows replaces no open file
	if err := j.save(j.path, func(io.Reader) bool { return own }, j.whole); err != nil {
		return err
	}
	return j.open()
}
