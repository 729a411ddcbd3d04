package htp

import (
	"context"
	"errors"
	"strconv"
	"time"

	"bitply/hex/rules"
)

// clock is a player's time, under GTP's main time and Canadian overtime.
type clock struct {
	running      bool
	main, period time.Duration
	periodStones int
	left         time.Duration
	stones       int // to play within left; 0 during main time
}

func (c *clock) restart() {
	c.left, c.stones = c.main, 0
	c.running = c.main > 0 || c.periodStones > 0
	c.charge(0)
}

// charge keeps the clock going for a controller that never sends time_left.
func (c *clock) charge(took time.Duration) {
	if c.left -= took; c.stones > 0 && took > 0 {
		if c.stones--; c.stones == 0 {
			c.left = 0
		}
	}
	if c.left <= 0 && c.stones == 0 && c.periodStones > 0 {
		c.left, c.stones = c.left+c.period, c.periodStones // less what ran past main time
	}
}

// allowance returns the time within which the move must be given.
func (c *clock) allowance(most time.Duration, emptyCells int) time.Duration {
	switch {
	case !c.running:
		return most
	case c.stones > 0:
		return min(most, stoneShare(c.left, c.stones))
	}
	share := c.left / time.Duration(emptyCells/4+4) // games end with about half the board empty
	// A move that outlasts main time goes on in the first period.
	return min(most, share+stoneShare(c.period, c.periodStones))
}

// stoneShare is one move's part of a period, less a margin for the controller's delay.
func stoneShare(period time.Duration, stones int) time.Duration {
	if stones == 0 {
		return 0
	}
	return (period - min(period/10, time.Second)) / time.Duration(stones)
}

func parseTimes(args []string) (numbers [3]float64, err error) {
	for i, arg := range args {
		if numbers[i], err = strconv.ParseFloat(arg, 64); err != nil || !(numbers[i] >= 0 && numbers[i] < 1e9) {
			return numbers, errors.New("syntax error: times and counts are numbers, from 0")
		}
	}
	return numbers, nil
}

func seconds(number float64) time.Duration { return time.Duration(number * float64(time.Second)) }

func (s *Server) timeSettings(_ context.Context, args []string) (string, error) {
	numbers, err := parseTimes(args)
	if err != nil {
		return "", err
	}
	c := clock{main: seconds(numbers[0]), period: seconds(numbers[1]), periodStones: int(numbers[2])}
	if c.period > 0 && c.periodStones == 0 { // GTP's way to say that there is no limit
		c = clock{}
	}
	c.restart()
	s.clocks = [2]clock{c, c}
	return "", nil
}

func (s *Server) timeLeft(_ context.Context, args []string) (string, error) {
	player, err := rules.ParsePlayer(args[0])
	if err != nil {
		return "", syntaxError(err)
	}
	numbers, err := parseTimes(args[1:])
	if err == nil {
		c := &s.clocks[player]
		c.running, c.left, c.stones = true, seconds(numbers[0]), int(numbers[1])
		c.charge(0)
	}
	return "", err
}
