package htp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"
)

func bit(on bool) int {
	if on {
		return 1
	}
	return 0
}

func (s *Server) paramGame(_ context.Context, args []string) (string, error) {
	if len(args) == 0 {
		return fmt.Sprintf("\n[bool] allow_swap %d", bit(s.AllowSwap)), nil
	}
	allow, err := strconv.ParseBool(args[len(args)-1])
	if args[0] != "allow_swap" || err != nil {
		return "", errors.New("the only parameter is allow_swap, which is 0 or 1")
	}
	s.AllowSwap, s.benzene = allow, allow
	return "", nil
}

// mohexParameters are those of MoHex's that playhex sets. The limits can only lower the server's own.
type mohexParameters struct {
	maxGames uint64
	maxTime  time.Duration
	forgets  bool // before each move, so that a low max_games stays as weak as it is meant to be
}

func (s *Server) paramMoHex(_ context.Context, args []string) (string, error) {
	m := &s.mohex
	if len(args) == 0 {
		return fmt.Sprintf("\n[bool] ponder %d\n[bool] reuse_subtree %d\n[string] max_games %d\n[string] max_time %g",
			bit(s.Ponder), bit(!m.forgets), lower(s.Playouts, m.maxGames), lower(s.MoveTime, m.maxTime).Seconds()), nil
	}
	value, err := strconv.ParseFloat(args[len(args)-1], 64)
	if err != nil || !(value >= 0) {
		return "", errors.New("syntax error: write param_mohex NAME VALUE, with a number from 0")
	}
	switch args[0] {
	case "max_games":
		m.maxGames = uint64(min(value, 1e15))
	case "max_time":
		m.maxTime = seconds(min(value, 1e9))
	case "reuse_subtree":
		m.forgets = value == 0
	case "ponder":
		s.Ponder = value != 0
	case "max_memory": // the tables were sized at the start
	default:
		return "", errors.New("the parameters are max_games, max_time, max_memory, reuse_subtree and ponder")
	}
	return "", nil
}

func (s *Server) kataSetParam(_ context.Context, args []string) (string, error) {
	if args[0] != "analysisWideRootNoise" {
		return "", errors.New("the only parameter is analysisWideRootNoise")
	}
	noise, err := strconv.ParseFloat(args[1], 64)
	if err != nil || !(noise >= 0 && noise <= 5) {
		return "", errors.New("analysisWideRootNoise is a number from 0 to 5")
	}
	s.rootNoise = noise
	// It is all that hexata sends before it analyses the empty board.
	if s.heard == AnySpelling {
		s.heard = HexataSpelling
	}
	return "", nil
}

func (s *Server) clearCache() string {
	await(s.thinking)
	s.Engine.Forget()
	return ""
}
