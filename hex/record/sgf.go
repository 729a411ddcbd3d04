package record

import (
	"fmt"
	"strings"

	"bitply/hex/rules"
)

// sgfReader follows a main line.
type sgfReader struct {
	Source
	dialect
	result string
	// closed says that the last node cannot take a move: it is the root, or it has a move or set-up stones.
	closed bool
}

func parseSGF(text string, game choice, newSize sizer) (Source, error) {
	root, err := chooseTree(text, game)
	var s sgfReader
	if err == nil {
		err = s.read(root, newSize)
	}
	if err != nil {
		return Source{}, located(text, err)
	}
	return s.Source, nil
}

func (s *sgfReader) read(root *node, newSize sizer) (err error) {
	line := []*node{root}
	all := append(properties{}, root.properties...)
	for n := root; len(n.children) > 0; {
		n = n.children[0]
		line, all = append(line, n), append(all, n.properties...)
	}
	if s.dialect, err = dialectOf(all); err != nil {
		return err
	}
	s.SwapRule = s.littleGolem || fromGolem(all)
	size := rules.Square(defaultSide)
	if given, found := all.find("SZ"); found {
		width, height, _ := strings.Cut(given.squeezed(), ":")
		if size, err = newSize.parse(width, height); err != nil {
			return sgfError{given.offset, err}
		}
	}
	s.Game, s.Shown, s.closed = NewGame(rules.NewPosition(size)), -1, true
	for _, n := range line {
		if n != root {
			s.last().nodes, s.closed = append(s.last().nodes, node{}), false
		}
		if err := s.follow(n); err != nil {
			return err
		}
	}
	if s.Shown < 0 {
		s.Shown = s.Len()
	}
	s.last().result, s.playedOn = s.result, false
	return nil
}

// follow takes in a node of the main line, and its side variations.
func (s *sgfReader) follow(n *node) error {
	for i, p := range n.properties {
		standard, err := s.standard(n, i)
		for j := 0; j < len(standard) && err == nil; j++ {
			err = s.apply(standard[j])
		}
		if err != nil {
			return sgfError{p.offset, fmt.Errorf("%s[%.20s]: %w", p.name, p.squeezed(), err)}
		}
	}
	if _, marked := properties(n.properties).find("IP"); marked && s.Shown < 0 {
		s.Shown = s.Len()
	}
	if len(n.children) < 2 {
		return nil
	}
	s.last().end().children = n.children[1:]
	return s.translate(n.children[1:])
}

func (s *sgfReader) apply(p property) error {
	position := &s.last().position
	switch p.name {
	case "FF", "GM", "CA", "AP", "SZ": // written afresh
		return nil
	case "PB", "PW":
		s.Players[playerOf(p.name[1:])] = p.text()
		return nil
	case "RE":
		if s.result = p.text(); s.result == "B" || s.result == "W" {
			s.result += "+"
		}
		return nil
	case "B", "W":
		return s.move(p)
	case "PL":
		*position, s.closed = position.WithTurn(playerOf(p.value)), true
	case "AB", "AW", "AE":
		cell, err := position.Size().ParseName(p.value)
		if err != nil {
			return err
		}
		if *position, s.closed = position.Without(cell), true; p.name != "AE" {
			*position = position.With(playerOf(p.name[1:]), cell)
		}
	}
	end := s.last().end()
	end.properties = append(end.properties, p)
	return nil
}

// move gives a move a node of its own, with what its node had before it, such as a comment.
func (s *sgfReader) move(p property) error {
	ply, err := ParsePly(s.Position().Size(), playerOf(p.name), p.value)
	if err != nil {
		return err
	}
	var earlier []property
	if before := s.last(); !s.closed {
		earlier, before.nodes = before.end().properties, before.nodes[:len(before.nodes)-1]
	}
	if err := s.Play(ply); err != nil {
		return err
	}
	own := s.last().end()
	own.properties, s.closed = append(own.properties, earlier...), true
	return nil
}

// end returns the node that the next move follows.
func (s *step) end() *node { return &s.nodes[len(s.nodes)-1] }

func letter(player rules.Player) string { return "BW"[player : player+1] }

func playerOf(letter string) rules.Player { return rules.Player(strings.Index("BW", letter)) }
