package hexgame

import (
	"fmt"
	"strings"
)

// Result is what SGF keeps of a game beside its moves.
type Result struct {
	Name    string
	Players [2]string // by side
	Winner  int       // a side, or none if both lose
	How     string    // empty, or R, T or F for a resignation, time or a forfeit
	Comment string
}

var sgfText = strings.NewReplacer(`\`, `\\`, `]`, `\]`)

// SGF returns a game as HexGui reads it. After swap-sides, PB and PW name the players by
// the colours that they went on with.
func (g Game) SGF(moves []string, r Result) string {
	var out strings.Builder
	letter := func(moves []string, side int) byte { return "BW"[colour(moves, side)] }
	fmt.Fprintf(&out, "(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[%d", g.Size.Width())
	if g.Size.Width() != g.Size.Height() {
		fmt.Fprintf(&out, ":%d", g.Size.Height())
	}
	fmt.Fprintf(&out, "]GN[%s]", sgfText.Replace(r.Name))
	for side, name := range r.Players {
		fmt.Fprintf(&out, "P%c[%s]", letter(moves, side), sgfText.Replace(name))
	}
	if r.Winner >= 0 {
		fmt.Fprintf(&out, "RE[%c+%s]", letter(moves, r.Winner), r.How)
	} else {
		out.WriteString("RE[Void]")
	}
	fmt.Fprintf(&out, "GC[%s]\n", sgfText.Replace(r.Comment))
	for ply, move := range moves {
		fmt.Fprintf(&out, ";%c[%s]", letter(moves[:ply], ply%2), strings.ToLower(move))
	}
	return out.String() + ")\n"
}
