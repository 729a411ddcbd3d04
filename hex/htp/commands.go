package htp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitply/hex/record"
	"bitply/hex/rules"
)

func says(text string) command {
	return command{run: func(*Server, context.Context, []string) (string, error) { return text, nil }}
}

// reports is a command with no arguments that cannot fail.
func reports(report func(*Server) string) command {
	return command{run: func(s *Server, _ context.Context, _ []string) (string, error) { return report(s), nil }}
}

func commands() map[string]command {
	return map[string]command{
		"protocol_version": says("2"),
		"name":             says("bitply"),
		"version":          reports(func(s *Server) string { return s.Version }),
		"quit":             says(""),
		"gogui-interrupt":  says(""),
		"list_commands":    reports(func(*Server) string { return strings.Join(slices.Sorted(maps.Keys(commands())), "\n") }),
		"known_command":    {"NAME", 1, 1, (*Server).knownCommand},
		"komi":             {"POINTS", 1, 1, (*Server).komi},
		"param_dfpn":       {"[NAME VALUE]", 0, 2, says("").run},
		"param_game":       {"[allow_swap 0|1]", 0, 2, (*Server).paramGame},
		"param_mohex":      {"[NAME VALUE]", 0, 2, (*Server).paramMoHex},
		"clear_cache":      reports((*Server).clearCache),

		"boardsize":       {"WIDTH [HEIGHT]", 1, 2, (*Server).boardSize},
		"clear_board":     reports(func(s *Server) string { s.newGame(s.size()); return "" }),
		"play":            {"COLOUR MOVE", 2, 2, (*Server).play},
		"play-game":       {"[MOVE ...]", 0, maxLineBytes, (*Server).playGame},
		"set_position":    {"[COLOUR CELL ...]", 0, maxLineBytes, (*Server).setPosition},
		"undo":            {"", 0, 0, (*Server).undo},
		"genmove":         {"COLOUR", 1, 1, (*Server).genMove},
		"genmove_debug":   {"COLOUR", 1, 1, (*Server).genMove},
		"reg_genmove":     {"COLOUR", 1, 1, (*Server).suggestMove},
		"showboard":       reports(func(s *Server) string { return "\n" + s.game.Position().String() }),
		"all_legal_moves": reports(func(s *Server) string { return s.names(s.game.Position().Empty(), "") }),
		"final_score":     reports((*Server).finalScore),
		"loadsgf":         {"FILE [MOVE_NUMBER]", 1, 1, (*Server).loadSGF},
		"savesgf":         {"FILE", 1, 1, (*Server).saveSGF},
		"time_settings":   {"MAIN_TIME PERIOD_TIME PERIOD_STONES", 3, 3, (*Server).timeSettings},
		"time_left":       {"COLOUR SECONDS [STONES]", 2, 3, (*Server).timeLeft},

		"hexgui-analyze_commands": says(analysisMenu),
		"gogui-analyze_commands":  says(analysisMenu),
		"bitply-line":             analyses((*Server).bestLine),
		"bitply-eval":             analyses((*Server).evaluation),
		"bitply-values":           analyses((*Server).cellValues),
		"bitply-mustplay":         analyses((*Server).mustPlay),
		"vc-build":                analyses((*Server).buildConnections),
		"dfpn-solve-state":        analyses((*Server).solve),

		"kata-analyze":   watches(fraction),
		"lz-analyze":     watches(tenThousandths),
		"stop":           says(""),
		"kata-set-param": {"NAME VALUE", 2, 2, (*Server).kataSetParam},
		"kata-raw-nn":    {"[SYMMETRY]", 0, 1, (*Server).rawNetwork},
	}
}

func (s *Server) size() rules.Size { return s.game.Position().Size() }

func (s *Server) newGame(size rules.Size) {
	s.game, s.openSwap = record.NewGame(rules.NewPosition(size)), 0
	for player := range s.clocks {
		s.clocks[player].restart()
	}
}

func (s *Server) knownCommand(_ context.Context, args []string) (string, error) {
	_, known := commands()[strings.ToLower(args[0])]
	return strconv.FormatBool(known), nil
}

// komi means nothing in Hex.
func (s *Server) komi(_ context.Context, args []string) (string, error) {
	if points, err := strconv.ParseFloat(args[0], 64); err != nil || !(math.Abs(points) <= math.MaxFloat32) {
		return "", errors.New("syntax error: komi is a number")
	}
	return "", nil
}

func (s *Server) boardSize(_ context.Context, args []string) (string, error) {
	width, errWidth := strconv.Atoi(args[0])
	height, errHeight := strconv.Atoi(args[len(args)-1])
	if errWidth != nil || errHeight != nil {
		return "", errors.New("syntax error: a size is a whole number")
	}
	size, err := rules.NewSize(width, height)
	if err != nil {
		return "", standardError{"unacceptable size", err}
	}
	s.newGame(size)
	return "", nil
}

func (s *Server) finalScore() string {
	if winner, over := s.game.Result(); over {
		return "BW"[winner:winner+1] + "+"
	}
	return "cannot score"
}

func unquoted(path string) string { return strings.Trim(path, `"`) }

var numberedFile = regexp.MustCompile(`^(.*?)\s+(\d+)$`)

// loadSGF stops before the numbered move, as GTP says.
func (s *Server) loadSGF(_ context.Context, args []string) (string, error) {
	path, numbered := unquoted(args[0]), numberedFile.FindStringSubmatch(args[0])
	if numbered != nil {
		path = unquoted(numbered[1])
	}
	if path == "-" {
		return "", standardError{"cannot load file", errors.New("standard input carries the commands")}
	}
	text, err := s.Load(path)
	if err != nil {
		return "", standardError{"cannot load file", err}
	}
	loaded, err := record.Read(text)
	if err != nil {
		return "", standardError{"cannot load file", fmt.Errorf("%s: %w", path, err)}
	}
	if numbered != nil {
		before, _ := strconv.Atoi(numbered[2]) // the greatest int, if it is beyond that
		loaded.Shown, loaded.Aside = min(max(before-1, 0), loaded.Len()), nil
	}
	s.game, s.openSwap = loaded.Game, 0
	return "", loaded.Show()
}

func (s *Server) saveSGF(_ context.Context, args []string) (string, error) {
	return "", s.Save(unquoted(args[0]), s.game.SGF())
}
