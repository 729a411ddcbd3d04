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
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return nil, nil, err
	}
	m, err := resume(file, settings)
	if err != nil {
		file.Close()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, &Journal{file}, nil
}

func resume(file *os.File, settings Settings) (*Match, error) {
	if !lock(file) {
		return nil, errors.New("another arena is writing to it")
	}
	var stored Merger
	_, torn, err := stored.read(file)
	if errors.Is(err, ErrEmpty) {
		m := &Match{Settings: settings}
		return m, begin(file, m)
	}
	if err != nil {
		return nil, err
	}
	m := stored.Match()
	if err := settings.sameAs(m.Settings); err != nil {
		return nil, err
	}
	// The file has lost whatever in a name or a path was not UTF-8.
	m.Settings = settings
	for i, g := range m.Games {
		m.Games[i].Players = settings.names(stored.pairings, g.Index)
	}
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
	return m, err
}

// begin writes the header over what a kill has left of an earlier one.
func begin(file *os.File, m *Match) error {
	if err := file.Truncate(0); err != nil {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if err := m.Write(file); err != nil {
		return err
	}
	return file.Sync()
}

// Append writes a game, and waits until it is on the disk. It fails if the file
// has lost its name, as every further game would be lost with it.
func (j *Journal) Append(g Game) error {
	if err := json.NewEncoder(j.file).Encode(g); err != nil {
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
