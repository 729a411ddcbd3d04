package arena

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"bitply/bench/arena/internal/contest"
	"bitply/bench/arena/internal/hexgame"
)

// listed is a game with its place in a match or a tournament.
type listed struct {
	*Game
	slot
}

// listing is the games that count in a match or a tournament.
type listing struct {
	boards      []Settings
	players     []Player
	games       iter.Seq[listed]
	name        func(listed) string
	failedCheck []int // players
}

func (m *Match) listed() iter.Seq[listed] {
	pairings := m.Settings.pairings()
	return func(yield func(listed) bool) {
		for i := range m.Games {
			round, players := fixture(pairings, m.Games[i].Index)
			if !yield(listed{&m.Games[i], slot{0, round, players}}) {
				return
			}
		}
	}
}

func (m *Match) listing() listing {
	return listing{[]Settings{m.Settings}, m.Settings.Players, m.listed(), func(g listed) string { return strconv.Itoa(g.Index + 1) }, nil}
}

func (t *Tournament) listing() listing {
	l := listing{t.boards, t.Largest().Players, slices.Values(t.counted()), func(g listed) string { return t.meeting(g.slot).name(g.Players) }, nil}
	for player, e := range t.roster().Entries {
		if t.checks[e.ID].Fault != "" {
			l.failedCheck = append(l.failedCheck, player)
		}
	}
	return l
}

// publicReasons returns what tells why a game ended, without the loser's arguments and folders.
func (l listing) publicReasons() func(marked) string {
	var censors []func(string) string
	for _, p := range l.players {
		censors = append(censors, contest.Censor(p))
	}
	return func(g marked) string {
		if g.Fault == "" {
			return g.Reason
		}
		return censors[g.players[1-g.Winner]](g.Reason)
	}
}

// WriteSGF writes the games of Hex as one SGF collection.
func (m *Match) WriteSGF(w io.Writer) error { return m.listing().writeSGF(w) }

// WriteSGF writes the games of Hex that count as one SGF collection.
func (t *Tournament) WriteSGF(w io.Writer) error { return t.listing().writeSGF(w) }

func (l listing) writeSGF(w io.Writer) error {
	var boards []hexgame.Game
	for _, s := range l.boards {
		rules, _ := s.rules()
		board, isHex := rules.(hexgame.Game)
		if !isHex {
			return errors.New("SGF is for games of Hex")
		}
		boards = append(boards, board)
	}
	reason := l.publicReasons()
	for g := range l.marked {
		result := hexgame.Result{Name: l.name(g.listed), Players: g.Players, Winner: g.Winner, Comment: reason(g)}
		switch {
		case g.void:
			result.Winner = contest.NoWinner
		case g.Fault == Overrun:
			result.How = "T"
		case g.Fault != "":
			result.How = "F"
		case !strings.HasSuffix(g.Reason, " joins its edges"):
			result.How = "R"
		}
		if _, err := io.WriteString(w, boards[g.board].SGF(g.Moves, result)); err != nil {
			return err
		}
	}
	return nil
}
