package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// Journal is a match file that grows as games finish.
type Journal struct{ file *os.File }

// Resume opens or creates a match's file, and returns the games already in it.
func Resume(path string, settings Settings) (*Match, *Journal, error) {
	m := &Match{Settings: settings}
	journal, err := openJournal(path, m.Write, func(r io.Reader) (int, error) {
		var stored Merger
		_, torn, err := stored.read(r)
		if err == nil {
			err = settings.sameAs(stored.match.Settings)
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

// openJournal locks a file, and has it read, or begun if it holds nothing yet. The
// reader returns how many bytes at the end are a torn line.
func openJournal(path string, start func(io.Writer) error, read func(io.Reader) (torn int, err error)) (*Journal, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	torn, err := 0, errors.New("another arena is writing to it")
	if lock(file) {
		torn, err = read(file)
	}
	if errors.Is(err, ErrEmpty) {
		err = begin(file, start)
	} else if err == nil {
		err = mend(file, torn)
	}
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Journal{file}, nil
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
	if err := start(file); err != nil {
		return err
	}
	return file.Sync()
}

// Append writes a game, and waits until it is on the disk. It fails if the file
// has lost its name, as every further game would be lost with it.
func (j *Journal) Append(g Game) error { return j.write(g) }

func (j *Journal) write(record any) error {
	if err := json.NewEncoder(j.file).Encode(record); err != nil {
		return err
	}
	if err := j.file.Sync(); err != nil {
		return err
	}
	if orphaned(j.file) {
		return fmt.Errorf("%s was deleted or replaced during the match", j.file.Name())
	}
	return nil
}

// Close closes the file.
func (j *Journal) Close() error { return j.file.Close() }
