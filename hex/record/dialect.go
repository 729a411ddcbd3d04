package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitply/hex/rules"
)

// properties is a run of them, from one node or several.
type properties []property

func (all properties) find(name string) (property, bool) {
	if i := slices.IndexFunc(all, func(p property) bool { return p.name == name }); i >= 0 {
		return all[i], true
	}
	return property{}, false
}

// headerOf returns the first of each property of the main line that tells of the game or its writer.
func headerOf(t tree) (header properties) {
	for p := range t.tokens() {
		switch p.name {
		case ")":
			return header
		case "GM", "SZ", "AP", "SO", "EV", "KM", "HA", "B", "W", "AB", "AW", "AE":
			if _, seen := header.find(p.name); !seen {
				header = append(header, p)
			}
		}
	}
	return header
}

// dialect turns one writer's properties into those that HexGui reads today.
type dialect struct {
	text        string
	littleGolem bool
	// keepsStone says that the writer's swap-pieces moves nothing.
	keepsStone bool
	rangeCells int // so far
}

// maxRangeCells bounds what a small file of point ranges can grow to.
const maxRangeCells = 100_000

var errTooManyRanges = fmt.Errorf("point ranges cannot cover more than %d cells in all", maxRangeCells)

// Benzene's tools have signed as themselves, and as a HexGui 1.0 that never was.
var oldSwapWriter = regexp.MustCompile(`(?i)^hexgui:(0\.\d($|\D)|1\.0\.($|200))|benzene|mohex|wolve`)

// dialectOf refuses a main line that is not Hex.
func dialectOf(text string, line properties) (dialect, error) {
	writer, _ := line.find("AP")
	d := dialect{text: text, keepsStone: oldSwapWriter.MatchString(writer.squeezed())}
	if game, named := line.find("GM"); named {
		if game.squeezed() != "11" {
			return d, sgfError{game.offset, fmt.Errorf("%v is another game; Hex is GM[11]", game)}
		}
		return d, nil
	}
	_, sized := line.find("SZ")
	if d.littleGolem = sized && isGolemHex(line); d.littleGolem {
		return d, nil
	}
	// A cell such as a1 cannot be Go's, but Little Golem's other games have them.
	first := slices.IndexFunc(line, func(p property) bool { return p.isMove() || p.isSetUp() })
	if first < 0 || !strings.ContainsAny(line[first].value, "123456789") || fromGolem(line) {
		return d, errors.New("a record without GM is a game of Go, unless it is Little Golem's Hex; Hex is GM[11]")
	}
	return d, nil
}

func isLetterPair(text string) bool {
	return len(text) == 2 && min(text[0], text[1]) >= 'a' && max(text[0], text[1]) <= 'z'
}

// cellName turns a two-letter cell, such as ac, into a3.
func cellName(text string) string {
	if text = strings.ToLower(text); isLetterPair(text) {
		return fmt.Sprintf("%c%d", text[0], text[1]-'a'+1)
	}
	return text
}

func moveName(p property) string {
	switch name := cellName(p.squeezed()); name {
	case "":
		return kindNames[Pass]
	case "swap":
		return kindNames[SwapPieces]
	default:
		return name
	}
}

// markup holds the properties that point at cells, with how many cells a value may have.
var markup = map[string]int{"LB": 1, "TR": 2, "SQ": 2, "CR": 2, "MA": 2, "SL": 2, "DD": 2, "VW": 2, "TB": 2, "TW": 2, "AR": 2, "LN": 2}

// standard returns what stands for a token.
func (d *dialect) standard(p property) (properties, error) {
	switch {
	case markup[p.name] > 0:
		parts := strings.SplitN(p.value, ":", 2)
		for i := range min(len(parts), markup[p.name]) {
			if cell := (property{value: parts[i]}).squeezed(); isLetterPair(cell) {
				parts[i] = cellName(cell)
			}
		}
		p.value = strings.Join(parts, ":")
		return properties{p}, nil
	case p.isSetUp():
		return d.points(p)
	case p.name == "PL":
		player, err := rules.ParsePlayer(p.squeezed())
		return properties{{name: "PL", value: d.colour(player)}}, err
	case !p.isMove():
		return properties{p}, nil
	}
	player, _ := rules.ParsePlayer(p.name)
	name := moveName(p)
	if name == kindNames[SwapPieces] {
		kind, err := d.swapKind(p, d.nextMover(p))
		if err != nil {
			return nil, err
		}
		name = kindNames[kind]
	}
	return properties{{name: d.colour(player), value: escape(name)}}, nil
}

func (d *dialect) colour(written rules.Player) string {
	if d.littleGolem {
		written = written.Other()
	}
	return letter(written)
}

// points lists the cells of a rectangle such as a1:b2, which HexGui cannot read.
func (d *dialect) points(p property) (cells properties, err error) {
	from, to, isRange := strings.Cut(p.squeezed(), ":")
	if !isRange {
		return properties{{name: p.name, value: escape(cellName(from))}}, nil
	}
	board := rules.Square(rules.MaxSide)
	first, errFirst := board.ParseName(cellName(from))
	last, errLast := board.ParseName(cellName(to))
	if errFirst != nil || errLast != nil {
		return nil, errors.New("a range needs two cells of the board, as in a1:b2")
	}
	for cell := range rules.Rectangle(first, last) {
		cells = append(cells, property{name: p.name, value: board.Name(cell)})
	}
	if d.rangeCells += len(cells); d.rangeCells > maxRangeCells {
		return nil, errTooManyRanges
	}
	return cells, nil
}

// nextMover returns the colour of the move after this one, or "". Giving up is none.
func (d *dialect) nextMover(move property) string {
	for p := range (tree{text: d.text, start: move.end}).tokens() {
		if p.name == ")" {
			break
		} else if p.isMove() && !givesUp(p) {
			return p.name
		}
	}
	return ""
}

func givesUp(move property) bool {
	name := moveName(move)
	return name == kindNames[Resign] || name == kindNames[Forfeit]
}

// swapKind tells whether a swap moved the stone. If it did not, the same colour
// moves next, which gives away the files that Benzene left unsigned.
func (d *dialect) swapKind(swap property, next string) (Kind, error) {
	keeps := d.keepsStone || swap.squeezed() == "SWAP" && !d.littleGolem
	switch {
	case keeps && next != "" && next != swap.name:
		return 0, errors.New("the swap is ambiguous: this file's writer leaves the stone as it is, yet the other colour moves next. " +
			"Write swap-sides to leave the stone, or swap-pieces without AP to move it")
	case keeps || next == swap.name:
		return SwapSides, nil
	}
	return SwapPieces, nil
}
