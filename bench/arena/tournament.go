package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"bitply/bench/arena/internal/contest"
)

// Entrant is a player in a tournament. If any of it changes, or any file of its program
// does, it is a new entrant whose games are yet to be played.
type Entrant struct {
	Player
	// Version is any text, to mark a change that the arena cannot see.
	Version string `json:"version,omitempty"`
}

// TournamentSettings says who plays a tournament, and on what.
type TournamentSettings struct {
	// Boards has the rules and openings for each board. Their Players and SPRT are not used.
	Boards   []Settings
	Entrants []Entrant
	// Folder is where the entrants' relative paths start.
	Folder string
	// In each round, every two entrants play on each board with both colours.
	Rounds int
	// Gauntlet, if set, names the one entrant whose games are played.
	Gauntlet string
}

// Tournament is a round robin on several boards, in which a fault is a loss and
// entrants may come and go.
type Tournament struct {
	boards  []Settings
	rosters []roster // oldest first; the last is in force
	checks  map[string]check
	games   []tournamentGame // those of former entrants too, which do not count
	played  map[meeting]int
	folder  string
	journal *Journal
}

// entry is an entrant as it was at one time.
type entry struct {
	ID string `json:"id"`
	// Program is the checksum of its settings and all its files, unless it is built in.
	Program string `json:"program,omitempty"`
	Entrant
}

// meeting identifies a game, whoever else is in the tournament.
type meeting struct {
	Board   string    `json:"board"`
	Round   int       `json:"round"`   // counted from 1
	Entries [2]string `json:"entries"` // by side
}

// tournamentGame is a game with its place in a tournament.
type tournamentGame struct {
	meeting
	Game
	NoIndex struct{} `json:"index,omitzero"` // hides the Game's, which only a match has
}

// maxTournamentGames keeps the schedule and the report within memory.
const maxTournamentGames = 1_000_000

// NewTournament checks the settings. An entrant whose program is broken or missing is no error.
func NewTournament(s TournamentSettings) (*Tournament, error) {
	t := emptyTournament(slices.Clone(s.Boards))
	t.folder = s.Folder
	for i := range t.boards {
		t.boards[i].Players, t.boards[i].SPRT = nil, nil
	}
	slices.SortFunc(t.boards, func(a, b Settings) int {
		return cmp.Or(cmp.Compare(len(a.Board), len(b.Board)), cmp.Compare(a.Board, b.Board))
	})
	r := roster{Rounds: s.Rounds, Gauntlet: s.Gauntlet}
	for _, e := range s.Entrants {
		r.Entries = append(r.Entries, entry{Entrant: e})
	}
	slices.SortFunc(r.Entries, func(a, b entry) int { return cmp.Compare(a.Name, b.Name) })
	if err := cmp.Or(checkBoards(t.boards), r.check(len(t.boards))); err != nil {
		return nil, err
	}
	for i, e := range r.Entries {
		r.Entries[i].ID = idOf(e.Entrant, contest.Fingerprint(t.placed(e)))
		if len(e.Command) > 0 {
			r.Entries[i].Program = idOf(r.Entries[i].ID, contest.OtherFiles(t.placed(e)))
		}
	}
	t.rosters = []roster{r}
	_, err := t.readyBoards()
	return t, err
}

func emptyTournament(boards []Settings) *Tournament {
	return &Tournament{boards: boards, checks: map[string]check{}, played: map[meeting]int{}}
}

func checkBoards(boards []Settings) error {
	if len(boards) == 0 {
		return errors.New("a tournament needs a board")
	}
	for i, s := range boards {
		if err := s.checkRules(); err != nil {
			return fmt.Errorf("on %s: %w", s.Board, err)
		}
		if s.Game != boards[0].Game || slices.ContainsFunc(boards[:i], func(other Settings) bool { return other.Board == s.Board }) {
			return fmt.Errorf("the board %s is given twice, or is for another game", s.Board)
		}
	}
	return nil
}

func idOf(values ...any) string { return fmt.Sprintf("%016x", digest(values...)) }

func digest(values ...any) uint64 {
	text, _ := json.Marshal(values) // they are plain data
	return xxhash.Sum64(text)
}

func (t *Tournament) roster() roster { return t.rosters[len(t.rosters)-1] }

