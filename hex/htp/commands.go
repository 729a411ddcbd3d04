package htp

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"bitply/hex/record"
	"bitply/hex/rules"
)

type command struct {
	usage string // see call.parse
	run   func(*call) (reply string, refusal error)
}

func says(text string) func(*call) (string, error) {
	return func(*call) (string, error) { return text, nil }
}

func commands() map[string]command {
	return map[string]command{
		"protocol_version": {"", says("2")},
		"name":             {"", says("bitply")},
		"version":          {"", func(c *call) (string, error) { return c.Version, nil }},
		"quit":             {"", (*call).quit},
		"gogui-interrupt":  {"", says("")},
		"list_commands":    {"", (*call).listCommands},
		"known_command":    {"NAME", (*call).knownCommand},
		"komi":             {"POINTS", (*call).komi},
		"param_dfpn":       {"[NAME VALUE]", says("")},
		"param_game":       {"[allow_swap 0|1]", (*call).paramGame},
		"param_mohex":      {"[NAME VALUE]", (*call).paramMoHex},
		"clear_cache":      {"", (*call).clearCache},

		"boardsize":       {"WIDTH [HEIGHT]", (*call).boardSize},
		"clear_board":     {"", (*call).playGame},
		"play":            {"COLOUR MOVE", func(c *call) (string, error) { return "", c.play(c.p.Turn(), c.args[1], "") }},
		"play-game":       {"[MOVE ...]", (*call).playGame},
		"set_position":    {"[COLOUR CELL ...]", (*call).setPosition},
		"undo":            {"", (*call).undo},
		"genmove":         {"COLOUR", (*call).genMove},
		"genmove_debug":   {"COLOUR", (*call).genMove},
		"reg_genmove":     {"COLOUR", func(c *call) (string, error) { return c.choose().Name(c.p.Size()), nil }},
		"showboard":       {"", func(c *call) (string, error) { return "\n" + c.p.String(), nil }},
		"all_legal_moves": {"", func(c *call) (string, error) { return c.names(c.p.Empty().All()), nil }},
		"final_score":     {"", (*call).finalScore},
		"loadsgf":         {"FILE [MOVE_NUMBER]", (*call).loadSGF},
		"savesgf":         {"FILE", func(c *call) (string, error) { return "", c.Save(unquoted(c.args[0]), c.game.SGF()) }},
		"time_settings":   {"MAIN_TIME PERIOD_TIME PERIOD_STONES", (*call).timeSettings},
		"time_left":       {"COLOUR SECONDS [STONES]", (*call).timeLeft},

		"hexgui-analyze_commands": {"", says(analysisMenu)},
		"gogui-analyze_commands":  {"", says(analysisMenu)},
		"bitply-line":             {"[COLOUR]", (*call).bestLine},
		"bitply-eval":             {"[COLOUR]", (*call).evaluation},
		"bitply-values":           {"[COLOUR]", (*call).cellValues},
		"bitply-mustplay":         {"[COLOUR]", (*call).mustPlay},
		"vc-build":                {"[COLOUR]", (*call).buildConnections},
		"dfpn-solve-state":        {"[COLOUR]", (*call).solve},

		"kata-analyze":   {"[SETTING ...]", func(c *call) (string, error) { return "", c.startWatch(fraction) }},
		"lz-analyze":     {"[SETTING ...]", func(c *call) (string, error) { return "", c.startWatch(tenThousandths) }},
		"stop":           {"", says("")},
		"kata-set-param": {"NAME VALUE", (*call).kataSetParam},
		"kata-raw-nn":    {"[SYMMETRY]", (*call).rawNetwork},
	}
}

func (c *call) quit() (string, error) {
	c.quits = true
	return "", nil
}

func (c *call) listCommands() (string, error) {
	return strings.Join(slices.Sorted(maps.Keys(commands())), "\n"), nil
}

func (c *call) knownCommand() (string, error) {
	_, known := commands()[strings.ToLower(c.args[0])]
	return strconv.FormatBool(known), nil
}

// komi means nothing in Hex.
func (c *call) komi() (string, error) {
	_, err := number(c.args[0], -math.MaxFloat32, math.MaxFloat32)
	return "", syntaxError(err)
}

func (c *call) boardSize() (string, error) {
	width, errWidth := strconv.Atoi(c.args[0])
	height, errHeight := strconv.Atoi(c.args[len(c.args)-1])
	if errWidth != nil || errHeight != nil {
		return "", errors.New("syntax error: a size is a whole number")
	}
	size, err := rules.NewSize(width, height)
	if err != nil {
		return "", c.refuse("unacceptable size", err)
	}
	c.newGame(rules.NewPosition(size))
	return "", nil
}

func (c *call) finalScore() (string, error) {
	if winner, over := c.game.Result(); over {
		return "BW"[winner:winner+1] + "+", nil
	}
	return "cannot score", nil
}

func unquoted(path string) string { return strings.Trim(path, `"`) }

var numberedFile = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*?)(?:\s+(\d+))?$`) })

// loadSGF stops before the numbered move, as GTP says.
func (c *call) loadSGF() (string, error) {
	parts := numberedFile().FindStringSubmatch(c.args[0])
	loaded, err := c.load(unquoted(parts[1]))
	if err != nil {
		return "", c.refuse("cannot load file", err)
	}
	if c.game, c.openSwap = loaded.Game, 0; parts[2] == "" {
		return "", loaded.Show()
	}
	before, _ := strconv.Atoi(parts[2]) // the greatest int, if it is beyond that
	return "", loaded.Rewind(min(max(before-1, 0), loaded.Len()))
}

func (s *Server) load(path string) (loaded record.Source, err error) {
	if path == "-" {
		return loaded, errors.New("standard input carries the commands")
	}
	text, err := s.Load(path)
	if err != nil {
		return loaded, err
	}
	if loaded, err = record.Read(text); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return loaded, err
}

// Continues reports whether a saved game may replace an old file, which is the server's own if it wrote
// it. There are many games to tell apart, so an undo is taken to drop at most each side's last move.
func Continues(old, text string, own bool) bool {
	undone, branches, ok := record.Undone(old, text, false)
	return ok && (undone == 0 || own && undone <= 2 && !branches)
}
