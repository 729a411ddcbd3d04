package arena

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unique"

	"bitply/bench/arena/internal/play"
)

// An event's file is JSON Lines: a header, then games, and in a tournament also rosters and checks.
const (
	formatPrefix  = "bitply-"
	formatVersion = 2
	maxLineBytes  = 16 << 20
)

type header struct {
	Format   string     `json:"format"`
	Version  int        `json:"version"`
	Settings Settings   `json:"settings,omitzero"` // of a match
	Boards   []Settings `json:"boards,omitzero"`   // of a tournament
}

// kind is empty unless the format is an event's.
func (h header) kind() string {
	return map[string]string{formatPrefix + match: match, formatPrefix + tournament: tournament}[h.Format]
}

type checkLine struct {
	Check *play.Check `json:"check"`
}

// lineOf hides the index of a tournament's game.
func (e *Event) lineOf(g *Game) any {
	if e.kind == match {
		return g
	}
	return struct {
		*Game
		Index int `json:"index,omitzero"`
	}{Game: g}
}

// Write writes the event's whole file, with the games that no longer count.
func (e *Event) Write(w io.Writer) (err error) {
	encoder := json.NewEncoder(w)
	put := func(line any) {
		if err == nil {
			err = encoder.Encode(line)
		}
	}
	h := header{Format: formatPrefix + e.kind, Version: formatVersion}
	for _, b := range e.boards {
		h.Boards = append(h.Boards, b.Settings)
	}
	if e.kind == match {
		h.Settings, h.Boards = h.Boards[0], nil
	}
	put(h)
	for i, r := range e.rosters {
		if e.kind == tournament && (i+1 == len(e.rosters) || !r.equals(e.rosters[i+1])) {
			put(r)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(e.checks)) {
		put(checkLine{new(e.checks[id])})
	}
	for _, g := range e.games {
		put(e.lineOf(g))
	}
	return err
}

// ErrEmpty is the error for a file that is empty, or was cut before its entrants.
var ErrEmpty = errors.New("it holds no match")

// IsEventFile reports whether r starts as the file of a match or a tournament does, of whatever version.
func IsEventFile(r io.Reader) bool {
	var h header
	_ = json.NewDecoder(io.LimitReader(r, maxLineBytes)).Decode(&h) // another version may have other types
	return h.kind() != ""
}

// Read adds a file of the event, but for a last line that a kill has cut short. It returns how many
// games the event had already. Of a tournament's rosters, the newest is in force.
func (e *Event) Read(r io.Reader) (repeated int, err error) {
	scanner, unended := bufio.NewScanner(r), false
	scanner.Buffer(nil, maxLineBytes)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		unended = advance > 0 && data[advance-1] != '\n'
		return advance, line, err
	})
	number, begun := 1, false
	for ; scanner.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		cut, again := unended && !json.Valid(line), false
		switch e.outdated = e.outdated || unended; {
		case bytes.Contains(line, []byte("}\r{")):
			err = errors.New("it holds several records parted by a bare CR; save the file with LF line endings")
		case len(line) == 0, cut && begun:
		case cut && isCutHeader(line):
			return 0, fmt.Errorf("%w: its first line is cut short", ErrEmpty)
		case !begun:
			begun, err = true, e.readHeader(line)
		default:
			again, err = e.readLine(line)
		}
		if err != nil {
			return 0, fmt.Errorf("line %d: %w", number, err)
		} else if again {
			repeated++
		}
	}
	slices.SortStableFunc(e.rosters, func(a, b roster) int { return a.Since.Compare(b.Since) })
	switch err = scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		err = fmt.Errorf("line %d is longer than %d MB", number, maxLineBytes>>20)
	case err == nil && (!begun || len(e.rosters) == 0):
		err = ErrEmpty
	}
	return repeated, err
}

// isCutHeader is strict, because a file that holds only a cut header is written over.
func isCutHeader(line []byte) bool {
	begins := func(kind string) bool {
		start := `{"format":"` + formatPrefix + kind + `"`
		return strings.HasPrefix(start, string(line[:min(len(line), len(start))]))
	}
	return (begins(match) || begins(tournament)) && json.NewDecoder(bytes.NewReader(line)).Decode(new(any)) == io.ErrUnexpectedEOF
}

