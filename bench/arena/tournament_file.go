package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"bitply/bench/arena/internal/contest"
	"bitply/search/atomicfile"
)

// A tournament's file is JSON Lines: a header, then rosters, checks and games.
const (
	tournamentFormat  = "bitply-tournament"
	tournamentVersion = 2
)

type tournamentHeader struct {
	Format  string     `json:"format"`
	Version int        `json:"version"`
	Boards  []Settings `json:"boards"`
}

type checkRecord struct {
	Check *check `json:"check"`
}

// Resume opens or creates the tournament's file, and takes in its games. If the roster
// has changed, it records the new one and returns sentences that say how. The rounds
// never become fewer.
func (t *Tournament) Resume(path string, save Restorer) (changes []string, err error) {
	now := t.roster()
	var stored tournamentReader
	var earlier []roster
	t.journal, err = openJournal(path, save, t.writeHeader, t.Write, func(r io.Reader) (int, error) {
		_, torn, err := readLines(r, func([]byte) recordReader { return &stored })
		if err == nil {
			err = sameBoards(stored.read.boards, t.boards)
		}
		if err != nil || stored.tournament() == nil {
			return torn, err
		}
		old := stored.read
		t.checks, t.games, t.played, earlier = old.checks, old.games, old.played, old.rosters
		now.identify(earlier)
		now.Rounds = max(now.Rounds, old.roster().Rounds)
		if changes, err = now.changesSince(old.roster()); err == nil {
			err = now.check(len(t.boards))
		}
		return torn, err
	})
	if err != nil {
		return nil, err
	}
	if t.rosters = earlier; len(earlier) == 0 {
		now.identify(nil)
	} else if now.equals(t.roster()) {
		now.Since = t.roster().Since
		t.rosters[len(earlier)-1] = now // the file has lost whatever in a path was not UTF-8
		return nil, nil
	}
	return changes, t.enter(now)
}

// enter puts a roster in force.
func (t *Tournament) enter(r roster) error {
	if r.Since = time.Now().UTC(); len(t.rosters) > 0 && !r.Since.After(t.roster().Since) { // this machine's clock is behind
		r.Since = t.roster().Since.Add(time.Second)
	}
	version := t.version()
	if t.rosters = append(t.rosters, r); t.journal != nil && t.version() != version {
		return t.journal.rewrite(atomicfile.Write)
	}
	return t.record(r)
}

// version is the oldest that can hold the rosters.
func (t *Tournament) version() int {
	for _, r := range t.rosters {
		if slices.ContainsFunc(r.Entries, func(e entry) bool { return e.Program != "" }) {
			return 2
		}
	}
	return 1
}

func (t *Tournament) record(line any) error {
	if t.journal == nil {
		return nil
	}
	return t.journal.write(line)
}

// Close closes the file that Resume opened.
func (t *Tournament) Close() error {
	if t.journal == nil {
		return nil
	}
	return t.journal.Close()
}

func (t *Tournament) writeHeader(w io.Writer) error {
	return json.NewEncoder(w).Encode(tournamentHeader{tournamentFormat, t.version(), t.boards})
}

