package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
	"bitply/search"
)

// Hex is the Rules of Hex, whose moves are HTP's names. With no options they are the
// tournament's: no swap, and no first move on the centre.
type Hex struct {
	size rules.Size
	// swap is empty, "pieces" or "sides". The swap rule takes the place of the centre's ban.
	swap        string
	allowCentre bool
}

func init() { Games["hex"] = newHex }

func newHex(board, swap string, allowCentre bool) (Rules, error) {
	size, err := rules.ParseSize(board)
	switch {
	case err != nil:
	case swap != "" && swap != "pieces" && swap != "sides":
		err = fmt.Errorf("the swap must be pieces or sides, not %q", swap)
	case swap == "pieces" && size.Width() != size.Height():
		err = fmt.Errorf("-swap pieces needs a square board; on %v use -swap sides", size)
	}
	return Hex{size, swap, allowCentre}, err
}

// Describe implements [Rules].
func (h Hex) Describe() (name, text string) {
	text = "There is no swap, and the first stone may not go on the centre."
	switch {
	case h.swap == "pieces":
		text = "The second player may swap, which mirrors the first stone and makes it white."
	case h.swap == "sides":
		text = "The second player may swap, which exchanges the players' colours."
	case h.allowCentre:
		text = "There is no swap, and the first stone may go anywhere."
	}
	return "Hex", "Black moves first and joins top and bottom; White joins left and right. " + text
}

// EngineMB implements [Rules].
func (Hex) EngineMB(p Player) int { return search.DefaultHashMB + 2 + 2*p.Threads }

// UsualTurns implements [Rules]. A game fills about half the board.
func (h Hex) UsualTurns() float64 { return float64(h.size.Cells().Count()) / 4 }

func (h Hex) swapMove() string { return "swap-" + h.swap }

func isSwap(move string) bool {
	return move == "swap" || move == "swap-pieces" || move == "swap-sides"
}

// colour returns what a side plays after some moves.
func colour(moves []string, side int) rules.Player {
	if len(moves) > 1 && moves[1] == "swap-sides" {
		return rules.Player(side).Other()
	}
	return rules.Player(side)
}

type hexState struct {
	Hex
	position rules.Position
	plies    int
}

func (h Hex) start() state { return h.after() }

// after replays moves that a referee has accepted.
func (h Hex) after(moves ...string) *hexState {
	s := &hexState{Hex: h, position: rules.NewPosition(h.size)}
	for _, move := range moves {
		_ = s.play(move)
	}
	return s
}

func (s *hexState) banned() rules.Cells {
	if s.allowCentre || s.swap != "" {
		return rules.Cells{}
	}
	return record.FirstMoveBan(s.position, s.plies+1)
}

func (s *hexState) maySwap() bool {
	return s.swap != "" && s.plies == 1 && !s.position.Stones(rules.Black).Empty()
}

func (s *hexState) play(move string) error {
	ply, err := record.ParsePly(s.size, s.position.Turn(), move)
	switch {
	case isSwap(move) && s.swap == "":
		return errors.New("the swap rule is off")
	case isSwap(move) && move != s.swapMove():
		return fmt.Errorf("the swap here is %s", s.swapMove())
	case isSwap(move) && !s.maySwap():
		return errors.New("a swap can only answer the first stone")
	case err != nil:
		return err
	case ply.Kind != record.Stone && move != pass && !isSwap(move):
		return fmt.Errorf("%q is not a move", move)
	case s.banned().Has(ply.Cell):
		return errors.New("the first move may not take the centre")
	}
	next, err := ply.After(s.position)
	if err == nil {
		s.position, s.plies = next, s.plies+1
	}
	return err
}

const joinsItsEdges = " joins its edges"

// outcome gives the game to whoever moved last, whatever colour a swap has left it.
func (s *hexState) outcome() (winner int, reason string) {
	if player, over := s.position.Winner(); over {
		return (s.plies - 1) % 2, player.String() + joinsItsEdges
	}
	return NoWinner, ""
}

func (s *hexState) randomMove(random *rand.Rand) string {
	cells := slices.Collect(s.position.Empty().AndNot(s.banned()).All())
	return s.size.Name(cells[random.IntN(len(cells))])
}

// Opening implements [Rules]. It stops short of a win in one.
func (h Hex) Opening(random *rand.Rand, plies int) (moves []string, key string) {
	s := h.after()
	for len(moves) < plies && s.position.WinningCells(s.position.Turn()).Empty() {
		moves = append(moves, s.randomMove(random))
		s = h.after(moves...)
	}
	return moves, s.position.String()
}

var plainSwap = regexp.MustCompile(`(?i)\bswap($|[^-])`)

