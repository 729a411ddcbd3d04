package record

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"bitply/hex/rules"
)

// Request is what the tournament's driver sends to an agent. It asks for the tagline, or for a move.
type Request struct {
	Tagline    bool // if set, the other fields are unused
	StateFile  string
	MoveNumber int
	Position   rules.Position
	Banned     rules.Cells // empty cells that this move may not take
	LastLine   int         // the number of the line that held the last row
}

// MaxRequestBytes is the most input that is read in search of a request.
const MaxRequestBytes = 64 << 10

// FirstMoveBan returns the centre if the move is player 1's at move number 1.
func FirstMoveBan(p rules.Position, moveNumber int) (banned rules.Cells) {
	if moveNumber > 1 || p != rules.NewPosition(p.Size()) || p.Empty().Count() == 1 {
		return banned
	}
	return banned.With(p.Size().Centre())
}

// String returns the request as a driver writes it.
func (r Request) String() string {
	if r.Tagline {
		return "tagline\n"
	}
	size := r.Position.Size()
	return fmt.Sprintf("move\n%s\n%d %d\n%d %d\n%s", r.StateFile, r.MoveNumber, r.Position.Turn()+1, size.Width(), size.Height(), r.Board())
}

// Board returns the rows that end the request.
func (r Request) Board() (rows string) {
	size := r.Position.Size()
	for y := range size.Height() {
		marks := make([]string, size.Width())
		for x := range marks {
			marks[x] = "-"
			if owner, taken := r.Position.Owner(rules.CellAt(x, y)); taken {
				marks[x] = strconv.Itoa(int(owner) + 1)
			} else if r.Banned.Has(rules.CellAt(x, y)) {
				marks[x] = "X"
			}
		}
		rows += strings.Repeat(" ", size.Height()-1-y) + strings.Join(marks, " ") + "\n"
	}
	return rows
}

// RequestError says where and why a request cannot be understood.
type RequestError struct {
	Line  int
	Cause string
	Short bool // more input could still mend it
}

func (e *RequestError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// ParseRequest reads a request, or returns a [*RequestError]. Line ends, indentation, blank
// lines and letter case do not matter, and what follows the last row is ignored.
func ParseRequest(text string) (r Request, err error) {
	l := lines{all: strings.Split(plainLines(text), "\n")}
	if kind := strings.TrimFunc(l.next(`"move" or "tagline"`), isGap); strings.EqualFold(kind, "tagline") {
		return Request{Tagline: true}, nil
	} else if !strings.EqualFold(kind, "move") {
		l.fail(`expected "move" or "tagline", but found %.40q`, kind)
	}
	r.StateFile = l.next("the state file's path")
	number, player := l.pair("the move number and the player")
	if number < 0 {
		l.fail("the move number cannot be %d", number)
	} else if player != 1 && player != 2 {
		l.fail("the player must be 1 or 2, not %d", player)
	}
	size, err := rules.NewSize(l.pair("the width and the height"))
	if err != nil {
		l.fail("%v", err)
		return r, l.err
	}
	r.MoveNumber, r.Position = number, rules.NewPosition(size).WithTurn(rules.Player(player-1))
	for y := range size.Height() {
		r.parseRow(&l, y)
	}
	r.Banned, r.LastLine = r.Banned.Or(FirstMoveBan(r.Position, number)), l.number
	return r, l.err
}

func (r *Request) parseRow(l *lines, y int) {
	size := r.Position.Size()
	row := l.next(fmt.Sprintf("row %d of %d", y+1, size.Height()))
	marks := []rune(without(row, isGap))
	for x, mark := range marks {
		switch {
		case mark == '1', mark == '2':
			r.Position = r.Position.With(rules.Player(mark-'1'), rules.CellAt(x, y))
		case mark == 'X', mark == 'x':
			r.Banned = r.Banned.With(rules.CellAt(x, y))
		case mark != '-':
			l.fail("cell %d of row %d is %q, not -, 1, 2 or X", x+1, y+1, mark)
		}
	}
	if len(marks) != size.Width() {
		l.fail("row %d has %d cells, but the board is %d wide", y+1, len(marks), size.Width())
	}
}

// ParseAnswer reads an agent's answer, which is "x y" counted from 1.
func ParseAnswer(line string, size rules.Size) (rules.Cell, error) {
	l := lines{all: []string{line}}
	x, y := l.pair("x and y")
	if l.err != nil {
		return rules.NoCell, fmt.Errorf("%.40q is not a column and a row", line)
	} else if cell := rules.CellAt(x-1, y-1); size.Contains(cell) {
		return cell, nil
	}
	return rules.NoCell, fmt.Errorf("%d %d is off the board", x, y)
}

// lines walks a text that may still be arriving. After the first error it gives only blanks and zeros.
type lines struct {
	all    []string
	number int // of the line last returned
	err    error
}

func (l *lines) fail(format string, args ...any) {
	l.err = cmp.Or[error](l.err, &RequestError{l.number, fmt.Sprintf(format, args...), l.number >= len(l.all)})
}

// isGap reports whether a character only parts cells, as in a spreadsheet's file.
func isGap(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) }

// next returns the next line that is not blank.
func (l *lines) next(wanted string) (line string) {
	for l.err == nil && l.number < len(l.all) {
		l.number++
		if line = strings.TrimSpace(l.all[l.number-1]); strings.TrimFunc(line, isGap) != "" {
			return line
		}
	}
	if strings.TrimSpace(l.all[len(l.all)-1]) != "" {
		l.number++
	}
	l.fail("the request ends before %s", wanted)
	return ""
}

func (l *lines) pair(wanted string) (a, b int) {
	line := l.next(wanted)
	if fields := strings.FieldsFunc(line, isGap); len(fields) == 2 {
		a, errA := strconv.Atoi(fields[0])
		b, errB := strconv.Atoi(fields[1])
		if errA == nil && errB == nil {
			return a, b
		}
	}
	l.fail("expected two numbers, %s, but found %.40q", wanted, line)
	return 0, 0
}
