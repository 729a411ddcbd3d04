package arena

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"bitply/bench/arena/internal/hexgame"
)

// listed is a game with its place in a match or a tournament.
type listed struct {
	*Game
	slot
}

// listing is the games that count in a match or a tournament.
type listing struct {
	boards []Settings
	games  iter.Seq[listed]
	name   func(listed) string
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
	return listing{[]Settings{m.Settings}, m.listed(), func(g listed) string { return strconv.Itoa(g.Index + 1) }}
}

func (t *Tournament) listing() listing {
	return listing{t.boards, slices.Values(t.counted()), func(g listed) string { return t.meeting(g.slot).name(g.Players) }}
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
	for g := range l.games {
		result := hexgame.Result{Name: l.name(g), Players: g.Players, Winner: g.Winner, Comment: g.Reason}
		switch {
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
