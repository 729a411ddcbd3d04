package dc3

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const logSignature, logVersion = "bitply dc3 log", "1"

// Log is a recorded game. Its moves need not be legal: a server that does not
// referee records whatever it relays.
type Log struct {
	ID      string    // the game's name on a server
	Players [2]string // by colour
	Start   Position
	Moves   []Move
	Result  string // in words; empty if unfinished
}

// Log returns the record of the game so far.
func (g *Game) Log(players [2]string) Log {
	l := Log{Players: players, Start: g.start, Moves: g.Moves()}
	if outcome := g.Outcome(); outcome.Over() {
		l.Result = outcome.String()
	}
	return l
}

// Resignation returns the result of a game that a side gave up.
func Resignation(loser Color) string {
	return fmt.Sprintf("%v wins: %v resigned", loser.Other(), loser)
}

// Game plays the moves. After an illegal one it returns the game so far and an error.
func (l Log) Game() (*Game, error) {
	game := NewGame(l.Start)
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
	fmt.Fprintln(&out, logSignature, logVersion)
	quoted("game", l.ID)
	quoted("white", l.Players[White])
	quoted("black", l.Players[Black])
	fmt.Fprintf(&out, "start %s\nturn %v\n", l.Start.Compact(), l.Start.Turn())
	for moves := range slices.Chunk(l.Moves, 10) {
		fmt.Fprintln(&out, "moves", JoinMoves(moves))
	}
	quoted("result", l.Result)
	return out.String()
}

// ErrNotLog is the error of [ParseLog] for a text that does not set out to be a log.
var ErrNotLog = fmt.Errorf("this is not a game log: it does not start with %q", logSignature)

var logFence = regexp.MustCompile("^(```|~~~)")

// ParseLog reads a log.
func ParseLog(text string) (Log, error) {
	r := logReader{seen: map[string]bool{}}
	for number, line := range contentLines(text, logFence) {
		if len(r.seen) == 0 {
			words := strings.Fields(strings.ToLower(line[:min(len(line), 1024)])) // the rest can hold no signature
			if version, isLog := strings.CutPrefix(strings.Join(words, " "), logSignature); !isLog {
				break
			} else if version = strings.TrimSpace(version); version != logVersion {
				return Log{}, fmt.Errorf("the log has format version %.20q, and this program reads version %s", version, logVersion)
			}
		}
		if err := r.read(strings.TrimSpace(line)); err != nil {
			return Log{}, fmt.Errorf("line %d: %w", number, err)
		}
	}
	var err error
	if len(r.seen) == 0 {
		return Log{}, ErrNotLog
	} else if r.start == "" {
		return Log{}, errors.New("the log has no start line")
	} else if r.Start, err = ParsePosition(r.start, r.turn); err != nil {
		return Log{}, fmt.Errorf("the start position: %w", err)
	}
	return r.Log, nil
}

type logReader struct {
	Log
	start string
	turn  Color
	seen  map[string]bool // by key
}

func (r *logReader) read(line string) (err error) {
	end := strings.IndexFunc(line+" ", unicode.IsSpace)
	key, value := strings.ToLower(line[:end]), strings.TrimSpace(line[end:])
	if r.seen[key] && key != "moves" {
		return fmt.Errorf("a second %s line: a log holds one game", key)
	}
	r.seen[key] = true
	texts := map[string]*string{"game": &r.ID, "white": &r.Players[White], "black": &r.Players[Black], "result": &r.Result}
	switch {
	case key == "bitply":
	case key == "start":
		r.start = value
	case key == "turn":
		r.turn, err = ParseColor(value)
	case key == "moves":
		r.Moves, err = AppendParsedMoves(r.Moves, value)
	case texts[key] != nil:
		if *texts[key], err = strconv.Unquote(value); err != nil {
			*texts[key], err = value, nil
		}
	default:
		err = fmt.Errorf("unknown line %.20q; expected game, white, black, start, turn, moves or result", key)
	}
	return err
}
