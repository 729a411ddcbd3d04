package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"bitply/bench/arena/internal/contest"
)

// Journal is the file of a match or a tournament, which grows as games finish. If
// another program damages it, the Journal writes it back from memory.
type Journal struct {
	save  Restorer
	path  string
	file  *os.File
	lock  *flock.Flock
	left  os.FileInfo // the file as the Journal left it
	whole func(io.Writer) error
}

// Restorer writes a damaged file back whole. Foreign says that another file has taken its name.
type Restorer func(path string, foreign bool, write func(io.Writer) error) error

// Resume opens or creates a match's file, and returns the games already in it.
func Resume(path string, settings Settings, save Restorer) (*Match, *Journal, error) {
	m := &Match{Settings: settings}
	journal, err := openJournal(path, save, m.Write, m.Write, func(r io.Reader) (int, error) {
		var stored Merger
		_, torn, err := stored.read(r)
		if err == nil {
			m.Settings.Players = keepingUsualTime(settings.Players, stored.match.Settings.Players)
			err = m.Settings.sameAs(stored.match.Settings)
		}
		if err != nil {
			return 0, err
		}
		// The file has lost whatever in a name or a path was not UTF-8.
		m.Games = stored.Match().Games
		for i, g := range m.Games {
			m.Games[i].Players = settings.names(stored.pairings, g.Index)
		}
		return torn, nil
	})
	if err != nil {
		return nil, nil, err
	}
	return m, journal, nil
}

// keepingUsualTime lets a match that began with the usual time on a depth= or nodes= player go on as it began.
func keepingUsualTime(players, stored []Player) []Player {
	players = slices.Clone(players)
	for i, was := range stored[:min(len(stored), len(players))] {
		if p := &players[i]; p.Time == contest.NoLimit && was.Time == usualTime {
			p.Time, p.Hang = was.Time, was.Hang
		}
	}
	return players
}

// openJournal locks a file, and has it read, or begun if it holds nothing yet. The
// reader returns how many bytes at the end are a torn line.
func openJournal(path string, save Restorer, start, whole func(io.Writer) error, read func(io.Reader) (torn int, err error)) (*Journal, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	torn, err := read(file)
	if errors.Is(err, ErrEmpty) {
		err = begin(file, start)
	} else if err == nil {
		err = mend(file, torn)
	}
	j := &Journal{save: save, path: path, file: file, whole: whole, lock: flock.New(path)}
	if err == nil {
		_ = j.lock.RLock() // where locks are not supported, the match goes ahead without
		err = j.settle()
	}
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return j, nil
}

// mend drops a torn line, and leaves the file at the start of a new one.
func mend(file *os.File, torn int) error {
	end, err := file.Seek(-int64(torn)-1, io.SeekEnd)
	if err == nil {
		err = file.Truncate(end + 1)
	}
	last := []byte{0}
	if err == nil {
		_, err = file.Read(last)
	}
	if err == nil && last[0] != '\n' {
		_, err = file.WriteString("\n")
	}
	return err
}

// begin writes the header over what a kill has left of an earlier one.
func begin(file *os.File, start func(io.Writer) error) error {
	if err := file.Truncate(0); err != nil {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return start(file)
}

// Append writes a game that the match has gained, and waits until it is on the disk.
func (j *Journal) Append(g Game) error { return j.write(g) }

func (j *Journal) write(record any) error {
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if !j.intact() {
		return j.restore()
	}
	written, err := j.file.Write(append(line, '\n'))
	if err != nil {
		_ = j.settle() // a torn line is no other program's doing, and resuming drops it
		return err
	}
	size := j.left.Size() + int64(written)
	if err := j.settle(); err != nil || j.left.Size() == size {
		return err
	}
	return j.restore()
}

// settle waits for the disk, and notes the state of the file.
func (j *Journal) settle() error {
	info, err := j.file.Stat()
	if err != nil {
		return err
	}
	j.left = info
	contest.Results.Store(j, info)
	return j.file.Sync()
}

func (j *Journal) intact() bool {
	now, err := os.Stat(j.path)
	return err == nil && os.SameFile(now, j.left) && now.Size() == j.left.Size() && now.ModTime().Equal(j.left.ModTime())
}

func (j *Journal) restore() error {
	now, _ := os.Stat(j.path)
	foreign := now != nil && !os.SameFile(now, j.left)
	err := j.rewrite(func(path string, write func(io.Writer) error) error { return j.save(path, foreign, write) })
	if err != nil {
		return fmt.Errorf("%s was damaged, and cannot be written back: %w", j.path, err)
	}
	return nil
}

// rewrite replaces the whole file, and goes on in the new one.
func (j *Journal) rewrite(replace func(path string, write func(io.Writer) error) error) (err error) {
	j.lock.Close()
	j.file.Close() // Windows replaces no open file
	if err = os.MkdirAll(filepath.Dir(j.path), 0o755); err == nil {
		err = replace(j.path, j.whole)
	}
	if err == nil {
		j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_APPEND, 0)
	}
	if err != nil {
		return err
	}
	_ = j.lock.RLock()
	return j.settle()
}

// Close leaves the file whole.
func (j *Journal) Close() error {
	defer contest.Results.Delete(j)
	defer j.lock.Close()
	if !j.intact() {
		if err := j.restore(); err != nil {
			return err
		}
	}
	return j.file.Close()
}
