package arena

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
)

// A match file is JSON Lines: a header, then a Game on each line.
const (
	formatName    = "bitply-match"
	formatVersion = 1
	maxLineBytes  = 16 << 20
)

type header struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
}

// Read reads a match file. It ignores a last line that a kill has cut short.
func Read(r io.Reader) (*Match, error) {
	m, _, err := read(r)
	if err == nil && m == nil {
		err = errors.New("it holds no match")
	}
	return m, err
}

// read also returns how many bytes at the end are a torn line. An empty file
// gives a nil Match.
func read(r io.Reader) (m *Match, torn int, err error) {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLineBytes)
	unended := false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		unended = advance > 0 && data[advance-1] != '\n'
		torn = advance
		return advance, line, err
	})
	number := 1
	for ; scanner.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		switch {
		case len(line) == 0:
		case m != nil && unended && !json.Valid(line):
			return m, torn, nil
		case m == nil:
			m, err = readHeader(line)
		default:
			err = m.readGame(line)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return nil, 0, fmt.Errorf("line %d is longer than %d MB", number, maxLineBytes>>20)
	}
	return m, 0, scanner.Err()
}

func readHeader(line []byte) (*Match, error) {
	var h header
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != formatName:
		return nil, errors.New("this is not the header of a match file")
	case h.Version != formatVersion && (h.Version > 0 || err == nil):
		return nil, fmt.Errorf("the match file has format version %d, and this program reads version %d", h.Version, formatVersion)
	case err != nil:
		return nil, err
	}
	return &Match{Settings: h.Settings}, h.Settings.check()
}

func (m *Match) readGame(line []byte) error {
	// Files of one match that were joined by cat repeat its header.
	if again, err := readHeader(line); again != nil && err == nil {
		return m.Settings.sameAs(again.Settings)
	}
	g := Game{Index: -1}
	if err := json.Unmarshal(line, &g); err != nil {
		return err
	}
	if g.Index < 0 || g.Winner < -1 || g.Winner > 1 || g.Opening < 0 || g.Opening > len(g.Moves) || g.Reason == "" ||
		g.Fault != "" && (g.Winner < 0 || !slices.Contains(faults[:], g.Fault)) {
		return errors.New("this is not a whole game: its index, opening, winner, reason or fault is missing or out of range")
	}
	if _, players := fixture(m.Settings.pairings(), g.Index); g.Players != [2]string{m.Settings.Players[players[0]].Name, m.Settings.Players[players[1]].Name} {
		return fmt.Errorf("game %d is not between %q in this match", g.Index, g.Players)
	}
	rules, _ := m.Settings.rules()
	if _, err := replay(rules, g.Moves); err != nil {
		return fmt.Errorf("game %d, %w", g.Index, err)
	}
	m.add(g)
	return nil
}

// sameAs names the first setting that differs. JSON hides nil against empty.
func (s Settings) sameAs(other Settings) error {
	a, b := reflect.ValueOf(s), reflect.ValueOf(other)
	for i := range a.NumField() {
		ours, _ := json.Marshal(a.Field(i).Interface())
		theirs, _ := json.Marshal(b.Field(i).Interface())
		if !bytes.Equal(ours, theirs) {
			return fmt.Errorf("it is from another match: %s is %.600s there, and %.600s here", a.Type().Field(i).Name, theirs, ours)
		}
	}
	return nil
}

// Merge adds the games of another part of the match. It returns how many were
// left out because the match already had a game with that index.
func (m *Match) Merge(part *Match) (repeated int, err error) {
	if err := m.Settings.sameAs(part.Settings); err != nil {
		return 0, err
	}
	for _, g := range part.Games {
		if !m.add(g) {
			repeated++
		}
	}
	return repeated, nil
}

// Write writes the whole match file.
func (m *Match) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	err := encoder.Encode(header{formatName, formatVersion, m.Settings})
	for i := 0; i < len(m.Games) && err == nil; i++ {
		err = encoder.Encode(m.Games[i])
	}
	return err
}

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
	m, torn, err := read(file)
	if err != nil {
		return nil, err
	}
	if m == nil {
		m = &Match{Settings: settings}
		return m, m.Write(file)
	}
	if err := settings.sameAs(m.Settings); err != nil {
		return nil, err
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

// Append writes a game, and waits until it is on the disk.
func (j *Journal) Append(g Game) error {
	if err := json.NewEncoder(j.file).Encode(g); err != nil {
		return err
	}
	return j.file.Sync()
}

// Close closes the file.
func (j *Journal) Close() error { return j.file.Close() }
