package puzzle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Solution is a puzzle with its lines.
type Solution struct {
	Puzzle
	Game string       // names the player's game that it is from, if any
	Line []rules.Cell // starts with the answer
	// Refutations each start with a tempting move: the one that was played, and the network's likeliest.
	Refutations [][]rules.Cell
}

// The network's likeliest losing move is tempting, and so is any with temptingPrior.
const temptingPrior = 0.05

// Explain works out a puzzle's lines.
func Explain(ctx context.Context, e *engine.Engine, p Puzzle) (s Solution, err error) {
	tries := []rules.Cell{p.Answer}
	if p.Missed && p.Played != rules.NoCell {
		tries = append(tries, p.Played)
	}
	for _, m := range ranked(e, p.Position) {
		if (len(tries) == 1 || m.Prior >= temptingPrior) && !slices.Contains(tries, m.Move) {
			tries = append(tries, m.Move)
		}
	}
	lines := make([][]rules.Cell, len(tries))
	for i, try := range tries {
		if lines[i], err = Line(ctx, e, p.Position, try); err != nil {
			return s, err
		}
	}
	return Solution{Puzzle: p, Line: lines[0], Refutations: lines[1:]}, nil
}

func (s Solution) names(cells ...rules.Cell) (names []string) {
	for _, cell := range cells {
		names = append(names, s.Position.Size().Name(cell))
	}
	return names
}

func (s Solution) text(cells ...rules.Cell) string { return strings.Join(s.names(cells...), " ") }

// task gives nothing away.
func (s Solution) task() string {
	text := fmt.Sprintf("%s to play and win. Grade %d of %d.", [...]string{"Black", "White"}[s.Position.Turn()], s.Grade, Grades)
	if s.Game != "" {
		text += fmt.Sprintf(" Move %d of %q.", s.Moves+1, s.Game)
	}
	return text
}

func (s Solution) verdict() string {
	text := "Only " + s.text(s.Answer) + " wins"
	switch {
	case s.Missed:
		return text + ", which was missed in the game"
	case s.Played == s.Answer:
		return text + ", as in the game"
	}
	return text
}

func (s Solution) refutation(line []rules.Cell) string {
	played := ""
	if line[0] == s.Played {
		played = ", the game's move,"
	}
	return fmt.Sprintf("%s%s loses to %s", s.text(line[0]), played, s.text(line[1]))
}

// SGF returns the position, with the answer as its main line and each refutation as a variation.
func (s Solution) SGF() (string, error) {
	plies := func(line []rules.Cell) (all []record.Ply) {
		for i, cell := range line {
			all = append(all, record.Ply{Player: s.Position.Turn() ^ rules.Player(i%2), Cell: cell})
		}
		return all
	}
	game := record.NewGame(s.Position)
	game.Comment("Puzzle " + s.ID() + ". " + s.task())
	var err error
	for _, ply := range plies(s.Line) {
		err = errors.Join(err, game.Play(ply))
	}
	err = errors.Join(err, game.Annotate(0, record.Note{Comment: s.verdict() + ".", Mark: "TE[1]"}))
	for _, line := range s.Refutations {
		err = errors.Join(err, game.Annotate(0, record.Note{Line: plies(line), LineComment: s.refutation(line) + "."}))
	}
	return game.SGF(), err
}

// MarshalJSON names cells as HTP does.
func (s Solution) MarshalJSON() ([]byte, error) {
	stones := func(player rules.Player) []string {
		return append([]string{}, s.names(slices.Collect(s.Position.Stones(player).All())...)...)
	}
	refutations := [][]string{}
	for _, line := range s.Refutations {
		refutations = append(refutations, s.names(line...))
	}
	object := map[string]any{
		"id": s.ID(), "board": s.Position.Size().String(), "turn": s.Position.Turn().String(), "grade": s.Grade,
		"black": stones(rules.Black), "white": stones(rules.White),
		"answer": s.text(s.Answer), "line": s.names(s.Line...), "refutations": refutations,
	}
	if s.Game != "" {
		object["game"], object["move"], object["missed"] = s.Game, s.Moves+1, s.Missed
	}
	return json.Marshal(object)
}
