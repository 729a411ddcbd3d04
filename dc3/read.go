package dc3

import "errors"

// Form is how a text gives a game.
type Form int

// The forms that [Read] knows.
const (
	AsLog Form = iota
	AsList
	AsBoard
)

// Read takes a log, a list of moves or a board. The last two start with that side to move.
// It does not check that the moves are legal.
func Read(text string, turn Color) (log Log, form Form, err error) {
	if log, err = ParseLog(text); !errors.Is(err, ErrNotLog) {
		return log, AsLog, err
	}
	if log.Moves, err = ParseMoves(text); errors.Is(err, ErrNotList) {
		log.Start, err = ParsePosition(text, turn)
		return log, AsBoard, err
	} else if err == nil {
		log.Start = BoardFor(log.Moves[0], turn).StartWith(turn)
	}
	return log, AsList, err
}

// BoardFor returns the board of a game's first move, since none is legal on both. An illegal one gives Small.
func BoardFor(first Move, turn Color) Board {
	if Large.StartWith(turn).Check(first) == nil {
		return Large
	}
	return Small
}

// StartWith returns the start position, with either side to move.
func (b Board) StartWith(turn Color) Position {
	if start := b.Start(); start.Turn() != turn {
		return start.Passed()
	}
	return b.Start()
}