func (t *Tournament) boardNames() (names []string) {
	for _, s := range t.boards {
		names = append(names, s.Board)
	}
	return names
}

// placed returns an entrant's settings with its folder as this process finds it.
func (t *Tournament) placed(e entry) Player {
	p := e.Player
	p.Base = t.folder
	return p
}

// Largest returns the last and largest board as a round robin, which tells what its games need of the machine.
func (t *Tournament) Largest() Settings { return t.settings(len(t.boards) - 1) }

func (t *Tournament) settings(board int) Settings {
	s := t.boards[board]
	for _, e := range t.roster().Entries {
		s.Players = append(s.Players, t.placed(e))
	}
	return s
}

// readyBoard is a board that is ready for games.
type readyBoard struct {
	Settings
	game     contest.Game
	entrants []contest.Entrant
	openings *book
}

func (t *Tournament) readyBoards() (boards []readyBoard, err error) {
	for board := range t.boards {
		v := readyBoard{Settings: t.settings(board)}
		if v.game, v.entrants, err = v.Settings.entrants(); err != nil {
			return nil, err
		}
		v.openings = newBook(v.Settings, v.game)
		boards = append(boards, v)
	}
	return boards, nil
}

// table seats the players of a game. Its seed does not depend on who else is in the tournament.
func (v readyBoard) table(opening []string, round int, players ...int) *table {
	t := newTable(v.game, opening, 0)
	for side, player := range players {
		t.assign(side, v.Players[player], v.entrants[player])
	}
	t.seed, t.strict = digest(v.Seed, v.Board, round, t.record.Players), true
	return t
}

// slot is a game's place in the schedule. Its numbers count from 0.
type slot struct {
	board, round int
	players      [2]int
}

func (t *Tournament) meeting(s slot) meeting {
	entries := t.roster().Entries
	return meeting{t.boards[s.board].Board, s.round + 1, [2]string{entries[s.players[0]].ID, entries[s.players[1]].ID}}
}

// pending returns the plan's games that are yet to be played. A pair's shard follows from
// its names, so that it stays when the roster changes.
func (t *Tournament) pending(plan Plan) (slots []slot) {
	r, pairings := t.roster(), t.settings(0).pairings()
	for round := range r.Rounds {
		for board := range t.boards {
			for _, pair := range pairings {
				a, b := r.Entries[pair[0]].Name, r.Entries[pair[1]].Name
				if r.Gauntlet != "" && r.Gauntlet != a && r.Gauntlet != b ||
					plan.Shards > 1 && (int(digest(a, b)>>40)+round*len(t.boards)+board)%plan.Shards != plan.Shard {
					continue
				}
				for _, s := range []slot{{board, round, pair}, {board, round, [2]int{pair[1], pair[0]}}} {
					if _, played := t.played[t.meeting(s)]; !played {
						slots = append(slots, s)
					}
				}
			}
		}
	}
	return slots
}

func (t *Tournament) concurrency(plan Plan) int {
	return cmp.Or(plan.Concurrency, t.Largest().FittingGames())
}

// Run plays the pending games of the plan's shard, as [Match.Run] does. The rounds are the
// tournament's own, not the plan's. After Resume, each game goes to the file as it ends.
func (t *Tournament) Run(ctx context.Context, plan Plan) error {
	boards, err := t.readyBoards()
	if err != nil {
		return err
	}
	pending := t.pending(plan)
	return runJobs(ctx, t.concurrency(plan), func() *job {
		if len(pending) == 0 {
			return nil
		}
		s, v := pending[0], boards[pending[0].board]
		pending = pending[1:]
		m, table := t.meeting(s), v.table(v.openings.opening(s.round), s.round, s.players[:]...)
		return gameJob(m.name(table.record.Players), table, func() error {
			b := tournamentGame{meeting: m, Game: table.record}
			for side, id := range m.Entries {
				if b.Taglines[side] == t.checks[id].Tagline {
					b.Taglines[side] = ""
				}
			}
			t.games, t.played[m] = append(t.games, b), 0
			if err := t.record(b); err != nil || plan.Finished == nil {
				return err
			}
			return plan.Finished(b.Game)
		})
	})
}

// name identifies a game for a reader, and in the report's address.
func (m meeting) name(players [2]string) string {
	return fmt.Sprintf("%s/%d/%s/%s", m.Board, m.Round, players[0], players[1])
}
