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
	Adviser  *engine.Engine    // gives hints, lists and reviews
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
	undone []moment // what redo returns to, the next one last
}

// moment is a session's game and players, as they were before an undo.
type moment struct {
	game    record.Game
	engines [2]*engine.Engine
	traded  int
}

const help = `Black (X) joins top and bottom, and white (O) joins left and right.
A move is a column letter and a row number, such as c3.
Commands: undo, redo, hint, top [N], review, board, save FILE, swap, resign, help, quit.`

// Play goes on with a game until a person quits or the input ends. It ends with the game too,
// unless a person then asks for more, such as a review.
func (s Session) Play(ctx context.Context, game *record.Game) error {
	s.game = game
	attended := slices.Contains(s.Engines[:], nil)
	if attended {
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
			if !attended || !s.linger(ctx, input) {
				return input.Err()
			}
		} else if e := s.Engines[p.Turn()]; e != nil {
			s.play(s.choose(ctx, e).Name(p.Size()))
		} else if s.prompt(); !input.Scan() || !s.obey(ctx, input.Text()) {
			fmt.Fprintln(s.Out, "\nThe game is unfinished.")
			return input.Err()
		}
	}
}

// linger obeys the commands that suit a finished game, and reports whether one has reopened it.
func (s *Session) linger(ctx context.Context, input *bufio.Scanner) (reopened bool) {
	for !reopened {
		fmt.Fprint(s.Out, "Type review, undo or save FILE, or press Enter to leave> ")
		if !input.Scan() || !slices.Contains([]string{"review", "undo", "save", "board", "help"}, commandOf(input.Text())) {
			fmt.Fprintln(s.Out)
			return false
		}
		length := s.game.Len()
		s.obey(ctx, input.Text())
		reopened = s.game.Len() < length
	}
	return true
}

func commandOf(line string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return strings.ToLower(word)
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
	_, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch rest = strings.TrimSpace(rest); commandOf(line) {
	case "quit", "exit":
		return false
	case "":
	case "help", "?":
		fmt.Fprintln(s.Out, help)
	case "board":
		fmt.Fprint(s.Out, s.game.Position())
	case "hint":
		s.hint(ctx)
	case "top":
		s.top(ctx, rest)
	case "review":
		s.review(ctx)
	case "undo":
		s.undo()
	case "redo":
		s.redo()
	case "save":
		fmt.Fprintln(s.Out, s.save(rest))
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
	s.undone = nil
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
	now := moment{*s.game, s.Engines, s.traded}
	for last := s.game.Len() - 1; last >= 0; last-- {
		if last+1 == s.traded {
			s.trade(0)
		}
		if s.Engines[s.game.Ply(last).Player] == nil && s.game.Rewind(last) == nil {
			s.undone = append(s.undone, now)
			fmt.Fprint(s.Out, s.game.Position())
			return
		}
	}
	fmt.Fprintln(s.Out, "There is no move of yours to undo.")
}

// redo plays again what the last undo took back, with its comments.
func (s *Session) redo() {
	if len(s.undone) == 0 {
		fmt.Fprintln(s.Out, "There is no move to redo.")
		return
	}
	then := s.undone[len(s.undone)-1]
	*s.game, s.Engines, s.traded, s.undone = then.game, then.engines, then.traded, s.undone[:len(s.undone)-1]
	fmt.Fprint(s.Out, s.game.Position())
}
