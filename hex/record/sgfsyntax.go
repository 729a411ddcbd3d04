package record

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SGF is kept as text, and read as a stream of tokens. A tree of the smallest nodes
// would take a hundred times the file's size.

var sgfStart = regexp.MustCompile(`\([\s\xa0]*;`)

// property is one value of an SGF property, with its escapes, or else a token named "(", ";" or ")".
type property struct {
	name, value string
	offset, end int // of its brackets in the text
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
func (p property) squeezed() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, p.text())
}

// String is for messages, so it has nothing that a terminal would obey.
func (p property) String() string {
	quoted := strconv.Quote(fmt.Sprintf("%.20s", p.squeezed()))
	return p.name + "[" + quoted[1:len(quoted)-1] + "]"
}

func (p property) isPunctuation() bool { return p.name == "(" || p.name == ";" || p.name == ")" }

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

// tree is a game or a variation in a text, or else the rest of one.
type tree struct {
	text  string
	start int
	golem bool // the text is from Little Golem, unless the root shows otherwise
}

// chooseTree returns one game of a collection.
func chooseTree(text string, game choice) (t tree, err error) {
	t = tree{text: text, golem: strings.Contains(text, golemSite)}
	for count, end := 0, 0; ; count++ {
		start := sgfStart.FindStringIndex(text[end:])
		switch {
		case start == nil:
			return t, game.among(count)
		case count == 1 && game == onlyGame:
			return t, sgfError{end + start[0], ErrCollection}
		}
		t.start = end + start[0]
		if end, err = t.end(); err != nil || choice(count+1) == game {
			return t, err
		}
	}
}

// end checks the syntax, and returns the place after the closing bracket.
func (t tree) end() (end int, err error) {
	err = t.scan(func(p property) bool { end = p.end; return true })
	return end, err
}

// tokens is for a tree whose syntax is known to be right.
func (t tree) tokens() iter.Seq[property] {
	return func(yield func(property) bool) { _ = t.scan(yield) }
}

// A bracket is written, or implied by a node that follows a variation.
type bracket byte

const (
	vacant bracket = iota // it has no node of its own yet
	filled
	implied
)

// scan gives the tokens of strict SGF, in which each variation starts with a node and ends
// after its last variation. It needs no recursion, so variations may nest to any depth.
func (t tree) scan(yield func(property) bool) error {
	var open []bracket
	if !strings.HasPrefix(t.text[t.start:], "(") {
		open = append(open, vacant)
	}
	i, nodes, goOn := t.start, 0, true
	name, named := "", false
	last := ")" // the last token
	emit := func(p property) { last, goOn = p.name, goOn && yield(p) }
	punctuate := func(mark string) { emit(property{name: mark, offset: i, end: i + 1}) }
	mustOpen := func() bool { return open[len(open)-1] == vacant || last == ")" }
	startNode := func() {
		if mustOpen() {
			if open[len(open)-1] == vacant {
				open[len(open)-1] = filled
			} else {
				open = append(open, implied)
			}
			punctuate("(")
		}
		nodes++
		punctuate(";")
	}
	for ; i < len(t.text) && goOn; i++ {
		c := t.text[i]
		switch isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'; {
		case c <= ' ' && c != '\x1b': // the [ of a terminal's colour code would swallow a move
		case strings.HasPrefix(t.text[i:], noBreakSpace):
			i += len(noBreakSpace) - 1
		case isLetter:
			if !named {
				name, named = "", true
			}
			if len(name) < 40 {
				name += t.text[i : i+1]
			}
		case c == '[' && name != "":
			if mustOpen() {
				startNode()
			}
			// Little Golem's header is the root. It has no GM, and no small letters.
			written := name
			name = propertyName(name)
			t.golem = t.golem && nodes == 1 && name != "GM" && name == written
			readValue := escapedValue
			if t.golem && isGolemText(name) {
				readValue = golemValue
			}
			value, length := readValue(t.text[i+1:])
			if length < 0 {
				return sgfError{i, fmt.Errorf("the value of %s has no closing ]", name)}
			}
			emit(property{name, value, i, i + length + 2})
			i, named = i+1+length, false
		case named:
			return sgfError{i, fmt.Errorf("%.20q needs a value in [ ]", name)}
		case c == ';':
			if name = ""; mustOpen() || last != ";" { // an empty node says nothing
				startNode()
			}
		case c == '(':
			open, name = append(open, vacant), ""
		case c == ')':
			for closed := implied; closed == implied; {
				if closed, open = open[len(open)-1], open[:len(open)-1]; closed != vacant {
					punctuate(")")
				}
			}
			name, goOn = "", goOn && len(open) > 0
		default:
			letter, _ := utf8.DecodeRuneInString(t.text[i:])
			return sgfError{i, fmt.Errorf("unexpected %q", letter)}
		}
	}
	if !goOn {
		return nil
	}
	return sgfError{len(strings.TrimRight(t.text, " \t\n")), errors.New("the record is cut short: a closing ) is missing")}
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
