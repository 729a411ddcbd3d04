// Package request reads and writes the tournament's requests. It stands apart from the
// agent, so that records can read a request without linking the engine.
package request

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"bitply/hex/rules"
)

// Request asks for the tagline, or for a move.
type Request struct {
	Tagline    bool // if set, the other fields are unused
	StateFile  string
	MoveNumber int
	Position   rules.Position
	Banned     rules.Cells // empty cells that this move may not take
	LastLine   int         // the number of the line that held the last row
}

// MaxBytes is the most input that is read in search of a request.
const MaxBytes = 64 << 10

// FirstMoveBan returns the centre if the move is player 1's at move number 1.
func FirstMoveBan(p rules.Position, moveNumber int) rules.Cells {
	centre := p.Size().Centre()
	if moveNumber > 1 || p.Turn() != rules.Black || centre == rules.NoCell || p.Empty() != p.Size().Cells() || p.Empty().Count() == 1 {
		return rules.Cells{}
	}
	return rules.Cells{}.With(centre)
}

// String returns the request as a driver writes it.
func (r Request) String() string {
	if r.Tagline {
		return "tagline\n"
	}
	p, size := r.Position, r.Position.Size()
	var out strings.Builder
	fmt.Fprintf(&out, "move\n%s\n%d %d\n%d %d\n", r.StateFile, r.MoveNumber, p.Turn()+1, size.Width(), size.Height())
	for y := range size.Height() {
		marks := make([]string, size.Width())
		for x := range marks {
			switch cell := rules.CellAt(x, y); {
			case p.Stones(rules.Black).Has(cell):
				marks[x] = "1"
			case p.Stones(rules.White).Has(cell):
				marks[x] = "2"
			case r.Banned.Has(cell):
				marks[x] = "X"
			default:
				marks[x] = "-"
			}
		}
		fmt.Fprintf(&out, "%*s%s\n", size.Height()-1-y, "", strings.Join(marks, " "))
	}
	return out.String()
}

// Error says where and why a request cannot be understood.
type Error struct {
	Line  int
	Cause string
	Short bool // more input could still mend it
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Public gives an error the type that callers see. Package tournament sets it to make its
// own RequestError, so that a program which names that type gets it from records too.
var Public = func(e *Error) error { return e }

// lines walks the lines of a text that may still be arriving.
type lines struct {
	all    []string
	number int // of the line last returned
}

// isGap reports whether a character only parts cells, as in a spreadsheet's file.
func isGap(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) }

// next returns the next line that is not blank.
func (l *lines) next(wanted string) (string, error) {
	for l.number < len(l.all) {
		l.number++
		if line := strings.TrimSpace(l.all[l.number-1]); strings.TrimFunc(line, isGap) != "" {
			return line, nil
		}
	}
	if strings.TrimSpace(l.all[l.number-1]) != "" {
		l.number++
	}
	return "", Public(&Error{l.number, "the request ends before " + wanted, true})
}

func (l *lines) fail(format string, args ...any) error {
	return Public(&Error{l.number, fmt.Sprintf(format, args...), l.number == len(l.all)})
}

func (l *lines) pair(wanted string) (a, b int, err error) {
	line, err := l.next(wanted)
	if err != nil {
		return 0, 0, err
	}
	if fields := strings.FieldsFunc(line, isGap); len(fields) == 2 {
		a, errA := strconv.Atoi(fields[0])
		b, errB := strconv.Atoi(fields[1])
		if errA == nil && errB == nil {
			return a, b, nil
		}
	}
	return 0, 0, l.fail("expected two numbers, %s, but found %.40q", wanted, line)
}

// Parse reads a request. Line ends, indentation, blank lines and letter
// case do not matter, and what follows the last row is ignored. NewSize sets the limit.
func Parse(text string, newSize func(width, height int) (rules.Size, error)) (Request, error) {
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(text)
	l := &lines{all: strings.Split(text, "\n")}
	kind, err := l.next(`"move" or "tagline"`)
	switch kind = strings.TrimFunc(kind, isGap); {
	case err != nil:
		return Request{}, err
	case strings.EqualFold(kind, "tagline"):
		return Request{Tagline: true}, nil
	case !strings.EqualFold(kind, "move"):
		return Request{}, l.fail(`expected "move" or "tagline", but found %.40q`, kind)
	}

	var r Request
	if r.StateFile, err = l.next("the state file's path"); err != nil {
		return Request{}, err
	}
	number, player, err := l.pair("the move number and the player")
	switch {
	case err != nil:
		return Request{}, err
	case number < 0:
		return Request{}, l.fail("the move number cannot be %d", number)
	case player != 1 && player != 2:
		return Request{}, l.fail("the player must be 1 or 2, not %d", player)
	}
	width, height, err := l.pair("the width and the height")
	if err != nil {
		return Request{}, err
	}
	size, err := newSize(width, height)
	if err != nil {
		return Request{}, l.fail("%v", err)
	}
	r.MoveNumber, r.Position = number, rules.NewPosition(size).WithTurn(rules.Player(player-1))
	for y := range height {
		if err := r.parseRow(l, y); err != nil {
			return Request{}, err
		}
	}
	r.Banned = r.Banned.Or(FirstMoveBan(r.Position, number))
	return r, nil
}

func (r *Request) parseRow(l *lines, y int) error {
	size := r.Position.Size()
	row, err := l.next(fmt.Sprintf("row %d of %d", y+1, size.Height()))
	if err != nil {
		return err
	}
	x := 0
	for _, mark := range row {
		cell := rules.CellAt(min(x, size.Width()-1), y)
		switch {
		case isGap(mark):
			continue
		case mark == '1', mark == '2':
			r.Position = r.Position.With(rules.Player(mark-'1'), cell)
		case mark == 'X', mark == 'x':
			r.Banned = r.Banned.With(cell)
		case mark != '-':
			return l.fail("cell %d of row %d is %q, not -, 1, 2 or X", x+1, y+1, mark)
		}
		x++
	}
	if x != size.Width() {
		return l.fail("row %d has %d cells, but the board is %d wide", y+1, x, size.Width())
	}
	r.LastLine = l.number
	return nil
}

// ParseAnswer reads an agent's answer, "x y" counted from 1.
func ParseAnswer(line string, size rules.Size) (rules.Cell, error) {
	x, y, err := (&lines{all: []string{line}}).pair("x and y")
	if err != nil {
		return rules.NoCell, fmt.Errorf("%.40q is not a column and a row", line)
	}
	if x < 1 || y < 1 || x > size.Width() || y > size.Height() {
		return rules.NoCell, fmt.Errorf("%d %d is off the board", x, y)
	}
	return rules.CellAt(x-1, y-1), nil
}
