package play

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// Check is how an entrant answered when it was asked for its tagline and one move.
type Check struct {
	Entry   string `json:"entry"`
	Tagline string `json:"tagline,omitempty"`
	// Fault is empty unless the entrant is broken. A Problem without one costs no game.
	Fault   string  `json:"fault,omitempty"`
	Problem string  `json:"problem,omitempty"`
	Advice  string  `json:"advice,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Check plays the first move after the opening. It waits past the limit, to tell a slow program from a stuck one.
func (r *Referee) Check(ctx context.Context) (Check, error) {
	r.setUp()
	s, g := r.seats[len(r.Opening)%2], &r.Game
	if err := s.CheckCommand(); err != nil {
		return Check{Fault: Crash, Problem: err.Error()}, nil
	}
	defer s.leave()
	began, forfeits := time.Now(), s.Overrun != Record
	if r.start(ctx, s) {
		if began = time.Now(); forfeits {
			s.Overrun, s.Hang = Record, 2*s.Limit()+time.Second
		}
		r.turn(ctx, s)
	}
	c := Check{Tagline: s.tagline, Fault: g.Fault, Seconds: time.Since(began).Seconds()}
	switch {
	case g.Fault != "":
		c.Problem, c.Advice = strings.TrimPrefix("it"+strings.TrimPrefix(g.Reason, s.Name), "it: "), advice(s.Kind, g)
	case g.Overruns[s.side] > 0:
		c.Problem = fmt.Sprintf("it answered after %v, and the limit is %v", time.Duration(g.Seconds[0]*1e9).Round(time.Millisecond), s.Limit())
		c.Advice = "Stop the search earlier: the limit is wall-clock time, and includes starting a program that runs once for each move."
		if forfeits {
			c.Fault = Overrun
		}
	case len(g.Moves) == g.Opening || g.Moves[g.Opening] == pass:
		c.Problem = "it resigned or passed at its first move"
	case s.Kind == Tournament && (c.Tagline == "" || strings.ContainsFunc(c.Tagline, func(r rune) bool { return r < ' ' || r > '~' })):
		c.Problem = "it gave no tagline, or one that is not plain ASCII"
		c.Advice = `When the input is the one line "tagline", print one line of at most 255 printable characters.`
	}
	return c, r.failure
}

func advice(kind string, g *Game) string {
	switch {
	case kind == Server:
		return `It must connect to {host}:{port}, send "{game} {color}", and then send each move on a line, such as "11E".`
	case kind == HTP:
		return `Each reply must be "= " and the answer, then an empty line. Print anything else to standard error.`
	case g.Fault == Hang:
		return "Read the request from standard input, end the answer with a line break, and flush it."
	case g.Fault == Illegal || strings.Contains(g.Reason, "exit status 0"):
		return `The first line of output must be a cell marked -, as column and row from 1, such as "3 2". Print anything else to standard error.`
	}
	return ""
}
