package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitply/hex/rules"
)

// sgfReader follows a main line, in the dialect that its root node shows.
type sgfReader struct {
	*Game
	newSize sizer
	// littleGolem files call the first player W.
	littleGolem bool
	// keepsStone says that the writer's swap-pieces moves nothing.
	keepsStone bool
}

// Benzene's tools have signed as themselves, and as a HexGui 1.0 that never was.
var oldSwapWriter = regexp.MustCompile(`(?i)^hexgui:(0\.\d($|\D)|1\.0\.($|200))|benzene|mohex|wolve`)

// squeezed removes the blanks and line breaks that wrapping leaves in a value.
func (p property) squeezed() string { return strings.Join(strings.Fields(p.value), "") }

func (p property) isMove() bool { return p.name == "B" || p.name == "W" }

func parseSGF(text string, newSize sizer) (*Game, error) {
	nodes, err := mainLine(text)
	if err != nil {
		return nil, located(text, err)
	}
	s := sgfReader{newSize: newSize}
	all := slices.Concat(nodes...)
	if err := s.start(all); err != nil {
		return nil, located(text, err)
	}
	for i, p := range all {
		if err := s.apply(p, all[i+1:]); err != nil {
			return nil, located(text, sgfError{p.offset, fmt.Errorf("%s[%.20s]: %w", p.name, p.squeezed(), err)})
		}
	}
	return s.Game, nil
}

func (s *sgfReader) start(all []property) error {
	find := func(name string) (property, bool) {
		if i := slices.IndexFunc(all, func(p property) bool { return p.name == name }); i >= 0 {
			return all[i], true
		}
		return property{}, false
	}
	game, named := find("GM")
	if named && game.squeezed() != "11" {
		return sgfError{game.offset, fmt.Errorf("GM[%.20s] is another game; Hex is GM[11]", game.squeezed())}
	}
	if first := slices.IndexFunc(all, property.isMove); !named && first >= 0 {
		s.littleGolem = all[first].name == "W" && isLetterPair(strings.ToLower(all[first].squeezed()))
	}
	writer, _ := find("AP")
	s.keepsStone = oldSwapWriter.MatchString(writer.squeezed())

	size := rules.Square(11) // the standard's default for Hex
	if given, found := find("SZ"); found {
		width, height, _ := strings.Cut(given.squeezed(), ":")
		var err error
		if size, err = s.newSize.parse(width, height); err != nil {
			return sgfError{given.offset, err}
		}
	} else if !named {
		return errors.New("the record gives neither its game, GM[11], nor its size, SZ")
	}
	s.Game = NewGame(rules.NewPosition(size))
	return nil
}

func isLetterPair(text string) bool {
	return len(text) == 2 && min(text[0], text[1]) >= 'a' && max(text[0], text[1]) <= 'z'
}

// cellName turns a two-letter cell, such as ac, into a3.
func cellName(p property) string {
	text := strings.ToLower(p.squeezed())
	if isLetterPair(text) {
		return fmt.Sprintf("%c%d", text[0], text[1]-'a'+1)
	}
	return text
}

func (s *sgfReader) player(letter string) (rules.Player, error) {
	player, err := rules.ParsePlayer(letter)
	if s.littleGolem {
		player = player.Other()
	}
	return player, err
}

func (s *sgfReader) apply(p property, later []property) error {
	position := &s.positions[s.Len()]
	switch p.name {
	case "B", "W":
		return s.move(p, later)
	case "PB", "PW":
		player, _ := s.player(p.name[1:])
		s.Players[player] = p.value
	case "PL":
		player, err := s.player(p.squeezed())
		*position = position.WithTurn(player)
		return err
	case "AB", "AW", "AE":
		cell, err := position.Size().ParseName(cellName(p))
		if err != nil {
			return err
		}
		if *position = position.Without(cell); p.name != "AE" {
			player, _ := s.player(p.name[1:])
			*position = position.With(player, cell)
		}
	}
	return nil
}

func (s *sgfReader) move(p property, later []property) error {
	player, _ := s.player(p.name)
	name := cellName(p)
	switch name {
	case "":
		name = kindNames[Pass]
	case "forfeit":
		name = kindNames[Resign]
	case "swap", kindNames[SwapPieces]:
		kind, err := s.swapKind(p, later)
		if err != nil {
			return err
		}
		name = kindNames[kind]
	}
	move, err := ParsePly(s.Position().Size(), player, name)
	if err != nil {
		return err
	}
	return s.Play(move)
}

// swapKind tells whether a swap moved the stone. If it did not, the same colour
// moves next, which gives away the files that Benzene left unsigned.
func (s *sgfReader) swapKind(swap property, later []property) (Kind, error) {
	next := slices.IndexFunc(later, func(p property) bool { return p.isMove() && cellName(p) != kindNames[Resign] })
	sameColourNext := next >= 0 && later[next].name == swap.name
	keeps := s.keepsStone || swap.squeezed() == "SWAP" && !s.littleGolem
	switch {
	case keeps && next >= 0 && !sameColourNext:
		return 0, errors.New("the swap is ambiguous: this file's writer leaves the stone as it is, yet the other colour moves next. " +
			"Write swap-sides to leave the stone, or swap-pieces without AP to move it")
	case keeps || sameColourNext:
		return SwapSides, nil
	}
	return SwapPieces, nil
}

// SGF returns the record as a file that HexGui opens.
func (g *Game) SGF() string {
	size := g.Position().Size()
	var out strings.Builder
	fmt.Fprintf(&out, "(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[%d", size.Width())
	if size.Width() != size.Height() {
		fmt.Fprintf(&out, ":%d", size.Height())
	}
	out.WriteString("]")
	for player, name := range g.Players {
		if name != "" {
			fmt.Fprintf(&out, "P%c[%s]", "BW"[player], strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace(name))
		}
	}
	if winner, over := g.Winner(); over {
		fmt.Fprintf(&out, "RE[%c+]", "BW"[winner])
	}
	expected := rules.NewPosition(size)
	for i, position := range g.positions {
		if position != expected {
			out.WriteString("\n;" + setUp(expected, position))
		}
		if i < g.Len() {
			if i%10 == 0 {
				out.WriteString("\n")
			}
			fmt.Fprintf(&out, ";%c[%s]", "BW"[g.moves[i].Player], g.moves[i].Name(size))
			expected, _ = g.moves[i].after(position)
		}
	}
	return out.String() + ")\n"
}

// setUp returns the properties that turn one position into another.
func setUp(from, to rules.Position) (text string) {
	for i, cells := range [3]rules.Cells{
		to.Stones(rules.Black).AndNot(from.Stones(rules.Black)), to.Stones(rules.White).AndNot(from.Stones(rules.White)), to.Empty().AndNot(from.Empty()),
	} {
		if !cells.Empty() {
			text += "A" + "BWE"[i:i+1]
		}
		for cell := range cells.All() {
			text += "[" + to.Size().Name(cell) + "]"
		}
	}
	return text + fmt.Sprintf("PL[%c]", "BW"[to.Turn()])
}
