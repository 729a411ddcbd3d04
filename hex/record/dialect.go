package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitply/hex/rules"
)

// outline is what a main line tells of its game and its writer.
type outline struct {
	first   map[string]token // of each standard property
	opening token            // the first move or set-up stone
}

func outlineOf(t tree) outline {
	h := outline{first: map[string]token{}}
	t.find(func(p token) bool {
		if len(p.name) <= 2 && !h.has(p.name) {
			h.first[p.name] = p
		}
		if p.isMove() || p.isSetUp() {
			h.opening = cmp.Or(h.opening, p)
		}
		return p.name == ")"
	})
	return h
}

func (h outline) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return h.first[name].name != "" })
}

// dialect turns one writer's properties into those that HexGui reads today.
type dialect struct {
	text        string
	littleGolem bool
	keepsStone  bool // the writer's swap-pieces moves nothing
	rangeCells  int  // so far
}

// maxRangeCells bounds what a small file of point ranges can grow to.
const maxRangeCells = 100_000

// Benzene's tools have signed as themselves, and as a HexGui 1.0 that never was.
var oldSwapWriter = pattern(`(?i)^hexgui:(0\.\d($|\D)|1\.0\.($|200))|benzene|mohex|wolve`)

// dialectOf refuses a main line that is not Hex.
func dialectOf(t tree, h outline) (d dialect, err error) {
	d = dialect{text: t.text, littleGolem: !h.has("GM") && h.isGolemHex(), keepsStone: oldSwapWriter().MatchString(h.first["AP"].squeezed())}
	// A cell such as a1 cannot be Go's, but Little Golem's other games have them.
	hasHexCells := strings.ContainsAny(h.opening.value, "123456789") && !h.fromGolem()
	if game := h.first["GM"]; h.has("GM") && game.squeezed() != "11" {
		err = t.errorAt(game.offset, "%v is another game; Hex is GM[11]", game)
	} else if !h.has("GM") && !d.littleGolem && !hasHexCells {
		err = errors.New("a record without GM is a game of Go, unless it is Little Golem's Hex; Hex is GM[11]")
	}
	return d, err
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

func givesUp(move token) bool { return namedKinds[cellName(move.squeezed())].GivesUp() }

// markup holds the properties that point at cells, with how many cells a value may have.
var markup = map[string]int{"LB": 1, "TR": 2, "SQ": 2, "CR": 2, "MA": 2, "SL": 2, "DD": 2, "VW": 2, "TB": 2, "TW": 2, "AR": 2, "LN": 2}

// standard returns what stands for a token.
func (d *dialect) standard(p token) (_ []token, err error) {
	switch {
	case p.isSetUp():
		return d.points(p)
	case p.isMove():
		name := cmp.Or(cellName(p.squeezed()), kindNames[Pass])
		if namedKinds[name] == SwapPieces {
			name, err = d.swapName(p)
		}
		p.name, p.value = d.colour(playerOf(p.name)), escape(name)
	case p.name == "PL":
		player, err := rules.ParsePlayer(p.squeezed())
		return []token{{name: "PL", value: d.colour(player)}}, err
	case markup[p.name] > 0:
		parts := strings.SplitN(p.value, ":", 2)
		for i := range min(len(parts), markup[p.name]) {
			if cell := (token{value: parts[i]}).squeezed(); isLetterPair(cell) {
				parts[i] = cellName(cell)
			}
		}
		p.value = strings.Join(parts, ":")
	}
	return []token{p}, err
}

func (d *dialect) colour(written rules.Player) string {
	if d.littleGolem {
		written = written.Other()
	}
	return letter(written)
}

// points lists the cells of a rectangle such as a1:b2, which HexGui cannot read.
func (d *dialect) points(p token) (cells []token, err error) {
	from, to, isRange := strings.Cut(p.squeezed(), ":")
	if !isRange {
		return []token{{name: p.name, value: escape(cellName(from))}}, nil
	}
	board := rules.Square(rules.MaxSide)
	first, errFirst := board.ParseName(cellName(from))
	last, errLast := board.ParseName(cellName(to))
	if errFirst != nil || errLast != nil {
		return nil, errors.New("a range needs two cells of the board, as in a1:b2")
	}
	for cell := range rules.Rectangle(first, last) {
		cells = append(cells, token{name: p.name, value: board.Name(cell)})
	}
	if d.rangeCells += len(cells); d.rangeCells > maxRangeCells {
		return nil, fmt.Errorf("point ranges cannot cover more than %d cells in all", maxRangeCells)
	}
	return cells, nil
}

// swapName tells whether a swap moved the stone. If it did not, the same colour
// moves next, which gives away the files that Benzene left unsigned.
func (d *dialect) swapName(swap token) (string, error) {
	next := tree{text: d.text, start: swap.end}.find(func(p token) bool { return p.name == ")" || p.isMove() && !givesUp(p) })
	switch keeps := d.keepsStone || swap.squeezed() == "SWAP" && !d.littleGolem; {
	case keeps && next.isMove() && next.name != swap.name:
		return "", errors.New("the swap is ambiguous: this file's writer leaves the stone as it is, yet the other colour moves next. " +
			"Write swap-sides to leave the stone, or swap-pieces without AP to move it")
	case keeps || next.name == swap.name:
		return kindNames[SwapSides], nil
	}
	return kindNames[SwapPieces], nil
}
