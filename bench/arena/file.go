package arena

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"bitply/bench/arena/internal/contest"
)

// A match file is JSON Lines: a header, then a Game on each line.
const (
	formatName    = "bitply-match"
	formatVersion = 1
	maxLineBytes  = 16 << 20
	headerStart   = `{"format":"` + formatName + `"`
)

type header struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
}

// ErrEmpty is the error for a file that is empty, or was cut in its first line.
var ErrEmpty = errors.New("it holds no match")

// Read reads a match file. It ignores a last line that a kill has cut short.
func Read(r io.Reader) (*Match, error) {
	var one Merger
	if _, err := one.Read(r); err != nil {
		return nil, err
	}
	return one.Match(), nil
}

// IsMatchFile reports whether r starts as a match file does, of whatever version.
func IsMatchFile(r io.Reader) bool {
	var h struct{ Format any }
	return json.NewDecoder(io.LimitReader(r, maxLineBytes)).Decode(&h) == nil && h.Format == formatName
}

// Merger reads any number of files of one match, at a cost that depends only on
// their total size. The zero value is ready to use.
type Merger struct {
	match    *Match
	rules    contest.Game
	pairings [][2]int
	files    int
	lastFile map[int]int // by a game's index
	// texts holds one copy of each move and reason, which most games share.
	texts map[string]string
}

// Read adds a file's games. It returns how many were left out because an earlier
// file had a game with that index.
func (mg *Merger) Read(r io.Reader) (repeated int, err error) {
	repeated, _, err = mg.read(r)
	return repeated, err
}

// Match returns all that has been read, or nil if no file held a match.
func (mg *Merger) Match() *Match {
	if mg.match != nil {
		slices.SortFunc(mg.match.Games, byIndex)
	}
	return mg.match
}

// read also returns how many bytes at the end are a torn line.
func (mg *Merger) read(r io.Reader) (repeated, torn int, err error) {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLineBytes)
	unended := false
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		unended = advance > 0 && data[advance-1] != '\n'
		torn = advance
		return advance, line, err
	})
	mg.files++
	number, begun := 1, false
	for ; scanner.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		cut := unended && !json.Valid(line)
		switch {
		case len(line) == 0:
		case bytes.Contains(line, []byte("}\r{")):
			err = errors.New("it holds several records parted by a bare CR; save the file with LF line endings")
		case cut && begun:
			return repeated, torn, nil
		case cut && isCutHeader(line):
			return 0, 0, fmt.Errorf("%w: its first line is cut short", ErrEmpty)
		case !begun:
			begun, err = true, mg.readHeader(line)
		default:
			var again bool
			if again, err = mg.readGame(line); again {
				repeated++
			}
		}
		if err != nil {
			return 0, 0, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return 0, 0, fmt.Errorf("line %d is longer than %d MB", number, maxLineBytes>>20)
	case err == nil && !begun:
		return 0, 0, ErrEmpty
	}
	return repeated, 0, scanner.Err()
}

// isCutHeader is strict, because a file that holds only a cut header is written over.
func isCutHeader(line []byte) bool {
	return bytes.HasPrefix([]byte(headerStart), line[:min(len(line), len(headerStart))]) &&
		json.NewDecoder(bytes.NewReader(line)).Decode(new(any)) == io.ErrUnexpectedEOF
}

func (mg *Merger) readHeader(line []byte) error {
	var h header
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != formatName:
		return errors.New("this is not the header of a match file")
	case h.Version != formatVersion && (h.Version > 0 || err == nil):
		return fmt.Errorf("the match file has format version %d, and this program reads version %d", h.Version, formatVersion)
	case err != nil:
		return err
	case mg.match != nil:
		return mg.match.Settings.sameAs(h.Settings)
	}
	if err := h.Settings.check(); err != nil {
		return err
	}
	mg.match, mg.pairings = &Match{Settings: h.Settings}, h.Settings.pairings()
	mg.lastFile, mg.texts = map[int]int{}, map[string]string{}
	mg.rules, _ = h.Settings.rules()
	return nil
}

func (mg *Merger) readGame(line []byte) (repeated bool, err error) {
	record := struct {
		Game
		Format any `json:"format"`
	}{Game: Game{Index: -1}}
	if err := json.Unmarshal(line, &record); err != nil {
		return false, err
	}
	// Files of one match that were joined by cat repeat its header.
	if record.Format == formatName {
		return false, mg.readHeader(line)
	}
	g := record.Game
	if g.Index < 0 || g.Winner < -1 || g.Winner > 1 || g.Opening < 0 || g.Opening > len(g.Moves) || g.Reason == "" ||
		g.Fault != "" && (g.Winner < 0 || !slices.Contains(faults[:], g.Fault)) {
		return false, errors.New("this is not a whole game: its index, opening, winner, reason or fault is missing or out of range")
	}
	if g.Players != mg.match.Settings.names(mg.pairings, g.Index) {
		return false, fmt.Errorf("game %d is not between %q in this match", g.Index, g.Players)
	}
	if _, err := replay(mg.rules, g.Moves); err != nil {
		return false, fmt.Errorf("game %d, %w", g.Index, err)
	}
	file, known := mg.lastFile[g.Index]
	mg.lastFile[g.Index] = mg.files
	if !known {
		mg.match.Games = append(mg.match.Games, mg.compact(g))
	}
	return known && file != mg.files, nil
}

// compact shares a game's strings, and drops the room that decoding left to spare.
func (mg *Merger) compact(g Game) Game {
	share := func(text *string) {
		if known, ok := mg.texts[*text]; ok {
			*text = known
		} else {
			mg.texts[*text] = *text
		}
	}
	g.Moves, g.Seconds = slices.Clone(g.Moves), slices.Clone(g.Seconds)
	for i := range g.Moves {
		share(&g.Moves[i])
	}
	for _, text := range [...]*string{&g.Players[0], &g.Players[1], &g.Taglines[0], &g.Taglines[1], &g.Reason, &g.Fault} {
		share(text)
	}
	return g
}

// Merge adds the games of another part of the match. It returns how many were
// left out because the match already had a game with that index.
func (m *Match) Merge(part *Match) (repeated int, err error) {
	if err := m.Settings.sameAs(part.Settings); err != nil {
		return 0, err
	}
	known := make(map[int]bool, len(m.Games)+len(part.Games))
	for _, g := range m.Games {
		known[g.Index] = true
	}
	for _, g := range part.Games {
		if known[g.Index] {
			repeated++
		} else {
			m.Games, known[g.Index] = append(m.Games, g), true
		}
	}
	slices.SortFunc(m.Games, byIndex)
	return repeated, nil
}

func byIndex(a, b Game) int { return cmp.Compare(a.Index, b.Index) }

// Write writes the whole match file.
func (m *Match) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	err := encoder.Encode(header{formatName, formatVersion, m.Settings})
	for i := 0; i < len(m.Games) && err == nil; i++ {
		err = encoder.Encode(m.Games[i])
	}
	return err
}
