package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"bitply/hex/rules"
)

const (
	maxReplyBytes = 1 << 20
	// quitTime is how long an engine has to save its work and end.
	quitTime = 2 * time.Second
)

// htp is the protocol of an engine that runs for the whole game.
type htp struct {
	*seat
	now *hexState
	// oneNumber says that the engine takes "boardsize N" alone. Its games share it.
	oneNumber *atomic.Bool
	// known is the moves on the engine's board. It is unsure while a command has no
	// whole reply: after an overrun, the engine may yet play a move that does not count.
	known  []string
	unsure bool
	// allowSwap is the last word to the engine about swapping.
	allowSwap string
}

func htpJoiner() joiner {
	var oneNumber atomic.Bool
	return func(ctx context.Context, s *seat) (protocol, error) {
		h := &htp{seat: s, now: s.state.(*hexState), oneNumber: &oneNumber}
		return h, h.launch(ctx)
	}
}

// launch starts the engine afresh for the second form of boardsize, since the first may have killed it.
func (h *htp) launch(ctx context.Context) error {
	width, height := h.now.size.Width(), h.now.size.Height()
	short := fmt.Sprint("boardsize ", width)
	command := fmt.Sprint(short, " ", height)
	if h.oneNumber.Load() {
		command = short
	}
	err := h.start(ctx, command)
	if err != nil && command != short && width == height && ctx.Err() == nil && !isFailure(err) {
		if again := h.start(ctx, short); again == nil || isFailure(again) {
			err = again
			h.oneNumber.Store(again == nil)
		}
	}
	if err != nil {
		return err
	}
	return h.callAll(ctx, append([]string{"clear_board"}, h.expand(h.Init)...)...)
}

func (h *htp) start(ctx context.Context, command string) error {
	h.close()
	h.known, h.unsure, h.allowSwap = nil, true, ""
	if err := h.ready(); err != nil {
		return err
	}
	if err := h.process.start(true); err != nil {
		return err
	}
	return h.callAll(ctx, command)
}

func (h *htp) callAll(ctx context.Context, commands ...string) error {
	for _, command := range commands {
		if _, err := h.call(ctx, command); err != nil {
			return err
		}
	}
	return nil
}

// call sends a command, and returns the text of the reply.
func (h *htp) call(ctx context.Context, command string) (string, error) {
	h.process.write(ctx, command+"\n")
	h.unsure = true
	var reply strings.Builder
	graphics := false
	for read := 0; read < maxReplyBytes; {
		line, err := h.process.readLine(ctx)
		if err != nil {
			return "", err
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
			h.unsure = false
			if text, ok := strings.CutPrefix(reply.String(), "="); ok {
				return strings.TrimSpace(text), nil
			}
			return "", fmt.Errorf("%w to %q: %.200q", errBadAnswer, command, strings.TrimSpace(reply.String()))
		}
	}
	return "", fmt.Errorf("%w to %q: over %d bytes", errBadAnswer, command, maxReplyBytes)
}

// prepare sends only stones, as HexGui does. Few engines take a pass, and they disagree
// on what a swap does to the board.
func (h *htp) prepare(ctx context.Context, moves []string) error {
	if h.unsure || !slices.Equal(h.known, moves[:len(h.known)]) {
		if err := h.launch(ctx); err != nil {
			return err
		}
	}
	var commands []string
	for ply, move := range moves {
		if isSwap(move) && ply+1 >= len(h.known) { // its own swap too
			p := h.now.after(moves[:ply+1]...).position
			owner := p.Turn().Other()
			commands = append(commands, "clear_board", fmt.Sprintf("play %v %s", owner, h.now.size.Name(p.Stones(owner).First())))
		} else if move != pass && ply >= len(h.known) {
			commands = append(commands, fmt.Sprintf("play %v %s", colour(moves[:ply], ply%2), move))
		}
	}
	h.known = moves
	if err := h.callAll(ctx, commands...); err != nil {
		return err
	}
	return h.offerSwap(ctx)
}

// offerSwap says whether a swap is still to come. An engine need not know the command.
func (h *htp) offerSwap(ctx context.Context) error {
	allow := "0"
	if h.now.plies == 0 || h.now.maySwap() {
		allow = "1"
	}
	if h.now.swap == "" || allow == h.allowSwap {
		return nil
	}
	h.allowSwap = allow
	if _, err := h.call(ctx, "param_game allow_swap "+allow); !errors.Is(err, errBadAnswer) {
		return err
	}
	return nil
}

func (h *htp) move(ctx context.Context) (string, error) {
	reply, err := h.call(ctx, "genmove "+colour(h.known, h.side).String())
	move := strings.ToLower(reply)
	cell, notACell := h.now.size.ParseName(reply)
	switch {
	case err != nil:
		return "", err
	case move == "resign":
		return "", errResigned
	case isSwap(move) && h.now.swap != "":
		move = h.now.swapMove()
	case notACell == nil:
		move = h.now.size.Name(cell)
	case !isSwap(move) && move != pass:
		return "", fmt.Errorf("%w: %w", errBadAnswer, notACell)
	}
	if h.known = append(h.known, move); notACell == nil && h.now.banned().Has(cell) {
		move = h.now.size.Name(h.now.beside(cell))
	}
	return move, nil
}

// beside moves a first stone from the banned centre, of which HTP cannot tell an engine,
// to the strongest cell beside it: the next on the short diagonal.
func (s *hexState) beside(centre rules.Cell) rules.Cell {
	x, y := centre.XY()
	if cell := rules.CellAt(x-1, y-1); s.size.Contains(cell) {
		return cell
	}
	return s.position.Empty().Without(centre).First()
}

// rest stops an engine that is still thinking after its time.
func (h *htp) rest() {
	if h.unsure {
		h.kill()
	}
}

// close lets an engine that is listening quit in its own way.
func (h *htp) close() {
	if h.process != nil && !h.unsure {
		ctx, cancel := context.WithTimeout(context.Background(), quitTime)
		defer cancel()
		h.process.write(ctx, "quit\n")
		h.process.stdin.Close()
		h.process.wait(ctx)
	}
}
