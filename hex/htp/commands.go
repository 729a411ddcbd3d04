package htp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bitply/hex/record"
	"bitply/hex/rules"
)

func says(text string) command {
	return command{run: func(*Server, context.Context, []string) (string, error) { return text, nil }}
}

// ignores accepts a setting that means nothing here.
func ignores(usage string) command {
	return command{usage, 0, 2, says("").run}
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
		"komi":             ignores("POINTS"),
		"param_dfpn":       ignores("[NAME VALUE]"),
		"param_game":       {"[allow_swap 0|1]", 0, 2, (*Server).paramGame},
		"param_mohex":      {"[NAME VALUE]", 0, 2, (*Server).paramMoHex},
		"clear_cache":      reports((*Server).clearCache),

		"boardsize":       {"WIDTH [HEIGHT]", 1, 2, (*Server).boardSize},
		"clear_board":     reports(func(s *Server) string { s.newGame(s.size()); return "" }),
		"play":            {"COLOUR MOVE", 2, 2, (*Server).play},
		"play-game":       {"[MOVE ...]", 0, maxLineBytes, (*Server).playGame},
		"undo":            {"", 0, 0, (*Server).undo},
		"genmove":         {"COLOUR", 1, 1, (*Server).genMove},
		"reg_genmove":     {"COLOUR", 1, 1, (*Server).suggestMove},
		"showboard":       reports(func(s *Server) string { return "\n" + s.game.Position().String() }),
		"all_legal_moves": reports(func(s *Server) string { return s.names(s.game.Position().Empty(), "") }),
		"final_score":     reports((*Server).finalScore),
		"loadsgf":         {"FILE [MOVE_NUMBER]", 1, 64, (*Server).loadSGF},
		"savesgf":         {"FILE", 1, 64, (*Server).saveSGF},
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

// pathIn joins the words of a path that has spaces, quoted or not.
func pathIn(args []string) string { return strings.Trim(strings.Join(args, " "), `"`) }

// loadSGF stops before the numbered move, as GTP says.
func (s *Server) loadSGF(_ context.Context, args []string) (string, error) {
	before, err := strconv.Atoi(args[len(args)-1])
	numbered := err == nil && len(args) > 1
	if numbered {
		args = args[:len(args)-1]
	}
	if pathIn(args) == "-" {
		return "", standardError{"cannot load file", errors.New("standard input carries the commands")}
	}
	text, err := s.Load(pathIn(args))
	if err != nil {
		return "", standardError{"cannot load file", err}
	}
	loaded, err := record.Read(text)
	if err != nil {
		return "", standardError{"cannot load file", fmt.Errorf("%s: %w", pathIn(args), err)}
	}
	if numbered {
		loaded.Shown = min(max(before-1, 0), loaded.Len())
	}
	s.game, s.openSwap = loaded.Game, 0
	return "", s.game.Rewind(loaded.Shown)
}

func (s *Server) saveSGF(_ context.Context, args []string) (string, error) {
	return "", s.Save(pathIn(args), s.game.SGF())
}
