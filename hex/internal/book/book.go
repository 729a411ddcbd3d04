// Package book holds the opening moves that were found ahead of time.
package book

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"bitply/hex/analysis"
	"bitply/hex/rules"
	"bitply/search"
)

//go:generate go run bitply/cmd/gen hex-book book.txt

// text has a line for each position: its [Key], its playouts, and its moves as
// name:score:visits, the best first. A score is in points for the mover, or is win or loss.
// The lines follow one comment, in the order of [precedes].
//
//	11x11 c2/g5 48000 i6:35:1200 h4:-10:300
//
//go:embed book.txt
var text string

// Entry is what is known of a position.
type Entry struct {
	// Playouts went into it and the positions below it.
	Playouts uint64
	// Moves has the best first. Their scores are backed up from the entries below.
	Moves []analysis.Candidate
}

// Opposite returns a cell's place after a half turn, which changes nothing in Hex.
func Opposite(size rules.Size, cell rules.Cell) rules.Cell {
	x, y := cell.XY()
	return rules.CellAt(size.Width()-1-x, size.Height()-1-y)
}

// Key names a position and its half turn alike, by the size and each player's stones.
// Turned says that the stones are those of the half turn.
func Key(p rules.Position) (key string, turned bool) {
	var keys [2]string
	for turn := range keys {
		var names [2][]string
		for player := range names {
			for cell := range p.Stones(rules.Player(player)).All() {
				if turn == 1 {
					cell = Opposite(p.Size(), cell)
				}
				names[player] = append(names[player], p.Size().Name(cell))
			}
			slices.Sort(names[player])
		}
		keys[turn] = fmt.Sprintf("%v %s/%s", p.Size(), strings.Join(names[0], ","), strings.Join(names[1], ","))
	}
	return min(keys[0], keys[1]), keys[1] < keys[0]
}

// Find returns a position's entry, if it has one.
func Find(p rules.Position) (e Entry, found bool) {
	switch p.Stones(rules.Black).Count() - p.Stones(rules.White).Count() - int(p.Turn()) {
	case 0:
	case -1: // White has moved first, as after swap-pieces
		mirrored := p.Mirrored().WithTurn(p.Turn().Other())
		e, found = Find(mirrored)
		for i := range e.Moves {
			e.Moves[i].Move = mirrored.Size().Mirror(e.Moves[i].Move)
		}
		return e, found
	default:
		return e, false // a move was forfeited
	}
	key, turned := Key(p)
	rest, found := strings.CutPrefix(lineAfter(sort.Search(len(text), func(i int) bool { return !precedes(lineAfter(i), key) })), key+" ")
	if !found {
		return e, false
	}
	e, err := ParseEntry(p.Size(), rest)
	for i := 0; turned && i < len(e.Moves); i++ {
		e.Moves[i].Move = Opposite(p.Size(), e.Moves[i].Move)
	}
	return e, err == nil
}

// lineAfter returns the first line that starts after a place in the text, or "" at its end.
func lineAfter(place int) string {
	_, rest, _ := strings.Cut(text[place:], "\n")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSuffix(line, "\r")
}

// precedes reports whether a line comes before a key's, by the board, the number of stones and then the key.
func precedes(line, key string) bool {
	rank := func(key string) (place []int, stones string) {
		board, rest, _ := strings.Cut(key, " ")
		stones, _, _ = strings.Cut(rest, " ")
		size, _ := rules.ParseSize(board)
		return []int{size.Width(), size.Height(), len(strings.FieldsFunc(stones, unicode.IsPunct))}, stones
	}
	place, stones := rank(line)
	wanted, wantedStones := rank(key)
	return line != "" && cmp.Or(slices.Compare(place, wanted), cmp.Compare(stones, wantedStones)) < 0
}

// Move returns the book's answer and its score, if that is allowed, and is proved or rests
// on no fewer playouts than given. If the best first stone is banned, the answer is the next.
func Move(p rules.Position, allowed rules.Cells, playouts uint64) (cell rules.Cell, score search.Score, found bool) {
	e, found := Find(p)
	if !found {
		return rules.NoCell, 0, false
	}
	best := e.Moves[0]
	if p.Empty() == p.Size().Cells() && !allowed.Has(best.Move) && len(e.Moves) > 1 {
		best = e.Moves[1]
	}
	return best.Move, best.Score, allowed.Has(best.Move) && !best.Score.IsLoss() && (best.Score.IsWin() || e.Playouts >= playouts)
}

// ParseEntry reads what follows a line's key.
func ParseEntry(size rules.Size, line string) (e Entry, err error) {
	words := strings.Fields(line)
	if len(words) < 2 {
		return e, fmt.Errorf("%.40q has no moves", line)
	}
	if e.Playouts, err = strconv.ParseUint(words[0], 10, 64); err != nil {
		return e, fmt.Errorf("%.20q is not a number of playouts", words[0])
	}
	for _, word := range words[1:] {
		var c analysis.Candidate
		name, numbers, _ := strings.Cut(word, ":")
		numbers = verdicts.Replace(numbers)
		if c.Move, err = size.ParseName(name); err != nil {
			return e, err
		} else if _, err := fmt.Sscanf(numbers+"\n", "%d:%d\n", &c.Score, &c.Visits); err != nil || c.Visits < 0 {
			return e, fmt.Errorf("%.20q is not a move, its score and its visits", word)
		}
		e.Moves = append(e.Moves, c)
	}
	return e, nil
}

var verdicts = strings.NewReplacer("win", strconv.Itoa(int(search.Win(1))), "loss", strconv.Itoa(int(search.Loss(1))))

// Format is the inverse of ParseEntry.
func (e Entry) Format(size rules.Size) string {
	line := strconv.FormatUint(e.Playouts, 10)
	for _, c := range e.Moves {
		line += fmt.Sprintf(" %s:%s:%d", size.Name(c.Move), strings.TrimPrefix(analysis.Verdict(c.Score), "+"), c.Visits)
	}
	return line
}
