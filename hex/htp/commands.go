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

		"boardsize":       {"WIDTH [HEIGHT]", 1, 2, (*Server).boardSize},
		"clear_board":     reports(func(s *Server) string { s.newGame(s.size()); return "" }),
		"play":            {"COLOUR MOVE", 2, 2, (*Server).play},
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
	}
}

func (s *Server) size() rules.Size { return s.game.Position().Size() }

func (s *Server) newGame(size rules.Size) {
	s.game = record.NewGame(rules.NewPosition(size))
	for player := range s.clocks {
		s.clocks[player].restart()
	}
}

func (s *Server) knownCommand(_ context.Context, args []string) (string, error) {
	_, known := commands()[strings.ToLower(args[0])]
	return strconv.FormatBool(known), nil
}

func (s *Server) paramGame(_ context.Context, args []string) (string, error) {
	if len(args) == 0 {
		return "\n[bool] allow_swap " + map[bool]string{false: "0", true: "1"}[s.AllowSwap], nil
	}
	allow, err := strconv.ParseBool(args[len(args)-1])
	if args[0] != "allow_swap" || err != nil {
		return "", errors.New("the only parameter is allow_swap, which is 0 or 1")
	}
	s.AllowSwap = allow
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
		return "", fmt.Errorf("unacceptable size: %w", err)
	}
	s.newGame(size)
	return "", nil
}

func (s *Server) play(_ context.Context, args []string) (string, error) {
	player, err := rules.ParsePlayer(args[0])
	if err != nil {
		return "", fmt.Errorf("syntax error: %w", err)
	}
	move, err := record.ParsePly(s.size(), player, args[1])
	if err == nil {
		err = s.game.Play(move)
	}
	if err != nil {
		return "", fmt.Errorf("illegal move: %w", err)
	}
	return "", nil
}

func (s *Server) undo(context.Context, []string) (string, error) {
	if s.game.Rewind(s.game.Len()-1) != nil {
		return "", errors.New("cannot undo")
	}
	return "", nil
}

func (s *Server) finalScore() string {
	if winner, over := s.game.Winner(); over {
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
		return "", errors.New("cannot load file: standard input carries the commands")
	}
	text, err := s.Load(pathIn(args))
	if err != nil {
		return "", fmt.Errorf("cannot load file: %w", err)
	}
	loaded, err := record.Read(text)
	if err != nil {
		return "", fmt.Errorf("cannot load file: %w", err)
	}
	if numbered {
		loaded.Shown = min(max(before-1, 0), loaded.Len())
	}
	s.game = loaded.Game
	return "", s.game.Rewind(loaded.Shown)
}

func (s *Server) saveSGF(_ context.Context, args []string) (string, error) {
	return "", s.Save(pathIn(args), s.game.SGF())
}
