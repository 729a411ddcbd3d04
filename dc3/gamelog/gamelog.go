// Package gamelog reads and writes the text record of a Dynamic Connect-3 game.
package gamelog

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bitply/dc3"
)

const (
	signature = "bitply dc3 log"
	version   = "1"
)

// Log is a recorded game. Its moves need not be legal: a server that does not
// referee records whatever it relays.
type Log struct {
	ID      string    // the game's name on a server
	Players [2]string // by colour
	Start   dc3.Position
	Moves   []dc3.Move
	Result  string // in words; empty if unfinished
}

// Of returns the log of a game so far.
func Of(game *dc3.Game, players [2]string) Log {
	l := Log{Players: players, Start: game.Start(), Moves: game.Moves()}
	if outcome := game.Outcome(); outcome.Over() {
		l.Result = outcome.String()
	}
	return l
}

// Game plays the moves. After an illegal one it returns the game so far and an error.
func (l Log) Game() (*dc3.Game, error) {
	game := dc3.NewGame(l.Start)
	if err := game.Play(l.Moves...); err != nil {
		return game, fmt.Errorf("move %d, %v, is illegal: %w", game.Plies()+1, l.Moves[game.Plies()], err)
	}
	return game, nil
}

// String returns the file's text. Names are quoted, so none can add a line.
func (l Log) String() string {
	var out strings.Builder
	quoted := func(key, text string) {
		if text != "" {
			fmt.Fprintf(&out, "%s %q\n", key, text)
		}
	}
	fmt.Fprintf(&out, "%s %s\n", signature, version)
	quoted("game", l.ID)
	quoted("white", l.Players[dc3.White])
	quoted("black", l.Players[dc3.Black])
	fmt.Fprintf(&out, "start %s\nturn %v\n", l.Start.Compact(), l.Start.Turn())
	for moves := range slices.Chunk(l.Moves, 10) {
		fmt.Fprintf(&out, "moves %s\n", strings.Trim(fmt.Sprint(moves), "[]"))
	}
	quoted("result", l.Result)
	return out.String()
}

// content yields the lines that are not blank, comments or code fences, with their numbers.
func content(text string) func(func(int, string) bool) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") && !yield(number, line) {
				return
			}
		}
	}
}

func versionOf(text string) (number string, isLog bool) {
	for _, line := range content(text) {
		words := strings.Fields(line[:min(len(line), 1024)]) // the rest can hold no signature
		number, isLog = strings.CutPrefix(strings.ToLower(strings.Join(words, " ")), signature)
		break
	}
	return strings.TrimSpace(number), isLog
}

// Is reports whether text sets out to be a log.
func Is(text string) bool {
	_, isLog := versionOf(text)
	return isLog
}

// Parse reads a log.
func Parse(text string) (Log, error) {
	if number, isLog := versionOf(text); !isLog {
		return Log{}, fmt.Errorf("this is not a game log: it does not start with %q", signature)
	} else if number != version {
		return Log{}, fmt.Errorf("the log has format version %.20q, and this program reads version %s", number, version)
	}
	var p parser
	for number, line := range content(text) {
		if err := p.read(line); err != nil {
			return Log{}, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if p.start == "" {
		return Log{}, errors.New("the log has no start line")
	}
	var err error
	if p.log.Start, err = dc3.ParsePosition(p.start, p.turn); err != nil {
		return Log{}, fmt.Errorf("the start position: %w", err)
	}
	return p.log, nil
}

type parser struct {
	log   Log
	start string
	turn  dc3.Color
	seen  []string
}

func (p *parser) read(line string) (err error) {
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		end = len(line)
	}
	key, value := strings.ToLower(line[:end]), strings.TrimSpace(line[end:])
	if key != "moves" {
		if slices.Contains(p.seen, key) {
			return fmt.Errorf("a second %s line: a log holds one game", key)
		}
		p.seen = append(p.seen, key)
	}
	texts := map[string]*string{"game": &p.log.ID, "white": &p.log.Players[dc3.White], "black": &p.log.Players[dc3.Black], "result": &p.log.Result}
	switch {
	case key == "bitply":
	case key == "start":
		p.start = value
	case key == "turn":
		p.turn, err = dc3.ParseColor(value)
	case key == "moves":
		for field := range strings.FieldsSeq(value) {
			move, err := dc3.ParseMove(field)
			if err != nil {
				return err
			}
			p.log.Moves = append(p.log.Moves, move)
		}
	case texts[key] != nil:
		if *texts[key], err = strconv.Unquote(value); err != nil {
			*texts[key], err = value, nil
		}
	default:
		err = fmt.Errorf("unknown line %.20q; expected game, white, black, start, turn, moves or result", key)
	}
	return err
}
