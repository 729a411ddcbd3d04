package htp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"
)

// parameters are those that a controller has set. The limits can only lower the server's own.
type parameters struct {
	benzene   bool // the swap rule was turned on as Benzene's scripts do
	maxGames  uint64
	maxTime   time.Duration
	forgets   bool    // before each move, so that a low max_games stays as weak as it is meant to be
	rootNoise float64 // analysisWideRootNoise
}

func number(text string, least, most float64) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !(n >= least && n <= most) {
		return 0, fmt.Errorf("%.20q is not a number, or is out of range", text)
	}
	return n, nil
}

var bit = map[bool]int{true: 1}

func (c *call) paramGame() (string, error) {
	if len(c.args) == 0 {
		return fmt.Sprintf("\n[bool] allow_swap %d", bit[c.AllowSwap]), nil
	}
	allow, err := strconv.ParseBool(c.args[len(c.args)-1])
	if c.args[0] != "allow_swap" || err != nil {
		return "", errors.New("the only parameter is allow_swap, which is 0 or 1")
	}
	c.AllowSwap, c.benzene = allow, allow
	return "", nil
}

// paramMoHex takes those of MoHex's parameters that playhex sets.
func (c *call) paramMoHex() (string, error) {
	if len(c.args) == 0 {
		return fmt.Sprintf("\n[bool] ponder %d\n[bool] reuse_subtree %d\n[string] max_games %d\n[string] max_time %g",
			bit[c.Ponder], bit[!c.forgets], lower(c.Playouts, c.maxGames), lower(c.MoveTime, c.maxTime).Seconds()), nil
	}
	switch value, err := number(c.args[len(c.args)-1], 0, math.Inf(1)); {
	case err != nil:
		return "", syntaxError(err)
	case c.args[0] == "max_games":
		c.maxGames = uint64(min(value, 1e15))
	case c.args[0] == "max_time":
		c.maxTime = seconds(min(value, 1e9))
	case c.args[0] == "reuse_subtree":
		c.forgets = value == 0
	case c.args[0] == "ponder":
		c.Ponder = value != 0
	case c.args[0] != "max_memory": // the tables were sized at the start
		return "", errors.New("the parameters are max_games, max_time, max_memory, reuse_subtree and ponder")
	}
	return "", nil
}

func (c *call) kataSetParam() (string, error) {
	noise, err := number(c.args[1], 0, 5)
	if c.args[0] != "analysisWideRootNoise" || err != nil {
		return "", errors.New("the only parameter is analysisWideRootNoise, which is a number from 0 to 5")
	}
	// It is all that hexata sends before it analyses the empty board.
	c.rootNoise, c.heard = noise, cmp.Or(c.heard, hexataSpelling)
	return "", nil
}

func (c *call) clearCache() (string, error) {
	c.idleEngine().Forget()
	return "", nil
}
