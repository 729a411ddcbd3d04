package hexgame

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"bitply/bench/arena/internal/child"
	"bitply/bench/arena/internal/contest"
	"bitply/hex/rules"
)

const (
	maxReplyBytes = 1 << 20
	// quitTime is how long an engine has to save its work and end.
	quitTime = 2 * time.Second
)

// htpSeat keeps its engine running for the whole game.
type htpSeat struct {
	game    Game
	player  contest.Player
	side    int
	folder  *child.Folder
	process *child.Process
	// oneNumber says that the engine takes "boardsize N" alone. Its games share it.
	oneNumber *atomic.Bool
	// known is the moves on the engine's board. It is unsure while a command has no
	// whole reply: after an overrun, the engine may yet play a move that does not count.
	known  []string
	unsure bool
	// allowSwap is the last word to the engine about swapping.
	allowSwap string
}

func (g Game) htpEntrant(p contest.Player) contest.Entrant {
	var oneNumber atomic.Bool
	return func(ctx context.Context, side int, _ uint64) (contest.Seat, error) {
		folder, err := child.NewFolder(p)
		if err != nil {
			return nil, err
		}
		s := &htpSeat{game: g, player: p, side: side, folder: folder, oneNumber: &oneNumber}
		ctx, cancel := context.WithTimeout(ctx, p.Hang)
		defer cancel()
		return s, s.launch(ctx)
	}
}

func (s *htpSeat) launch(ctx context.Context) error {
	if err := s.startWithSize(ctx); err != nil {
		return err
	}
	return s.callAll(ctx, append([]string{"clear_board"}, s.player.Expand(s.player.Init)...)...)
}

// startWithSize starts the engine afresh for the second form of boardsize, since the first may have killed it.
func (s *htpSeat) startWithSize(ctx context.Context) error {
	width, height := s.game.Size.Width(), s.game.Size.Height()
	short := fmt.Sprint("boardsize ", width)
	if s.oneNumber.Load() {
		return s.start(ctx, short)
	}
	err := s.start(ctx, fmt.Sprint(short, " ", height))
	if err == nil || width != height || ctx.Err() != nil || errors.As(err, new(contest.Failure)) {
		return err
	}
	switch again := s.start(ctx, short); {
	case again == nil:
		s.oneNumber.Store(true)
		return nil
	case errors.As(again, new(contest.Failure)):
		return again
	}
	return err
}

func (s *htpSeat) start(ctx context.Context, command string) error {
	s.stop()
	process, err := s.folder.Process(s.player.Expand(s.player.Command))
	if err != nil {
		return err
	}
	s.process, s.known, s.unsure, s.allowSwap = process, nil, true, ""
	if err := process.Start(true); err != nil {
		return err
	}
	return s.callAll(ctx, command)
}

func (s *htpSeat) callAll(ctx context.Context, commands ...string) error {
	for _, command := range commands {
		if _, err := s.call(ctx, command); err != nil {
			return err
		}
	}
	return nil
}

// call sends a command, and returns the text of the reply.
func (s *htpSeat) call(ctx context.Context, command string) (string, error) {
	s.process.Write(ctx, command+"\n")
	s.unsure = true
	var reply strings.Builder
	graphics := false
	for read := 0; read < maxReplyBytes; {
		line, err := s.process.ReadLine(ctx)
		if err != nil {
			return "", badIfLong(err)
		}
		blank := strings.TrimSpace(line) == ""
		// Live graphics for HexGui come before the reply, and last to an empty line.
		if graphics = reply.Len() == 0 && (strings.HasPrefix(line, "gogui-gfx:") || graphics && !blank && line[0] != '=' && line[0] != '?'); graphics {
			continue
		}
		read += len(line) + 1
		if !blank {
			reply.WriteString(line + "\n")
		} else if reply.Len() > 0 {
			s.unsure = false
			if text, ok := strings.CutPrefix(reply.String(), "="); ok {
				return strings.TrimSpace(text), nil
			}
			return "", fmt.Errorf("%w to %q: %.200q", contest.ErrBadAnswer, command, strings.TrimSpace(reply.String()))
		}
	}
	return "", fmt.Errorf("%w to %q: over %d bytes", contest.ErrBadAnswer, command, maxReplyBytes)
}

