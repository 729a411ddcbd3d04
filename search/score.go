package search

import "fmt"

// Score is a position's worth to the side to move: a guess within ±MaxGuess,
// or beyond that a proved win or loss with its distance.
type Score int32

const (
	// Draw is the score of a repetition, and of an even guess.
	Draw Score = 0
	// MaxGuess bounds the scores that prove nothing.
	MaxGuess Score = 29000

	winNow   Score = 30000
	infinity Score = 32000
)

// Win returns the score of a win in that many plies.
func Win(plies int) Score { return winNow - Score(plies) }

// Loss returns the score of a loss in that many plies.
func Loss(plies int) Score { return -Win(plies) }

// IsWin reports whether s is a proved win.
func (s Score) IsWin() bool { return s > MaxGuess }

// IsLoss reports whether s is a proved loss.
func (s Score) IsLoss() bool { return s < -MaxGuess }

// Proved reports whether s is a proved win or loss.
func (s Score) Proved() bool { return s.IsWin() || s.IsLoss() }

// Plies returns the distance to a proved win or loss, and 0 for a guess.
func (s Score) Plies() int {
	if !s.Proved() {
		return 0
	}
	return int(winNow - max(s, -s))
}

// Parent returns the score of the move that led to a position with score s.
func (s Score) Parent() Score { return -s.later(1) }

func (s Score) String() string {
	switch {
	case s.IsWin():
		return fmt.Sprintf("win in %d", s.Plies())
	case s.IsLoss():
		return fmt.Sprintf("loss in %d", s.Plies())
	}
	return fmt.Sprintf("%+d", int(s))
}

// later moves a proved result further away. The search counts plies from the
// root; games and the table count from the position itself.
func (s Score) later(plies int) Score {
	switch {
	case s > MaxGuess:
		return s - Score(plies)
	case s < -MaxGuess:
		return s + Score(plies)
	}
	return s
}
