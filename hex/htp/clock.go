package htp

import "time"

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

func seconds(number float64) time.Duration { return time.Duration(number * float64(time.Second)) }

func (c *call) timeSettings() (string, error) {
	given := clock{main: seconds(c.numbers[0]), period: seconds(c.numbers[1]), periodStones: int(c.numbers[2])}
	if given.period > 0 && given.periodStones == 0 { // GTP's way to say that there is no limit
		given = clock{}
	}
	given.restart()
	c.clocks = [2]clock{given, given}
	return "", nil
}

func (c *call) timeLeft() (string, error) {
	own := &c.clocks[c.p.Turn()]
	own.running, own.left, own.stones = true, seconds(c.numbers[1]), int(c.numbers[2])
	own.charge(0)
	return "", nil
}
