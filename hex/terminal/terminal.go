// Package terminal plays Hex as text.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"bitply/hex/analysis"
	"bitply/hex/engine"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// Session is a game between people, engines or one of each.
type Session struct {
	Engines  [2]*engine.Engine // by colour; nil for a person
	Adviser  *engine.Engine    // gives hints
	MoveTime time.Duration
	Playouts uint64 // if not 0, the most for one move
	Swap     bool   // engines and hints follow the swap rule
	// Save writes a file. SavePath, if set, is saved after every move.
	Save     func(path, text string) error
	SavePath string
	In       io.Reader
	Out      io.Writer

	game *record.Game
	// traded is the number of a swap-sides that was typed, or 0. The players have changed colours since.
	traded int
}

const help = `Black (X) joins top and bottom, and white (O) joins left and right.
A move is a column letter and a row number, such as c3.
Commands: undo, hint, board, save FILE, swap, resign, help, quit.`

// Play goes on with a game until it ends, a person quits or the input ends.
func (s Session) Play(ctx context.Context, game *record.Game) error {
	s.game = game
	if s.Engines[rules.Black] == nil || s.Engines[rules.White] == nil {
		fmt.Fprintf(s.Out, "%s\n\n", help)
	}
	fmt.Fprint(s.Out, s.game.Position())
	for input := bufio.NewScanner(s.In); ; {
		if s.SavePath != "" {
			if err := s.Save(s.SavePath, s.game.SGF()); err != nil {
				return err
			}
		}
		p := s.game.Position()
		if winner, over := s.game.Winner(); over {
			fmt.Fprintf(s.Out, "Game over: %v wins.\n", winner)
			return nil
		} else if e := s.Engines[p.Turn()]; e != nil {
			s.play(s.choose(ctx, e).Name(p.Size()))
		} else if s.prompt(); !input.Scan() || !s.obey(ctx, input.Text()) {
			fmt.Fprintln(s.Out, "\nThe game is unfinished.")
			return input.Err()
		}
	}
}

// bargains reports whether the swap rule bears on the next move.
func (s *Session) bargains() bool {
	p := s.game.Position()
	return s.Swap && (p == rules.NewPosition(p.Size()) || s.game.Len() == 1 && p.Swappable())
}

func (s *Session) choose(ctx context.Context, e *engine.Engine) engine.Decision {
	return e.Move(ctx, engine.Turn{Position: s.game.Position(), Limits: analysis.Limits{Time: s.MoveTime, Playouts: s.Playouts}, Swap: s.bargains()})
}

func (s *Session) prompt() {
	if s.bargains() && s.game.Position().Swappable() {
		fmt.Fprintln(s.Out, "Type swap to take over the stone: it turns white, and is mirrored.")
	} else if s.bargains() {
		fmt.Fprintln(s.Out, "White may swap, and take over your first stone.")
	}
	fmt.Fprintf(s.Out, "%v> ", s.game.Position().Turn())
}

func (s *Session) obey(ctx context.Context, line string) (goOn bool) {
	word, path, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch p := s.game.Position(); strings.ToLower(word) {
	case "quit", "exit":
		return false
	case "":
	case "help", "?":
		fmt.Fprintln(s.Out, help)
	case "board":
		fmt.Fprint(s.Out, p)
	case "hint":
		move, reason := s.choose(ctx, s.Adviser), "by the swap rule"
		if move.Search != nil {
			reason = analysis.Verdict(move.Search.Score)
		}
		fmt.Fprintf(s.Out, "Hint: %s (%s).\n", move.Name(p.Size()), reason)
	case "undo":
		s.undo()
	case "save":
		fmt.Fprintln(s.Out, s.save(strings.TrimSpace(path)))
	default:
		s.play(strings.Join(strings.Fields(line), ""))
	}
	return true
}

func (s *Session) save(path string) (message string) {
	if path == "" {
		return "Say where: save FILE."
	}
	if err := s.Save(path, s.game.SGF()); err != nil {
		return fmt.Sprintf("Not saved: %v.", err)
	}
	return "Saved to " + path + "."
}

func (s *Session) play(name string) {
	p := s.game.Position()
	move, err := s.game.PlayNamed(p.Turn(), name)
	if err != nil {
		fmt.Fprintf(s.Out, "Illegal move: %v. Try again, or type help.\n", err)
		return
	}
	fmt.Fprintf(s.Out, "\n%d. %v plays %s\n%v", s.game.Len(), move.Player, move.Name(p.Size()), s.game.Position())
	if move.Kind == record.SwapSides {
		s.trade(s.game.Len())
	}
}

// Continues reports whether a saved game may replace an old file, which is the session's own if it wrote it.
// A session has one game, whatever was undone.
func Continues(old, text string, own bool) bool {
	undone, _, ok := record.Undone(old, text, own)
	return ok && (undone == 0 || own)
}

// trade gives each player the other's colour.
func (s *Session) trade(move int) {
	slices.Reverse(s.Engines[:])
	slices.Reverse(s.game.Players[:])
	s.traded = move
}

// undo takes back the last move of a person's, and the engine's since.
func (s *Session) undo() {
	for last := s.game.Len() - 1; last >= 0; last-- {
		if last+1 == s.traded {
			s.trade(0)
		}
		if s.Engines[s.game.Ply(last).Player] == nil && s.game.Rewind(last) == nil {
			fmt.Fprint(s.Out, s.game.Position())
			return
		}
	}
	fmt.Fprintln(s.Out, "There is no move of yours to undo.")
}