func (e *Event) readHeader(line []byte) error {
	var h header
	var file *Event
	err := json.Unmarshal(line, &h)
	switch kind := h.kind(); {
	case kind == "":
		err = errors.New("this is not the header of a match or a tournament")
	case e.kind != "" && kind != e.kind:
		err = fmt.Errorf("it holds a %s, not a %s", kind, e.kind)
	case h.Version > formatVersion || h.Version < 1 && err == nil:
		err = fmt.Errorf("the %s file has format version %d, and this program reads versions 1 to %d", kind, h.Version, formatVersion)
	case err != nil:
	case kind == match:
		file, err = NewMatch(h.Settings)
	default:
		file, err = newEvent(tournament, h.Boards...)
	}
	if err != nil {
		return err
	} else if e.boards != nil {
		return e.sameAs(file)
	}
	// A match's games are the same in both versions, but a tournament's rosters are not.
	file.outdated = e.outdated || file.kind == tournament && h.Version < formatVersion
	*e = *file
	return nil
}

// readLine reports whether the line is a game that the event had already.
func (e *Event) readLine(line []byte) (repeated bool, err error) {
	record := struct {
		Format any `json:"format"`
		roster
		checkLine
		Game
	}{Game: Game{Index: -1, Sides: new(play.Sides)}}
	switch err := json.Unmarshal(line, &record); {
	case err != nil:
		return false, err
	case record.Format != nil: // files that were joined by cat repeat the header
		return false, e.readHeader(line)
	case e.kind == match:
	case record.Entrants != nil:
		return false, e.addRoster(record.roster)
	case record.Check != nil:
		e.checks[record.Check.Entry] = *record.Check
		return false, nil
	default:
		record.Index = 0
	}
	if err := e.checkGame(&record.Game); err != nil {
		return false, err
	}
	return !e.add(e.compact(record.Game)), nil
}

func (e *Event) addRoster(r roster) error {
	for _, p := range r.Entrants {
		if name, known := e.names[p.ID]; known && name != p.Name {
			return fmt.Errorf("%q and %q have the same id", name, p.Name)
		}
		e.names[p.ID] = p.Name
	}
	e.rosters = append(e.rosters, r)
	return r.check(len(e.boards))
}

// checkGame returns why a record that was read cannot be a game of the event, or nil.
func (e *Event) checkGame(g *Game) error {
	entered := func(side int) bool { name, known := e.names[g.Entries[side]]; return known && name == g.Players[side] }
	board := slices.IndexFunc(e.boards, func(b board) bool { return e.kind == match || b.Board == g.Board })
	switch {
	case g.Index < 0 || g.Winner < -1 || g.Winner > 1 || g.Opening < 0 || g.Opening > len(g.Moves) || g.Reason == "" ||
		g.Fault != "" && (g.Winner < 0 || faultTitles[g.Fault] == ""):
		return errors.New("this is not a whole game: its index, opening, winner, reason or fault is missing or out of range")
	case e.kind == match && (g.Players != e.unplayed(g.Index).Players || placeOf(*g) != placeOf(e.unplayed(g.Index))):
		return fmt.Errorf("game %d is not between %q in this match", g.Index, g.Players)
	case e.kind == match:
	case !entered(0) || !entered(1) || g.Entries[0] == g.Entries[1]:
		return fmt.Errorf("the game of %q is not between two entrants of an earlier roster", g.Players)
	case board < 0 || g.Round < 1:
		return fmt.Errorf("this tournament has no round %d on %q", g.Round, g.Board)
	}
	_, err := play.Replay(e.boards[board].rules, g.Moves)
	return err
}

// compact shares a game's strings with other games, and drops the room that decoding left to spare.
func (e *Event) compact(g Game) *Game {
	g.Moves, g.Seconds = slices.Clone(g.Moves), slices.Clone(g.Seconds)
	for i, move := range g.Moves {
		g.Moves[i] = unique.Make(move).Value()
	}
	if e.sides[*g.Sides] == nil {
		e.sides[*g.Sides] = g.Sides
	}
	g.Sides = e.sides[*g.Sides]
	g.Reason = unique.Make(g.Reason).Value()
	return &g
}
