package htp

import (
	"context"
	"fmt"
	"strings"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/engine"
)

const analysisMenu = `var/Best line/bitply-line
string/Evaluation/bitply-eval
pspairs/Value of each cell/bitply-values
plist/Must-play region/bitply-mustplay
string/Solve/dfpn-solve-state`

// analyses is a command about the position, with the mover as an optional argument.
func analyses(analyse func(*Server, context.Context, hex.Position) string) command {
	return command{"[COLOUR]", 0, 1, func(s *Server, ctx context.Context, args []string) (string, error) {
		p := s.game.Position()
		if len(args) > 0 {
			player, err := hex.ParsePlayer(args[0])
			if err != nil {
				return "", fmt.Errorf("syntax error: %w", err)
			}
			p = p.WithTurn(player)
		}
		await(s.thinking)
		return analyse(s, ctx, p), nil
	}}
}

// names lists cells, each followed by the suffix.
func (s *Server) names(cells bitboard.Set128, suffix string) string {
	var words []string
	for cell := range cells.Cells() {
		words = append(words, s.size().Name(hex.Cell(cell))+suffix)
	}
	return strings.Join(words, " ")
}

func (s *Server) bestLine(ctx context.Context, p hex.Position) string {
	var words []string
	for _, cell := range s.Engine.Think(ctx, p, engine.Limits{Time: s.MoveTime, Playouts: s.Playouts, Exhaustive: true}).PV {
		words = append(words, s.size().Name(cell))
	}
	return strings.Join(words, " ")
}

func (s *Server) evaluation(ctx context.Context, p hex.Position) string {
	if winner, over := p.Winner(); over {
		return winner.String() + " has won"
	}
	a := s.Engine.Think(ctx, p, engine.Limits{Time: s.MoveTime, Playouts: s.Playouts, Exhaustive: true})
	return fmt.Sprintf("%s for %v, by %s (%s, depth %d)", a.Verdict(), p.Turn(), s.size().Name(a.Move), a.Source, a.Depth)
}

func (s *Server) cellValues(_ context.Context, p hex.Position) string {
	var words []string
	for _, v := range s.Engine.Values(p) {
		words = append(words, s.size().Name(v.Cell), v.Verdict)
	}
	return strings.Join(words, " ")
}

func (s *Server) mustPlay(_ context.Context, p hex.Position) string {
	return s.names(s.Engine.Connections(p).MustPlay, "")
}

// buildConnections marks cells as HexGui expects: fc for captured and fd for dead,
// with a colour, and x for outside the must-play region.
func (s *Server) buildConnections(_ context.Context, p hex.Position) string {
	c := s.Engine.Connections(p)
	open := p.Empty().AndNot(c.Dead).AndNot(c.Captured[hex.Black]).AndNot(c.Captured[hex.White])
	return strings.Join(strings.Fields(strings.Join([]string{
		s.names(c.Captured[hex.Black], " fcb"), s.names(c.Captured[hex.White], " fcw"),
		s.names(c.Dead, " fdb"), s.names(open.AndNot(c.MustPlay), " x"),
	}, " ")), " ")
}

// solve runs until it has the answer, or is interrupted.
func (s *Server) solve(ctx context.Context, p hex.Position) string {
	switch score := s.Engine.Solve(ctx, p, bitboard.Set128{}, nil).Score; {
	case score.IsWin():
		return p.Turn().String()
	case score.IsLoss():
		return p.Turn().Other().String()
	}
	return "empty" // what Benzene answers when it does not know
}