func (s *htpSeat) Prepare(ctx context.Context, moves []string) error {
	if s.unsure || !slices.Equal(s.known, moves[:len(s.known)]) {
		if err := s.launch(ctx); err != nil {
			return err
		}
	}
	from := len(s.known)
	if from > 0 && isSwap(s.known[from-1]) {
		from--
	}
	for ply := from; ply < len(moves); ply++ {
		if err := s.callAll(ctx, s.game.commandsFor(moves[:ply+1])...); err != nil {
			return err
		}
	}
	s.known = slices.Clone(moves)
	return s.offerSwap(ctx)
}

// commandsFor returns what tells an engine of the last move. Few engines take a pass, and
// they disagree on what a swap does to the board. So, as HexGui does, it sends only stones.
func (g Game) commandsFor(moves []string) []string {
	switch ply := len(moves) - 1; {
	case moves[ply] == contest.Pass:
		return nil
	case isSwap(moves[ply]):
		p := g.after(moves).position
		owner := p.Turn().Other()
		return []string{"clear_board", fmt.Sprintf("play %v %s", owner, g.Size.Name(p.Stones(owner).First()))}
	default:
		return []string{fmt.Sprintf("play %v %s", colour(moves, ply%2), moves[ply])}
	}
}

// offerSwap says whether a swap is still to come. An engine need not know the command.
func (s *htpSeat) offerSwap(ctx context.Context) error {
	allow := "0"
	if len(s.known) == 0 || len(s.known) == 1 && s.known[0] != contest.Pass {
		allow = "1"
	}
	if s.game.Swap == "" || allow == s.allowSwap {
		return nil
	}
	s.allowSwap = allow
	if _, err := s.call(ctx, "param_game allow_swap "+allow); !errors.Is(err, contest.ErrBadAnswer) {
		return err
	}
	return nil
}

func (s *htpSeat) Move(ctx context.Context) (string, error) {
	reply, err := s.call(ctx, "genmove "+colour(s.known, s.side).String())
	move := strings.ToLower(reply)
	switch {
	case err != nil:
		return "", err
	case move == "resign":
		return "", contest.ErrResigned
	case isSwap(move) && s.game.Swap != "":
		move = s.game.swapMove()
	case !isSwap(move) && move != contest.Pass:
		cell, err := s.game.Size.ParseName(reply)
		if err != nil {
			return "", fmt.Errorf("%w: %w", contest.ErrBadAnswer, err)
		}
		move = s.game.Size.Name(cell)
	}
	if s.known = append(s.known, move); len(s.known) == 1 {
		move = s.game.offCentre(move)
	}
	return move, nil
}

// offCentre moves a first stone from the banned centre, of which HTP cannot tell an engine,
// to the strongest cell beside it: the next on the short diagonal.
func (g Game) offCentre(move string) string {
	start := g.after(nil)
	centre, err := g.Size.ParseName(move)
	if err != nil || !start.banned().Has(centre) {
		return move
	}
	x, y := centre.XY()
	beside := rules.CellAt(x-1, y-1)
	if !g.Size.Contains(beside) {
		beside = start.position.Empty().AndNot(start.banned()).First()
	}
	return g.Size.Name(beside)
}

// Rest stops an engine that is still thinking after its time.
func (s *htpSeat) Rest() {
	if s.unsure {
		s.stop()
	}
}

// stop lets an engine that is listening quit in its own way, and then kills what is left.
func (s *htpSeat) stop() {
	if s.process == nil {
		return
	}
	if !s.unsure {
		ctx, cancel := context.WithTimeout(context.Background(), quitTime)
		defer cancel()
		s.process.Write(ctx, "quit\n")
		s.process.CloseInput()
		s.process.Wait(ctx)
	}
	s.process.Stop()
	s.process = nil
}

func (s *htpSeat) Close() {
	s.stop()
	s.folder.Remove()
}
