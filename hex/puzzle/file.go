package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

// After its signature, a file has the games played on each board, and then each puzzle's position,
// answer and grade:
//
//	games 7 29
//	7x7 w 12x4o12x2o6x e4 3
const signature = "bitply hex puzzles 1"

// Collection is a file of puzzles from self-play, and the checkpoint of the work that makes it.
type Collection struct {
	Puzzles []Puzzle
	Games   map[int]int // by the board's side, how many games have been searched
}

// String returns the file's text.
func (c *Collection) String() string {
	lines := []string{signature}
	for _, side := range slices.Sorted(maps.Keys(c.Games)) {
		lines = append(lines, fmt.Sprint("games ", side, c.Games[side]))
	}
	for _, p := range slices.SortedStableFunc(slices.Values(c.Puzzles), func(a, b Puzzle) int {
		return cmp.Or(a.Position.Size().Width()-b.Position.Size().Width(), a.Grade-b.Grade)
	}) {
		lines = append(lines, fmt.Sprint(encode(p.Position), " ", p.Position.Size().Name(p.Answer), " ", p.Grade))
	}
	return strings.Join(lines, "\n") + "\n"
}

// Parse reads a collection. It proves nothing; see [Check].
func Parse(text string) (*Collection, error) {
	lines := strings.Split(text, "\n")
	if strings.TrimSpace(lines[0]) != signature {
		return nil, fmt.Errorf("it does not start with %q", signature)
	}
	c := &Collection{Games: map[int]int{}}
	for i, line := range lines[1:] {
		if err := c.read(strings.Fields(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, err)
		}
	}
	return c, nil
}

func (c *Collection) read(words []string) (err error) {
	switch {
	case len(words) == 0:
		return nil
	case len(words) == 3 && words[0] == "games":
		size, errSize := rules.ParseSize(words[1])
		games, errGames := strconv.ParseUint(words[2], 10, 31)
		c.Games[size.Width()] = int(games)
		return cmp.Or(errSize, errGames)
	case len(words) != 5:
		return errors.New("a puzzle is a size, a colour, the stones, the answer and a grade")
	}
	var p Puzzle
	if p.Position, err = decode(words[0], words[1], words[2]); err != nil {
		return err
	} else if p.Answer, err = p.Position.Size().ParseName(words[3]); err != nil {
		return err
	} else if p.Grade, err = strconv.Atoi(words[4]); err != nil || p.Grade < 1 || p.Grade > Grades {
		return fmt.Errorf("the grade must be from 1 to %d", Grades)
	}
	c.Puzzles = append(c.Puzzles, p)
	return p.Position.Check(p.Answer)
}

// encode writes the size, the mover and the cells from a1 along each row: x for Black, o for
// White, and a number for a run of empty cells. Ids depend on it, so it cannot change.
func encode(p rules.Position) string {
	size, run := p.Size(), 0
	var cells strings.Builder
	for i := range size.Width() * size.Height() {
		owner, taken := p.Owner(size.Named(i%size.Width(), i/size.Width()))
		if !taken {
			run++
			continue
		} else if run > 0 {
			cells.WriteString(strconv.Itoa(run))
		}
		cells.WriteByte("xo"[owner])
		run = 0
	}
	return fmt.Sprintf("%v %.1v %s", size, p.Turn(), &cells)
}

func decode(board, colour, cells string) (p rules.Position, err error) {
	size, errSize := rules.ParseSize(board)
	turn, errTurn := rules.ParsePlayer(colour)
	if err := cmp.Or(errSize, errTurn); err != nil {
		return p, err
	}
	p = rules.NewPosition(size).WithTurn(turn)
	for i := 0; cells != ""; i++ {
		stone := strings.IndexAny(cells, "xo")
		run, err := strconv.ParseUint("0"+cells[:max(stone, 0)], 10, 16)
		i += int(run)
		cell := size.Named(i%size.Width(), i/size.Width())
		if stone < 0 || err != nil || cell == rules.NoCell {
			return p, fmt.Errorf("%.20q is not stones on a %v board", cells, size)
		}
		p, cells = p.With(rules.Player(strings.IndexByte("xo", cells[stone])), cell), cells[stone+1:]
	}
	return p, nil
}
