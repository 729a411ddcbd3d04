package arena

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"time"

	"bitply/bench/arena/internal/contest"
	"bitply/bench/arena/internal/dc3game"
	"bitply/bench/arena/internal/page"
	"bitply/dc3"
)

// fill gives a report the boards and the games. Its players, which are in rank order, are
// the listing's order[0] and so on.
func (l listing) fill(r *page.Report, order []int) {
	r.Game = l.boards[0].Game
	for _, s := range l.boards {
		shown := page.Board{Name: s.Board}
		if board, err := dc3.ParseBoard(s.Board); s.Game == "dc3" && err == nil {
			shown.Start = board.Start().Compact()
		}
		r.Boards = append(r.Boards, shown)
	}
	ranks := make([]int, len(order))
	for rank, player := range order {
		ranks[player] = rank
	}
	r.Games = func(yield func(page.Game) bool) {
		reason := l.publicReasons()
		for g := range l.marked {
			first, second, repeats := g.players[0], g.players[1], ""
			if g.repeats.Game != nil {
				repeats = l.name(g.repeats)
			}
			if !yield(page.Game{
				Name: l.name(g.listed), Board: g.board, Round: g.round + 1, Players: [2]int{ranks[first], ranks[second]},
				Winner: g.Winner, Void: g.void, Reason: reason(g), Fault: g.Fault, Repeats: repeats, Opening: g.Opening,
				Late: slices.Collect(g.latePlies(l.players[first], l.players[second])), Moves: g.Moves, Seconds: g.Seconds,
			}) {
				return
			}
		}
	}
}

// latePlies yields the turns that the referee counted as late. A last turn that
// ended in a crash or a hang may be over the limit, and yet not one of them.
func (g *Game) latePlies(players ...Player) iter.Seq[int] {
	return func(yield func(int) bool) {
		left := g.Overruns
		for turn, seconds := range g.Seconds {
			side := (g.Opening + turn) % 2
			limit := (players[side].Time + players[side].Margin).Truncate(time.Microsecond)
			if left[side] > 0 && seconds >= float64(limit.Microseconds())/1e6 {
				if left[side]--; !yield(g.Opening + turn) {
					return
				}
			}
		}
	}
}

func card(p Player, tagline string) page.Player {
	return page.Player{Name: p.Name, Tagline: tagline, Settings: contest.PublicWords(p), Protocol: p.Kind, Limit: (p.Time + p.Margin).Seconds()}
}

// crossCell shows the points from some games.
func crossCell(results tally) page.Cell {
	if results.games() == 0 {
		return nil
	}
	return &[2]float64{results.points(), float64(results.games())}
}

func limitText(p Player) string {
	switch {
	case p.Time == contest.NoLimit:
		return "none"
	case p.Margin > 0:
		return timeText(p.Time.Seconds()) + " + " + timeText(p.Margin.Seconds())
	}
	return timeText(p.Time.Seconds())
}

// timeText keeps three digits however short the time is.
func timeText(seconds float64) string {
	if seconds < 1e-6 {
		return "under 1 µs"
	}
	unit := " s"
	for _, smaller := range []string{" ms", " µs"} {
		if seconds < 1 {
			seconds, unit = 1000*seconds, smaller
		}
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(seconds, 'g', 3, 64), 64)
	return number(rounded) + unit
}

func term(name, meaning string) page.Term { return page.Term{Name: name, Meaning: meaning} }

var faultKey = []page.Term{
	term("crashes", "games lost because the program ended, or would not start, before it had moved."),
	term("hangs", fmt.Sprintf("games lost because no answer came at all, or %d moves in a row were forfeited.", maxForfeitedMoves)),
	term("illegal", "games lost by an illegal move, or by an answer that is not a move."),
	term("lost on time", "games lost by one late move, where that costs the game (overrun=game)."),
	term("late moves", "moves that took longer than the limit and its margin, whatever they cost."),
}

// rulesText says what was played.
func (s Settings) rulesText() []string {
	game := "Black moves first and joins top and bottom; White joins left and right. "
	switch {
	case s.Game == "dc3":
		game = fmt.Sprintf("White moves first. Three in a line win, and a player with no move loses. A position's third occurrence is a draw, and so is a game of %d plies.", dc3game.MaxPlies)
	case s.Swap == "pieces":
		game += "The second player may swap, which mirrors the first stone and makes it white."
	case s.Swap == "sides":
		game += "The second player may swap, which exchanges the players' colours."
	case s.AllowCentre:
		game += "There is no swap, and the first stone may go anywhere."
	default:
		game += "There is no swap, and the first stone may not go on the centre."
	}
	start := "the start position"
	if len(s.Openings) > 0 {
		start = fmt.Sprintf("the next of %d given openings", len(s.Openings))
	} else if s.OpeningPlies > 0 {
		start = fmt.Sprintf("an opening of %d random moves (seed %d)", s.OpeningPlies, s.Seed)
	}
	return []string{game, "In each round every two players play a pair of games from " + start + ", and each moves first in one.",
		"A player has st= for a move, and timemargin= beyond that. A late move is forfeited with overrun=move, loses the game with overrun=game, and is only counted with overrun=record."}
}
