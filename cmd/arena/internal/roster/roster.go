// Package roster reads a tournament's entrants from CSV, and makes that file from
// a folder of submissions.
package roster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bitply/bench/arena"
)

// The columns that are read. A list may have several columns, and several lines in a cell.
var (
	timeKeys   = []string{"st", "timemargin", "hang"}
	numberKeys = append([]string{"threads", "depth", "nodes"}, timeKeys...)
	listKeys   = []string{"arg", "init", "option"}
	keys       = slices.Concat([]string{"name", "cmd", "dir", "proto", "overrun", "version"}, numberKeys, listKeys)
)

// Roster is what a roster's file says.
type Roster struct {
	Entrants []arena.Entrant
	// Remarks are sentences about what was not used.
	Remarks []string
}

// Parse reads the text of a roster that lies in a folder. Each row's words come after the defaults.
func Parse(text, folder string, defaults arena.Defaults) (r Roster, err error) {
	t, err := readTable(text)
	if err != nil {
		return r, err
	}
	var unused []string
	for column, title := range t.rows[0] {
		switch key := keyOf(title); {
		case key != "" && !slices.Contains(keys, key):
			unused = append(unused, strings.TrimSpace(title))
		case key != "" && !slices.Contains(listKeys, key) && columnOf(t.rows[0], key) != column:
			return r, t.errorAt(0, fmt.Errorf("two columns are named %s", key))
		}
	}
	if len(unused) > 0 {
		r.Remarks = append(r.Remarks, "These columns are not settings, and are ignored: "+strings.Join(unused, ", ")+".")
	}
	lines := map[string]int{}
	for row := 1; row < len(t.rows); row++ {
		name := Name(t.cell(row, "name"))
		if name == "" && t.cell(row, "cmd") == "" || keyOf(name) == "name" && keyOf(t.cell(row, "cmd")) == "cmd" {
			continue
		}
		e, err := t.entrant(row, folder, defaults)
		switch {
		case errors.Is(err, errNoCommand):
			r.Remarks = append(r.Remarks, fmt.Sprintf("Line %d, %.60q, has no cmd, and is left out.", t.lines[row], name))
		case err != nil:
			return r, t.errorAt(row, err)
		case lines[name] > 0:
			return r, t.errorAt(row, fmt.Errorf("the name %q is on line %d too", name, lines[name]))
		default:
			r.Entrants, lines[name] = append(r.Entrants, e), t.lines[row]
		}
	}
	return r, nil
}

// Name gives one spelling to a name that different programs save differently.
func Name(text string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
}

var errNoCommand = errors.New("it has no cmd")

func (t *table) entrant(row int, folder string, defaults arena.Defaults) (e arena.Entrant, err error) {
	words, err := t.words(row)
	if err != nil {
		return e, err
	}
	command := splitCommand(t.cell(row, "cmd"), folder, t.cell(row, "dir"))
	switch {
	case Name(t.cell(row, "name")) == "":
		return e, errors.New("it has a cmd, but no name")
	case len(command) > 0:
		words = append(words, "cmd=-") // a place for the command, which is already split
	case needsCommand(slices.Concat(defaults.Words, words)):
		return e, errNoCommand
	}
	if e.Player, err = defaults.Player(words...); err == nil && len(command) > 0 {
		e.Command = append(command, e.Command[1:]...)
	}
	e.Version = t.cell(row, "version")
	return e, err
}

func needsCommand(words []string) bool {
	_, err := arena.ParsePlayer(slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !strings.HasPrefix(word, "proto=") && !strings.HasPrefix(word, "cmd=")
	})...)
	return err != nil && strings.HasSuffix(err.Error(), "needs cmd=")
}

// words returns a row's settings, but for its command and version.
func (t *table) words(row int) (words []string, err error) {
	header := t.rows[0]
	for column, value := range t.rows[row] {
		if value = strings.TrimSpace(value); value == "" {
			continue
		}
		if column >= len(header) {
			return nil, fmt.Errorf("it has more cells than the header; put quotes round a cell that holds %q", t.comma)
		}
		switch key := keyOf(header[column]); {
		case !slices.Contains(keys, key):
		case key == "cmd" && strings.Contains(value, "\n"):
			return nil, errors.New("its cmd has several lines; is a quote not closed?")
		case key == "name":
			words = append(words, "name="+Name(value))
		case slices.Contains(listKeys, key):
			for line := range strings.SplitSeq(value, "\n") {
				words = append(words, key+"="+strings.TrimSpace(line))
			}
		case slices.Contains(numberKeys, key):
			if value, err = plainNumber(value, t.comma == ',' && slices.Contains(timeKeys, key)); err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
			words = append(words, key+"="+value)
		case key == "proto" || key == "overrun":
			words = append(words, key+"="+strings.ToLower(value))
		case key == "dir":
			words = append(words, key+"="+value)
		}
	}
	return words, nil
}

var maybeThousands = regexp.MustCompile(`^[1-9]\d{0,2}([,.])\d{3}(\D|$)`)

// plainNumber undoes a spreadsheet's formats, such as 2,5 and 2.0 and 5E-01. A unit may follow.
// Only for a time in a file with commas is it sure that the point in 1.500 is a decimal one.
func plainNumber(text string, decimalPoint bool) (string, error) {
	plain := strings.Join(strings.Fields(norm.NFKC.String(text)), "")
	if found := maybeThousands.FindStringSubmatch(plain); found != nil && (found[1] == "," || !decimalPoint) {
		return "", fmt.Errorf("the %s in %s may mark thousands or decimals; write thousands without it, and decimals with more or fewer than three digits",
			map[string]string{",": "comma", ".": "point"}[found[1]], text)
	}
	plain = strings.Replace(plain, ",", ".", 1)
	if value, err := strconv.ParseFloat(plain, 64); err == nil {
		return strconv.FormatFloat(value, 'f', -1, 64), nil
	}
	return plain, nil
}

var commandWord = regexp.MustCompile(`"[^"]*"|'[^']*'|[^\s\p{Z}]+`)

// splitCommand parts words at spaces outside quotes. A path with spaces is taken whole if it exists.
func splitCommand(text, folder, dir string) []string {
	path := text
	for _, parent := range []string{dir, folder} {
		if !filepath.IsAbs(path) {
			path = filepath.Join(parent, path)
		}
	}
	if info, err := os.Stat(path); text != "" && err == nil && !info.IsDir() {
		return []string{text}
	}
	words := commandWord.FindAllString(text, -1)
	for i, word := range words {
		if last := len(word) - 1; last > 0 && word[0] == word[last] && strings.Contains(`"'`, word[:1]) {
			words[i] = word[1:last]
		}
	}
	return words
}
