package arena

import (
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
	formatVersion = 2
)

type header struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
}

// version is the oldest that can hold the settings, so that older programs read what they can referee.
func (s Settings) version() int {
	if s.Swap != "" || s.AllowCentre {
		return 2
	}
	return 1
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

// IsMatchFile reports whether r starts as the file of a match or a tournament does, of whatever version.
func IsMatchFile(r io.Reader) bool {
	var h struct{ Format any }
	return json.NewDecoder(io.LimitReader(r, maxLineBytes)).Decode(&h) == nil && (h.Format == formatName || h.Format == tournamentFormat)
}

// Merger reads any number of files of one match, at a cost that depends only on
// their total size. The zero value is ready to use.
type Merger struct {
	match    *Match
	rules    contest.Game
	pairings [][2]int
	files    int
	room     int
	lastFile map[int]int // by a game's index
	texts    texts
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
	return readLines(r, func([]byte) recordReader { return mg })
}

func (mg *Merger) beginFile() { mg.files++ }

func (mg *Merger) readHeader(line []byte) error {
	var h header
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format == tournamentFormat:
		return errors.New("it holds a tournament, not a match")
	case h.Format != formatName:
		return errors.New("this is not the header of a match file")
	case h.Version > formatVersion || h.Version < 1 && err == nil:
		return fmt.Errorf("the match file has format version %d, and this program reads versions 1 to %d", h.Version, formatVersion)
	case err != nil:
		return err
	case mg.match != nil:
		return mg.match.Settings.sameAs(h.Settings)
	}
	if err := h.Settings.check(); err != nil {
		return err
	}
	mg.match, mg.pairings = &Match{Settings: h.Settings, Games: slices.Grow([]Game(nil), mg.room)}, h.Settings.pairings()
	mg.lastFile, mg.texts = map[int]int{}, texts{}
	mg.rules, _ = h.Settings.rules()
	return nil
}

func (mg *Merger) readRecord(line []byte) (repeated bool, err error) {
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
	if err := g.checkForm(); err != nil {
		return false, err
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
		mg.match.Games = append(mg.match.Games, mg.texts.compact(g))
		mg.match.arrivals = append(mg.match.arrivals, g.Index)
	}
	return known && file != mg.files, nil
}

// checkForm returns why a record that was read cannot be a game, or nil.
func (g Game) checkForm() error {
	if g.Index < 0 || g.Winner < -1 || g.Winner > 1 || g.Opening < 0 || g.Opening > len(g.Moves) || g.Reason == "" ||
		g.Fault != "" && (g.Winner < 0 || !slices.Contains(faults[:], g.Fault)) {
		return errors.New("this is not a whole game: its index, opening, winner, reason or fault is missing or out of range")
	}
	return nil
}

// texts holds one copy of each move and reason, which most games share.
type texts map[string]string

// compact shares a game's strings, and drops the room that decoding left to spare.
func (ts texts) compact(g Game) Game {
	share := func(text *string) {
		if known, ok := ts[*text]; ok {
			*text = known
		} else {
			ts[*text] = *text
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
	err := encoder.Encode(header{formatName, m.Settings.version(), m.Settings})
	for i := 0; i < len(m.Games) && err == nil; i++ {
		err = encoder.Encode(m.Games[i])
	}
	return err
}
