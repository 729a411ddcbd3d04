package htp

import (
	"context"
	"fmt"
	"strings"

	"bitply/hex/analysis"
	"bitply/hex/rules"
)

// In the menu, %m is the colour to move. The stones cannot tell it: HexGui sends set-up
// stones in the board's order, and never a pass.
const analysisMenu = `var/Best line/bitply-line %m
string/Evaluation/bitply-eval %m
pspairs/Value of each cell/bitply-values %m
plist/Must-play region/bitply-mustplay %m
string/Solve/dfpn-solve-state %m`

// analyses is a command about the position, with the mover as an optional argument.
func analyses(analyse func(*Server, context.Context, rules.Position) string) command {
	return command{"[COLOUR]", 0, 1, func(s *Server, ctx context.Context, args []string) (string, error) {
		p := s.game.Position()
		if len(args) > 0 {
			player, err := rules.ParsePlayer(args[0])
			if err != nil {
				return "", syntaxError(err)
			}
			p = s.positionFor(player)
		}
		await(s.thinking)
		return analyse(s, ctx, p), nil
	}}
}

// names lists cells, each followed by the suffix.
func (s *Server) names(cells rules.Cells, suffix string) string {
	var words []string
	for cell := range cells.All() {
		words = append(words, s.size().Name(cell)+suffix)
	}
	return strings.Join(words, " ")
}

func (s *Server) bestLine(ctx context.Context, p rules.Position) string {
	var words []string
	for _, cell := range s.Engine.Search(ctx, p, analysis.Limits{Time: s.MoveTime, Playouts: s.Playouts, Exhaustive: true}).PV {
		words = append(words, s.size().Name(cell))
	}
	return strings.Join(words, " ")
}

func (s *Server) evaluation(ctx context.Context, p rules.Position) string {
	if winner, over := p.Winner(); over {
		return winner.String() + " has won"
	}
	a := s.Engine.Search(ctx, p, analysis.Limits{Time: s.MoveTime, Playouts: s.Playouts, Exhaustive: true})
	return fmt.Sprintf("%s for %v, by %s (%s, depth %d)", analysis.Verdict(a.Score), p.Turn(), s.size().Name(a.Move), a.Source, a.Depth)
}

func (s *Server) cellValues(_ context.Context, p rules.Position) string {
	var words []string
	for _, v := range s.Engine.Evaluate(p) {
		words = append(words, s.size().Name(v.Move), analysis.Verdict(v.Score))
	}
	return strings.Join(words, " ")
}

func (s *Server) mustPlay(_ context.Context, p rules.Position) string {
	return s.names(s.Engine.Inspect(p).MustPlay, "")
}

// buildConnections marks cells as HexGui expects: fc for captured and fd for dead,
// with a colour, and x for outside the must-play region.
func (s *Server) buildConnections(_ context.Context, p rules.Position) string {
	c := s.Engine.Inspect(p)
	open := p.Empty().AndNot(c.Dead).AndNot(c.Captured[rules.Black]).AndNot(c.Captured[rules.White])
	return strings.Join(strings.Fields(strings.Join([]string{
		s.names(c.Captured[rules.Black], " fcb"), s.names(c.Captured[rules.White], " fcw"),
		s.names(c.Dead, " fdb"), s.names(open.AndNot(c.MustPlay), " x"),
	}, " ")), " ")
}

// solve runs until it has the answer, or is interrupted.
func (s *Server) solve(ctx context.Context, p rules.Position) string {
	switch score := s.Engine.Prove(ctx, p, analysis.Job{}).Score; {
	case score.IsWin():
		return p.Turn().String()
	case score.IsLoss():
		return p.Turn().Other().String()
	}
	return "empty" // what Benzene answers when it does not know
}
