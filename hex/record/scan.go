package record

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SGF is kept as text, and read as a stream of tokens. A tree of the smallest nodes
// would take a hundred times the file's size.

var (
	sgfStart  = pattern(`\([\s\xa0]*;`)
	sgfEscape = pattern(`\\(?:\n|(.))`)
	escape    = strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace
)

// token is one value of a property, with its escapes, or else is named "(", ";" or ")".
type token struct {
	name, value string
	offset, end int // of its brackets in the text
}

// text returns the value without its escapes and soft line breaks.
func (p token) text() string { return sgfEscape().ReplaceAllString(p.value, "$1") }

// squeezed removes the blanks and line breaks that wrapping leaves in a value.
func (p token) squeezed() string { return without(p.text(), unicode.IsSpace) }

// String is for messages, so it has nothing that a terminal would obey.
func (p token) String() string {
	quoted := strconv.Quote(fmt.Sprintf("%.20s", p.squeezed()))
	return p.name + "[" + quoted[1:len(quoted)-1] + "]"
}

func (p token) isPunctuation() bool { return p.name == "(" || p.name == ";" || p.name == ")" }

func (p token) isMove() bool { return p.name == "B" || p.name == "W" }

func (p token) isSetUp() bool { return p.name == "AB" || p.name == "AW" || p.name == "AE" }

func without(text string, unwanted func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if unwanted(r) {
			return -1
		}
		return r
	}, text)
}

// tree is a game or a variation in a text, or else the rest of one.
type tree struct {
	text  string
	start int
	golem bool // the text is from Little Golem, unless the root shows otherwise
}

// errorAt returns an error with its line and column.
func (t tree) errorAt(offset int, format string, args ...any) error {
	before := t.text[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %w", strings.Count(before, "\n")+1, column, fmt.Errorf(format, args...))
}

// end checks the syntax, and returns the place after the closing bracket.
func (t tree) end() (end int, err error) {
	err = t.scan(func(p token) bool { end = p.end; return true })
	return end, err
}

// tokens is for a tree whose syntax is known to be right.
func (t tree) tokens() iter.Seq[token] {
	return func(yield func(token) bool) { _ = t.scan(yield) }
}

// find returns the first token that is wanted, or the zero one.
func (t tree) find(wanted func(token) bool) token {
	for p := range t.tokens() {
		if wanted(p) {
			return p
		}
	}
	return token{}
}

// scan gives the tokens of strict SGF, in which each variation starts with a node and ends
// after its last variation. It needs no recursion, so variations may nest to any depth.
func (t tree) scan(yield func(token) bool) error {
	// given has a false for each open bracket of the text, and above it a true for each that was
	// given in its place: none until it has a node, and another for a node that follows a variation.
	var given []bool
	if !strings.HasPrefix(t.text[t.start:], "(") {
		given = append(given, false)
	}
	i, nodes, goOn := t.start, 0, true
	name, named, last := "", false, ")"
	emit := func(p token) { last, goOn = p.name, goOn && yield(p) }
	punctuate := func(mark string) { emit(token{name: mark, offset: i, end: i + 1}) }
	open := func() {
		if !given[len(given)-1] || last == ")" {
			given, nodes = append(given, true), nodes+1
			punctuate("(")
			punctuate(";")
		}
	}
	for ; i < len(t.text) && goOn; i++ {
		switch c := t.text[i]; {
		case c <= ' ' && c != '\x1b': // the [ of a terminal's colour code would swallow a move
		case strings.HasPrefix(t.text[i:], "\u00a0"):
			i++
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			if !named {
				name, named = "", true
			}
			name = name[:min(len(name), 39)] + t.text[i:i+1]
		case c == '[' && name != "":
			open()
			// Old SGF allows small letters, as in AddBlack. They are dropped, unless there are no others.
			capitals := cmp.Or(without(name, unicode.IsLower), strings.ToUpper(name))
			// Little Golem's header is the root. It has no GM, and no small letters.
			t.golem = t.golem && nodes == 1 && name != "GM" && name == capitals
			name, named = capitals, false
			value, length := t.value(name, t.text[i+1:])
			if length < 0 {
				return t.errorAt(i, "the value of %s has no closing ]", name)
			}
			emit(token{name, value, i, i + length + 2})
			i += length + 1
		case named:
			return t.errorAt(i, "%.20q needs a value in [ ]", name)
		case c == ';':
			name = ""
			if open(); last != ";" { // an empty node says nothing
				nodes++
				punctuate(";")
			}
		case c == '(':
			name, given = "", append(given, false)
		case c == ')':
			for ; given[len(given)-1]; given = given[:len(given)-1] {
				punctuate(")")
			}
			name, given, goOn = "", given[:len(given)-1], goOn && len(given) > 1
		default:
			letter, _ := utf8.DecodeRuneInString(t.text[i:])
			return t.errorAt(i, "unexpected %q", letter)
		}
	}
	if !goOn {
		return nil
	}
	return t.errorAt(len(strings.TrimRight(t.text, " \t\n")), "the record is cut short: a closing ) is missing")
}

// value returns the value that starts a text, and the place of its closing bracket or -1.
func (t tree) value(name, text string) (value string, length int) {
	if t.golem && golemTexts[name] {
		return golemValue(text)
	}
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

// variationEnd returns the place after a variation of strict SGF.
func variationEnd(text string, start int) int {
	end, _ := tree{text: text, start: start}.end()
	return end
}