// ReadOpening implements [Rules], for any list of moves or link that hex reads.
func (h Hex) ReadOpening(line string) (moves []string, err error) {
	if h.swap != "" {
		line = plainSwap.ReplaceAllString(line, h.swapMove()+"$1")
	}
	// To the reader the size is a title, which the line may overrule.
	read, err := record.Read(h.size.String() + "\n" + line)
	if err != nil {
		return nil, err
	}
	if size := read.PositionAt(0).Size(); size != h.size {
		return nil, fmt.Errorf("it is for %v, and the board is %v", size, h.size)
	}
	for i := range read.Shown {
		ply := read.Ply(i)
		if due := colour(moves, i%2); ply.Player != due {
			return nil, fmt.Errorf("move %d is %v's, in %v's turn", i+1, ply.Player, due)
		}
		moves = append(moves, ply.Name(h.size))
	}
	return moves, nil
}

// IsTitle implements [Rules]. A title is what the reader would skip above a move.
func (h Hex) IsTitle(line string) bool {
	moves, err := h.ReadOpening(line + "\n" + pass)
	return err == nil && slices.Equal(moves, []string{pass})
}

var sgfText = strings.NewReplacer(`\`, `\\`, `]`, `\]`)

// SGF returns a game as HexGui reads it. After swap-sides, PB and PW name the players by
// the colours that they went on with. Without a winner, the game is void.
func (h Hex) SGF(name string, g Game) string {
	letter := func(plies, side int) string { return "BW"[colour(g.Moves[:plies], side):][:1] }
	size, result := fmt.Sprint(h.size.Width()), "Void"
	if h.size.Width() != h.size.Height() {
		size += fmt.Sprint(":", h.size.Height())
	}
	if g.Winner != NoWinner {
		switch result = letter(len(g.Moves), g.Winner) + "+"; {
		case g.Fault == Overrun:
			result += "T"
		case g.Fault != "":
			result += "F"
		case !strings.HasSuffix(g.Reason, joinsItsEdges):
			result += "R"
		}
	}
	text := fmt.Appendf(nil, "(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[%s]GN[%s]", size, sgfText.Replace(name))
	for side, player := range g.Players {
		text = fmt.Appendf(text, "P%s[%s]", letter(len(g.Moves), side), sgfText.Replace(player))
	}
	text = fmt.Appendf(text, "RE[%s]GC[%s]\n", result, sgfText.Replace(g.Reason))
	for ply, move := range g.Moves {
		text = fmt.Appendf(text, ";%s[%s]", letter(ply, ply%2), strings.ToLower(move))
	}
	return string(text) + ")\n"
}

func (Hex) admit(p Player) (_ joiner, err error) {
	switch p.Kind {
	case Tournament:
		return agentJoiner(), nil
	case HTP:
		return htpJoiner(), nil
	case Server:
		return nil, errors.New("proto=server is for Dynamic Connect-3")
	case Random:
		return joinRandomHex, nil
	}
	var level engine.Level
	for _, option := range p.Options {
		if level, err = engine.ParseLevel(option); err != nil {
			return nil, fmt.Errorf("option=%s: %w", option, err)
		}
	}
	limits := analysis.Limits{Time: p.thinkingTime(), Depth: p.Depth, Nodes: uint64(p.Nodes)}
	return func(_ context.Context, s *seat) (protocol, error) {
		e, err := engine.New(engine.Options{Search: search.Options{Threads: p.Threads}, Level: level, Seed: s.seed})
		if err != nil {
			return nil, failf("cannot make its engine: %w", err)
		}
		return builtin{func(ctx context.Context) string { return s.state.(*hexState).engineMove(ctx, e, limits) }, e.Close}, nil
	}, nil
}

func joinRandomHex(_ context.Context, s *seat) (protocol, error) {
	now, random := s.state.(*hexState), rand.New(rand.NewPCG(s.seed, 0))
	return builtin{choose: func(context.Context) string {
		if now.maySwap() && random.IntN(2) == 0 {
			return now.swapMove()
		}
		return now.randomMove(random)
	}}, nil
}

func (s *hexState) engineMove(ctx context.Context, e *engine.Engine, limits analysis.Limits) string {
	if limits.Time == 0 { // the solver would take a share of any deadline, however far
		untimed, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		ctx = untimed
	}
	limits.Banned = s.banned()
	switch began := time.Now(); {
	case s.swap != "" && s.plies == 0:
		return s.size.Name(e.SwapOpening(ctx, s.size, limits))
	case s.maySwap() && e.Swaps(ctx, s.position, limits):
		return s.swapMove()
	case s.maySwap() && limits.Time > 0:
		limits.Time = max(limits.Time-time.Since(began), time.Microsecond)
	}
	return s.size.Name(e.Search(ctx, s.position, limits).Move)
}
