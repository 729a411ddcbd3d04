package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var sgfStart = regexp.MustCompile(`\(\s*;`)

// property is one value of an SGF property.
type property struct {
	name, value string
	offset      int
}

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

// mainLine returns the nodes of the first variation at every fork. It needs no
// recursion, so variations may nest to any depth: the main line is all that comes
// before the first closing bracket.
func mainLine(text string) (nodes [][]property, err error) {
	depth, inMain, name, named := 0, true, "", false
	for i := sgfStart.FindStringIndex(text)[0]; i < len(text); i++ {
		c := text[i]
		switch isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'; {
		case c <= ' ':
		case isLetter:
			if !named {
				name, named = "", true
			}
			if len(name) < 40 {
				name += string(c)
			}
		case c == '[' && name != "":
			value, end, closed := readValue(text, i+1)
			if !closed {
				return nil, sgfError{i, fmt.Errorf("the value of %s has no closing ]", name)}
			}
			if inMain {
				nodes[len(nodes)-1] = append(nodes[len(nodes)-1], property{propertyName(name), value, i})
			}
			i, named = end, false
		case named:
			return nil, sgfError{i, fmt.Errorf("%.20q needs a value in [ ]", name)}
		case c == ';':
			if name = ""; inMain {
				nodes = append(nodes, nil)
			}
		case c == '(':
			depth, name = depth+1, ""
		case c == ')' && depth > 1:
			depth, inMain, name = depth-1, false, ""
		case c == ')':
			if next := sgfStart.FindStringIndex(text[i:]); next != nil {
				return nil, sgfError{i + next[0], errors.New("a second game starts here; give one game at a time")}
			}
			return nodes, nil
		default:
			letter, _ := utf8.DecodeRuneInString(text[i:])
			return nil, sgfError{i, fmt.Errorf("unexpected %q", letter)}
		}
	}
	return nil, sgfError{len(strings.TrimRight(text, " \t\n")), errors.New("the record is cut short: a closing ) is missing")}
}

func readValue(text string, start int) (value string, end int, closed bool) {
	var unescaped []byte
	for end = start; end < len(text) && text[end] != ']'; end++ {
		if text[end] == '\\' && end+1 < len(text) {
			end++
		}
		unescaped = append(unescaped, text[end])
	}
	return string(unescaped), end, end < len(text)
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