// Write writes the tournament's whole file, with the games that no longer count.
func (t *Tournament) Write(w io.Writer) error {
	encoder, err := json.NewEncoder(w), t.writeHeader(w)
	put := func(line any) {
		if err == nil {
			err = encoder.Encode(line)
		}
	}
	for i, r := range t.rosters {
		if i+1 == len(t.rosters) || !r.equals(t.rosters[i+1]) {
			put(r)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(t.checks)) {
		put(checkRecord{new(t.checks[id])})
	}
	for _, b := range t.games {
		put(b)
	}
	return err
}

func sameBoards(file, here []Settings) error {
	var d differences
	names := func(boards []Settings) string { return strings.Join(emptyTournament(boards).boardNames(), ",") }
	d.value("the list of boards", names(file), names(here), "-board")
	for i := 0; i < len(file) && len(d) == 0; i++ {
		d.settings(file[i], here[i])
	}
	return d.err("it is from another tournament")
}

// tournamentReader reads any number of files of one tournament.
type tournamentReader struct {
	read  *Tournament // its played has the last file that held each game
	files int
	room  int
	rules map[string]contest.Game
	names map[string]string // by entry
	texts texts
}

// tournament returns what has been read, or nil if it had no roster.
func (tr *tournamentReader) tournament() *Tournament {
	if tr.read == nil || len(tr.read.rosters) == 0 {
		return nil
	}
	slices.SortStableFunc(tr.read.rosters, func(a, b roster) int { return a.Since.Compare(b.Since) })
	return tr.read
}

func (tr *tournamentReader) beginFile() { tr.files++ }

func (tr *tournamentReader) readHeader(line []byte) error {
	var h tournamentHeader
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format == formatName:
		return errors.New("it holds a match, not a tournament")
	case h.Format != tournamentFormat:
		return errors.New("this is not the header of a tournament's file")
	case h.Version > tournamentVersion || h.Version < 1 && err == nil:
		return fmt.Errorf("the tournament's file has format version %d, and this program reads versions 1 to %d", h.Version, tournamentVersion)
	case err != nil:
		return err
	case tr.read != nil:
		return sameBoards(h.Boards, tr.read.boards)
	}
	if err := checkBoards(h.Boards); err != nil {
		return err
	}
	tr.read, tr.rules, tr.names, tr.texts = emptyTournament(h.Boards), map[string]contest.Game{}, map[string]string{}, texts{}
	tr.read.games = slices.Grow(tr.read.games, tr.room)
	for i, s := range h.Boards {
		h.Boards[i].Players = nil
		tr.rules[s.Board], _ = s.rules()
	}
	return nil
}

func (tr *tournamentReader) readRecord(line []byte) (repeated bool, err error) {
	var record struct {
		Format any `json:"format"`
		roster
		checkRecord
		meeting
		Game
	}
	switch err := json.Unmarshal(line, &record); {
	case err != nil:
		return false, err
	case record.Format != nil: // files that were joined by cat repeat the header
		return false, tr.readHeader(line)
	case record.roster.Entries != nil:
		return false, tr.addRoster(record.roster)
	case record.Check != nil:
		tr.read.checks[record.Check.Entry] = *record.Check
		return false, nil
	}
	return tr.addGame(tournamentGame{meeting: record.meeting, Game: record.Game})
}

func (tr *tournamentReader) addRoster(r roster) error {
	if err := r.check(len(tr.read.boards)); err != nil {
		return err
	}
	for _, e := range r.Entries {
		if name, known := tr.names[e.ID]; known && name != e.Name {
			return fmt.Errorf("%q and %q have the same id", name, e.Name)
		}
		tr.names[e.ID] = e.Name
	}
	tr.read.rosters = append(tr.read.rosters, r)
	return nil
}

func (tr *tournamentReader) addGame(b tournamentGame) (repeated bool, err error) {
	if err := b.checkForm(); err != nil {
		return false, err
	}
	for side, id := range b.Entries {
		if name, known := tr.names[id]; !known || name != b.Players[side] || b.Entries[0] == b.Entries[1] {
			return false, fmt.Errorf("the game of %q is not between two entrants of an earlier roster", b.Players)
		}
	}
	if tr.rules[b.Board] == nil || b.Round < 1 {
		return false, fmt.Errorf("this tournament has no round %d on %q", b.Round, b.Board)
	}
	if _, err := replay(tr.rules[b.Board], b.Moves); err != nil {
		return false, err
	}
	file, known := tr.read.played[b.meeting]
	if tr.read.played[b.meeting] = tr.files; !known {
		b.Game = tr.texts.compact(b.Game)
		tr.read.games = append(tr.read.games, b)
	}
	return known && file != tr.files, nil
}
