package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var sgfStart = regexp.MustCompile(`\(\s*;`)

// node is a node of an SGF tree.
type node struct {
	properties []property
	children   []*node
}

// property is one value of an SGF property, with its escapes.
type property struct {
	name, value string
	offset      int
}

var escape = strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace

// text returns the value without its escapes and soft line breaks.
func (p property) text() string {
	var plain []byte
	for i := 0; i < len(p.value); i++ {
		if p.value[i] == '\\' && i+1 < len(p.value) {
			if i++; p.value[i] == '\n' {
				continue
			}
		}
		plain = append(plain, p.value[i])
	}
	return string(plain)
}

// squeezed removes the blanks and line breaks that wrapping leaves in a value.
func (p property) squeezed() string { return strings.Join(strings.Fields(p.text()), "") }

func (p property) isMove() bool { return p.name == "B" || p.name == "W" }

func (p property) isSetUp() bool { return p.name == "AB" || p.name == "AW" || p.name == "AE" }

// sgfError points at a byte of the text.
type sgfError struct {
	offset int
	error
}

// located gives an error its line and column.
func located(text string, err error) error {
	var at sgfError
	if !errors.As(err, &at) {
		return err
	}
	before := text[:at.offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %w", strings.Count(before, "\n")+1, column, at.error)
}

// chooseTree returns the root of one game of a collection.
func chooseTree(text string, game choice) (root *node, err error) {
	golem := strings.Contains(text, golemSite)
	for count, end := 0, 0; ; count++ {
		start := sgfStart.FindStringIndex(text[end:])
		switch {
		case start == nil:
			return root, game.among(count)
		case count == 1 && game == onlyGame:
			return nil, sgfError{end + start[0], ErrCollection}
		}
		if root, end, err = parseTree(text, end+start[0], golem); err != nil || choice(count+1) == game {
			return root, err
		}
	}
}

// parseTree reads from a game's opening bracket to its closing one. It needs no
// recursion, so variations may nest to any depth.
func parseTree(text string, start int, golem bool) (root *node, end int, err error) {
	var top node
	var forks []*node
	at, inNode := &top, false
	startNode := func() {
		child := &node{}
		at.children, at, inNode = append(at.children, child), child, true
	}
	name, named := "", false
	for i := start; i < len(text); i++ {
		c := text[i]
		switch isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'; {
		case c <= ' ' && c != '\x1b': // the [ of a terminal's colour code would swallow a move
		case isLetter:
			if !named {
				name, named = "", true
			}
			if len(name) < 40 {
				name += string(c)
			}
		case c == '[' && name != "":
			if !inNode {
				startNode()
			}
			// Little Golem's header is the root. It has no GM, and no small letters.
			written := name
			name = propertyName(name)
			golem = golem && at == top.children[0] && name != "GM" && name == written
			readValue := escapedValue
			if golem && isGolemText(name) {
				readValue = golemValue
			}
			value, length := readValue(text[i+1:])
			if length < 0 {
				return nil, 0, sgfError{i, fmt.Errorf("the value of %s has no closing ]", name)}
			}
			at.properties = append(at.properties, property{name, value, i})
			i, named = i+1+length, false
		case named:
			return nil, 0, sgfError{i, fmt.Errorf("%.20q needs a value in [ ]", name)}
		case c == ';':
			if name = ""; !inNode || len(at.properties) > 0 { // an empty node says nothing
				startNode()
			}
		case c == '(':
			forks, name, inNode = append(forks, at), "", false
		case c == ')' && len(forks) > 1:
			at, forks, name, inNode = forks[len(forks)-1], forks[:len(forks)-1], "", false
		case c == ')':
			return top.children[0], i + 1, nil
		default:
			letter, _ := utf8.DecodeRuneInString(text[i:])
			return nil, 0, sgfError{i, fmt.Errorf("unexpected %q", letter)}
		}
	}
	return nil, 0, sgfError{len(strings.TrimRight(text, " \t\n")), errors.New("the record is cut short: a closing ) is missing")}
}

// escapedValue returns the value that starts the text, and the place of its closing bracket or -1.
func escapedValue(text string) (value string, length int) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case ']':
			return text[:i], i
		}
	}
	return "", -1
}

// propertyName drops the small letters that old SGF allows, as in AddBlack, unless
// there are no others.
func propertyName(written string) string {
	if capitals := strings.Map(func(r rune) rune {
		if r >= 'a' {
			return -1
		}
		return r
	}, written); capitals != "" {
		return capitals
	}
	return strings.ToUpper(written)
}
