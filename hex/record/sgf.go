package record

import (
	"fmt"
	"strings"

	"bitply/hex/rules"
)

// sgfReader follows a main line, and then gives each of its forks the side variations.
type sgfReader struct {
	Source
	dialect
	result string

	node  writer // the properties so far of the node at hand
	notes writer // the step's nodes so far that have no move
	// owned says that the node is the root or a move's. Closed says that it cannot
	// take a move, as it is owned or has set-up stones.
	owned, closed bool
	forked        bool // the node starts a variation
	marked        bool // the node has IP

	forks []fork // those whose first variation is still open
	fork  fork   // the one that the side variations at hand belong to
	side  writer
	depth int // of brackets in them
}

// fork is a place in the main line: before the move after a step, or else among the step's notes.
type fork struct {
	step       uint16
	beforeMove bool
}

func parseSGF(text string, game choice) (Source, error) {
	t, err := chooseTree(text, game)
	var s sgfReader
	if err == nil {
		err = s.read(t)
	}
	if err != nil {
		return Source{}, located(text, err)
	}
	return s.Source, nil
}

func (s *sgfReader) read(t tree) (err error) {
	header := headerOf(t)
	if s.dialect, err = dialectOf(t.text, header); err != nil {
		return err
	}
	s.SwapRule = s.littleGolem || fromGolem(header)
	size := rules.Square(defaultSide)
	if given, found := header.find("SZ"); found {
		width, height, _ := strings.Cut(given.squeezed(), ":")
		if size, err = parseSize(width, height); err != nil {
			return sgfError{given.offset, err}
		}
	}
	s.Game, s.Shown, s.owned, s.closed = NewGame(rules.NewPosition(size)), -1, true, true
	previous, inMainLine := "", true
	for p := range t.tokens() {
		switch {
		case !inMainLine:
			err = s.keepAside(p, previous)
		case p.name == ")":
			s.endNode()
			s.endStep()
			inMainLine = false
			s.leaveFork()
		case previous == "" || previous == "(": // the root's bracket; a node that its bracket has begun
		default:
			err = s.follow(p)
		}
		if previous = p.name; err != nil {
			return sgfError{p.offset, fmt.Errorf("%v: %w", p, err)}
		}
	}
	if s.Shown < 0 {
		s.Shown = s.Len()
	}
	s.last().result, s.playedOn = s.result, false
	return nil
}

// follow takes in a token of the main line.
func (s *sgfReader) follow(p property) error {
	if p.isPunctuation() {
		s.endNode()
		s.forked = p.name == "("
		return nil
	}
	standard, err := s.standard(p)
	for i := 0; i < len(standard) && err == nil; i++ {
		err = s.apply(standard[i])
	}
	return err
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
	case "IP":
		s.marked = true
	case "PL":
		*position, s.closed = position.WithTurn(playerOf(p.value)), true
	case "AB", "AW", "AE":
		cell, err := position.Size().ParseName(p.text())
		if err != nil {
			return err
		}
		if *position, s.closed = position.Without(cell), true; p.name != "AE" {
			*position = position.With(playerOf(p.name[1:]), cell)
		}
	}
	s.node.add(p)
	return nil
}

// move gives a move a node of its own, with what its node had before it, such as a comment.
func (s *sgfReader) move(p property) error {
	ply, err := ParsePly(s.Position().Size(), playerOf(p.name), p.text())
	if err != nil {
		return err
	}
	if s.closed {
		s.storeNode()
	}
	s.endStep()
	s.enterFork(true)
	s.owned, s.closed = true, true
	return s.add(ply)
}

func (s *sgfReader) endNode() {
	if s.marked && s.Shown < 0 {
		s.Shown = s.Len()
	}
	s.storeNode()
}

func (s *sgfReader) storeNode() {
	if text := s.node.take(); s.owned {
		s.last().own = text
	} else if text != "" || s.forked {
		if s.forked {
			s.notes.WriteString("(")
		}
		s.notes.WriteString(";" + text)
		s.enterFork(false)
	}
	s.owned, s.closed = false, false
}

func (s *sgfReader) endStep() { s.last().notes = s.notes.take() }

func (s *sgfReader) enterFork(beforeMove bool) {
	if s.forked {
		s.forks, s.forked = append(s.forks, fork{uint16(s.Len()), beforeMove}), false
	}
}

// leaveFork follows the end of a variation that holds the main line. Its siblings come next.
func (s *sgfReader) leaveFork() {
	next := fork{step: maxMoves + 1} // the game has ended
	if last := len(s.forks) - 1; last >= 0 {
		next, s.forks = s.forks[last], s.forks[:last]
	}
	if at := &s.steps[s.fork.step]; next != s.fork && s.fork.beforeMove {
		at.variations = s.side.take()
	} else if next != s.fork {
		at.closing = s.side.take()
	}
	if s.fork = next; !next.beforeMove {
		s.side.WriteString(")")
	}
}

// keepAside takes in a token after the main line's end. Side variations are never played,
// so what cannot be understood in them stays as it was written.
func (s *sgfReader) keepAside(p property, previous string) error {
	switch {
	case p.name == ")" && s.depth == 0:
		s.leaveFork()
		return nil
	case p.name == ")":
		s.depth--
	case p.name == "(":
		s.depth++
	}
	standard, err := s.standard(p)
	if err == errTooManyRanges {
		return err
	} else if err != nil || p.isMove() && p.name == previous { // a move has one value
		standard = properties{p}
	}
	s.side.add(standard...)
	return nil
}

func letter(player rules.Player) string { return "BW"[player : player+1] }

func playerOf(letter string) rules.Player { return rules.Player(strings.Index("BW", letter)) }
