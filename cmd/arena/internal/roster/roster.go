// Package roster reads a tournament's entrants from CSV, and makes that file from
// a folder of submissions.
package roster

import (
	"errors"
	"fmt"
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

// Parse reads a roster's text, and says what it does not use. Each row's words come after the defaults.
func Parse(text string, defaults arena.Defaults, say func(string)) (players []arena.Player, err error) {
	t, err := readTable(text)
	if err != nil {
		return nil, err
	}
	var unused []string
	for column, title := range t.rows[0] {
		switch key := keyOf(title); {
		case key != "" && !slices.Contains(keys, key):
			unused = append(unused, strings.TrimSpace(title))
		case key != "" && !slices.Contains(listKeys, key) && columnOf(t.rows[0], key) != column:
			return nil, fmt.Errorf("line %d: two columns are named %s", t.lines[0], key)
		}
	}
	if len(unused) > 0 {
		say("These columns are not settings, and are ignored: " + strings.Join(unused, ", ") + ".")
	}
	lines := map[string]int{}
	for row := 1; row < len(t.rows); row++ {
		name, command, line := Name(t.cell(row, "name")), t.cell(row, "cmd"), t.lines[row]
		if name+command == "" || keyOf(name) == "name" && keyOf(command) == "cmd" {
			continue
		}
		switch p, err := t.player(row, defaults); {
		case errors.Is(err, arena.ErrNoCommand):
			say(fmt.Sprintf("Line %d, %.60q, has no cmd, and is left out.", line, name))
		case err != nil:
			return nil, fmt.Errorf("line %d: %w", line, err)
		case name == "":
			return nil, fmt.Errorf("line %d: it has a cmd, but no name", line)
		case lines[name] > 0:
			return nil, fmt.Errorf("line %d: the name %q is on line %d too", line, name, lines[name])
		default:
			players, lines[name] = append(players, p), line
		}
	}
	return players, nil
}

// Name gives one spelling to a name that different programs save differently.
func Name(text string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
}

func (t *table) player(row int, defaults arena.Defaults) (p arena.Player, err error) {
	var words []string
	for column, value := range t.rows[row] {
		if value = strings.TrimSpace(value); value == "" {
			continue
		} else if column >= len(t.rows[0]) {
			return p, fmt.Errorf("it has more cells than the header; put quotes round a cell that holds %q", t.comma)
		}
		key := keyOf(t.rows[0][column])
		switch {
		case !slices.Contains(keys, key) || key == "version":
			continue
		case key == "name":
			value = Name(value)
		case key == "proto" || key == "overrun":
			value = strings.ToLower(value)
		case slices.Contains(numberKeys, key):
			if value, err = plainNumber(value, t.comma == ',' && slices.Contains(timeKeys, key)); err != nil {
				return p, fmt.Errorf("%s: %w", key, err)
			}
		case !slices.Contains(listKeys, key) && strings.Contains(value, "\n"):
			return p, fmt.Errorf("its %s has several lines; is a quote not closed?", key)
		}
		for line := range strings.SplitSeq(value, "\n") {
			words = append(words, key+"="+strings.TrimSpace(line))
		}
	}
	p, err = defaults.Player(words...)
	p.Version = t.cell(row, "version")
	return p, err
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
