package hexgame

import (
	"fmt"
	"regexp"

	"bitply/hex/record"
)

var plainSwap = regexp.MustCompile(`(?i)\bswap($|[^-])`)

// ReadOpening implements [contest.Game], for any list of moves or link that hex reads.
func (g Game) ReadOpening(line string) (moves []string, err error) {
	if g.Swap != "" {
		line = plainSwap.ReplaceAllString(line, g.swapMove()+"$1")
	}
	// To the reader the size is a title, which the line may overrule.
	read, err := record.Read(g.Size.String() + "\n" + line)
	if err != nil {
		return nil, err
	}
	if size := read.PositionAt(0).Size(); size != g.Size {
		return nil, fmt.Errorf("it is for %v, and the board is %v", size, g.Size)
	}
	for i := range read.Shown {
		ply := read.Ply(i)
		if due := colour(moves, i%2); ply.Player != due {
			return nil, fmt.Errorf("move %d is %v's, in %v's turn", i+1, ply.Player, due)
		}
		moves = append(moves, ply.Name(g.Size))
	}
	return moves, nil
}

// IsTitle implements [contest.Game]. A title is what the reader would skip above a move.
func (g Game) IsTitle(line string) bool {
	moves, err := g.ReadOpening(line + "\npass")
	return err == nil && len(moves) == 1 && moves[0] == "pass"
}
