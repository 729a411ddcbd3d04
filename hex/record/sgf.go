package record

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"bitply/hex/rules"
)

// trees finds the games of a collection. It ends with the first whose syntax is wrong.
func trees(text string) iter.Seq2[tree, error] {
	return func(yield func(tree, error) bool) {
		t := tree{text: text, golem: strings.Contains(text, golemSite)}
		for end := 0; ; {
			start := sgfStart().FindStringIndex(text[end:])
			if start == nil {
				return
			}
			var err error
			t.start = end + start[0]
			if end, err = t.end(); !yield(t, err) || err != nil {
				return
			}
		}
	}
}

// parseSGF reads one game of a collection.
func parseSGF(text string, game choice) (Source, error) {
	var chosen tree
	count := 0
	for t, err := range trees(text) {
		if count == 1 && game == onlyGame {
			return Source{}, t.errorAt(t.start, "%w", ErrCollection)
		} else if err != nil {
			return Source{}, err
		} else if chosen, count = t, count+1; choice(count) == game {
			break
		}
	}
	if err := game.among(count); err != nil {
		return Source{}, err
	}
	return chosen.game()
}

func (t tree) game() (Source, error) {
	var s sgfReader
	err := s.read(t)
	return s.Source, err
}

// sgfReader plays a main line, and then gives each of its forks the side variations.
type sgfReader struct {
	Source
	result string
	node   writer // the properties so far of the node at hand
	notes  writer // the step's nodes so far that have no move
	// owned says that the node is the root or a move's. Closed says that it cannot
	// take a move, as it is owned or has set-up stones.
	owned, closed bool
	forks         int  // 1 if the node starts a variation
	marked        bool // the node has IP
	// By step, how many variations start among its notes, and at the next move.
	noteForks, moveForks [maxMoves + 1]int
}

func (s *sgfReader) read(t tree) error {
	h := outlineOf(t)
	d, err := dialectOf(t, h)
	if err != nil {
		return err
	}
	given := cmp.Or(h.first["SZ"], token{value: strconv.Itoa(defaultSide)})
	width, height, _ := strings.Cut(given.squeezed(), ":")
	size, err := parseSize(width, height)
	if err != nil {
		return t.errorAt(given.offset, "%w", err)
	}
	s.Source = Source{Game: NewGame(rules.NewPosition(size)), SwapRule: d.littleGolem || h.fromGolem(), Shown: -1}
	s.owned, s.closed = true, true
	var tail writer // all that follows the main line
	previous := ""
	for p := range t.tokens() {
		standard, err := d.standard(p)
		switch {
		case tail.Len() > 0 || p.name == ")":
			// Side variations are never played, so what cannot be understood in them stays as it was written.
			if d.rangeCells <= maxRangeCells && (err != nil || p.isMove() && p.name == previous) {
				standard, err = []token{p}, nil
			}
			tail.add(standard...)
		case previous == "" || previous == "(": // the root's bracket; a node that its bracket has begun
		default:
			for i := 0; i < len(standard) && err == nil; i++ {
				err = s.apply(standard[i])
			}
		}
		if previous = p.name; err != nil {
			return t.errorAt(p.offset, "%v: %w", p, err)
		}
	}
	s.finish(tail.String())
	return nil
}

// apply takes in a token of the main line.
func (s *sgfReader) apply(p token) error {
	switch position := &s.last().position; p.name {
	case ";", "(":
		s.endNode()
		s.forks = strings.Count(p.name, "(")
	case "FF", "GM", "CA", "AP", "SZ": // written afresh
	case "PB", "PW":
		s.Players[playerOf(p.name[1:])] = p.text()
	case "RE":
		if s.result = p.text(); s.result == "B" || s.result == "W" {
			s.result += "+"
		}
	case "B", "W":
		return s.move(p)
	case "PL":
		*position, s.closed = position.WithTurn(playerOf(p.value)), true
		s.node.add(p)
	case "AB", "AW", "AE":
		cell, err := position.Size().ParseName(p.text())
		if *position, s.closed = position.Without(cell), true; p.name != "AE" {
			*position = position.With(playerOf(p.name[1:]), cell)
		}
		s.node.add(p)
		return err
	default:
		s.marked = s.marked || p.name == "IP"
		s.node.add(p)
	}
	return nil
}

// move gives a move a node of its own, with what its node had before it, such as a comment.
func (s *sgfReader) move(p token) error {
	if s.closed {
		s.storeNode()
	}
	s.last().notes, s.moveForks[s.Len()] = s.notes.take(), s.forks
	s.owned, s.closed, s.forks = true, true, 0
	ply, err := ParsePly(s.Position().Size(), playerOf(p.name), p.text())
	return cmp.Or(err, s.add(ply))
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
	} else if text != "" || s.forks > 0 {
		s.notes.WriteString(strings.Repeat("(", s.forks) + ";" + text)
		s.noteForks[s.Len()] += s.forks
	}
	s.owned, s.closed, s.forks = false, false, 0
}

// finish ends the main line, and deals out the text after it, which closes the last fork first.
func (s *sgfReader) finish(tail string) {
	s.marked = true // without IP, the position to show is the last
	s.endNode()
	s.last().notes, s.last().result, s.playedOn = s.notes.take(), s.result, false
	end := 0
	closeForks := func(forks int) string {
		start := end
		for range forks {
			for end += len(")"); tail[end] == '('; {
				end = variationEnd(tail, end)
			}
		}
		return tail[start:end]
	}
	for i := range slices.Backward(s.steps) {
		s.steps[i].variations = strings.TrimPrefix(closeForks(s.moveForks[i]), ")")
		s.steps[i].closing = closeForks(s.noteForks[i])
	}
}

func letter(player rules.Player) string { return "BW"[player : player+1] }

func playerOf(letter string) rules.Player { return rules.Player(strings.Index("BW", letter)) }
