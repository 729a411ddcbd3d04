package tournament

import (
	"bitply/hex/internal/request"
	"bitply/hex/rules"
)

// MoveRequest returns the text with which a driver asks for a move.
func MoveRequest(stateFile string, moveNumber int, p rules.Position, banned rules.Cells) string {
	return request.Request{StateFile: stateFile, MoveNumber: moveNumber, Position: p, Banned: banned}.String()
}

// ParseMove reads an agent's answer, "x y" counted from 1.
func ParseMove(line string, size rules.Size) (rules.Cell, error) {
	return request.ParseAnswer(line, size)
}

// Banned returns the centre if the move is player 1's at move number 1.
func Banned(p rules.Position, moveNumber int) rules.Cells { return request.FirstMoveBan(p, moveNumber) }
