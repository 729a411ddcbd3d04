package report

import (
	"context"
	"fmt"
	"strconv"

	"bitply/bench/arena"
	"bitply/dc3"
)

// contest is a match of the improved heuristic against the naive one.
type contest struct {
	name            string
	improved, naive []string // arena settings
}

func (r *Report) contests() []contest {
	plain := func(depth int) []string { return []string{"option=alphabeta", "st=60", "depth=" + strconv.Itoa(depth)} }
	timed := func(algorithm string) []string { return []string{"option=" + algorithm, "st=" + r.MoveTime.String()} }
	return []contest{
		{"alpha-beta, depth 4", plain(4), plain(4)},
		{"alpha-beta, depth 6", plain(6), plain(6)},
		{"alpha-beta, depth 4 against 6", plain(4), plain(6)},
		{"full, depth 4", []string{"depth=4"}, []string{"depth=4"}},
		{"full, depth 6", []string{"depth=6"}, []string{"depth=6"}},
		{fmt.Sprintf("alpha-beta, %v a move", r.MoveTime), timed("alphabeta"), timed("alphabeta")},
		{fmt.Sprintf("full, %v a move", r.MoveTime), timed("full"), timed("full")},
	}
}

func (c contest) play(ctx context.Context, board dc3.Board, games int, openings [][]string) (*arena.Event, error) {
	var players []arena.Player
	for _, words := range [][]string{append([]string{"name=improved"}, c.improved...), append([]string{"name=naive", "option=naive"}, c.naive...)} {
		player, err := arena.ParsePlayer(append(words, "proto=builtin")...)
		if err != nil {
			return nil, err
		}
		players = append(players, player)
	}
	settings, err := arena.NewSettings("dc3", board.String(), players...)
	if err != nil {
		return nil, err
	}
	settings.Openings = openings
	match, err := arena.NewMatch(settings)
	if err != nil {
		return nil, err
	}
	return match, match.Run(ctx, arena.Plan{Rounds: (games + 1) / 2})
}

func (r *Report) compareHeuristics(ctx context.Context) error {
	rows := [][]string{{"search", "board", "won, drawn, lost", "points [95%]", "Elo [95%]", "duplicate games"}}
	for _, board := range boards {
		var openings [][]string // found by the first match, and used by all
		for _, c := range r.contests() {
			r.begin("%v %s", board, c.name)
			match, err := c.play(ctx, board, r.Games, openings)
			if err != nil {
				return err
			}
			for i, games := 2*len(openings), match.Games(); i < len(games); i += 2 {
				openings = append(openings, games[i].Moves[:games[i].Opening])
			}
			results := match.Standings()[0].Results
			e := results.Estimate()
			rows = append(rows, []string{c.name, board.String(), results.String(), e.ScoreText(), e.EloText(), strconv.Itoa(results.Repeats)})
		}
	}
	return r.add("## Improved heuristic against naive",
		"Results of the improved heuristic. Each opening is 24 random plies to a position that a 12-ply search leaves undecided, and is played with both colours.",
		table(rows))
}
