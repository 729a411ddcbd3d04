// Package terminal plays Hex as text.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"bitply/hex"
	"bitply/hex/engine"
	"bitply/hex/record"
)

// Session is a game between people, engines or one of each.
type Session struct {
	Game     *record.Record
	Engines  [2]*engine.Engine // by colour; nil for a person
	Adviser  *engine.Engine    // gives hints
	MoveTime time.Duration
	Playouts uint64 // if not 0, the most for one move
	// Save writes a file. SavePath, if set, is saved after every move.
	Save     func(path, text string) error
	SavePath string
	In       io.Reader
	Out      io.Writer
}

const help = `Black (X) joins top and bottom, and white (O) joins left and right.
A move is a column letter and a row number, such as c3.
Commands: undo, hint, board, save FILE, resign, help, quit.`

// Run plays until the game ends, a person quits or the input ends.
func (s Session) Run(ctx context.Context) error {
	if s.Engines[hex.Black] == nil || s.Engines[hex.White] == nil {
		fmt.Fprintf(s.Out, "%s\n\n", help)
	}
	fmt.Fprint(s.Out, s.Game.Position())
	for input := bufio.NewScanner(s.In); ; {
		if s.SavePath != "" {
			if err := s.Save(s.SavePath, s.Game.SGF()); err != nil {
				return err
			}
		}
		p := s.Game.Position()
		if winner, over := s.Game.Winner(); over {
			fmt.Fprintf(s.Out, "Game over: %v wins.\n", winner)
			return nil
		} else if e := s.Engines[p.Turn()]; e != nil {
			s.play(p.Size().Name(e.Think(ctx, p, engine.Limits{Time: s.MoveTime, Playouts: s.Playouts}).Move))
		} else if fmt.Fprintf(s.Out, "%v> ", p.Turn()); !input.Scan() || !s.obey(ctx, input.Text()) {
			fmt.Fprintln(s.Out, "\nThe game is unfinished.")
			return input.Err()
		}
	}
}

func (s Session) obey(ctx context.Context, line string) (goOn bool) {
	word, path, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch p := s.Game.Position(); strings.ToLower(word) {
	case "quit", "exit":
		return false
	case "":
	case "help", "?":
		fmt.Fprintln(s.Out, help)
	case "board":
		fmt.Fprint(s.Out, p)
	case "hint":
		a := s.Adviser.Think(ctx, p, engine.Limits{Time: s.MoveTime, Playouts: s.Playouts})
		fmt.Fprintf(s.Out, "Hint: %s (%s).\n", p.Size().Name(a.Move), a.Verdict())
	case "undo":
		s.undo()
	case "save":
		fmt.Fprintln(s.Out, s.save(strings.TrimSpace(path)))
	default:
		s.play(strings.Join(strings.Fields(line), ""))
	}
	return true
}

func (s Session) save(path string) (message string) {
	if path == "" {
		return "Say where: save FILE."
	}
	if err := s.Save(path, s.Game.SGF()); err != nil {
		return fmt.Sprintf("Not saved: %v.", err)
	}
	return "Saved to " + path + "."
}

func (s Session) play(name string) {
	p := s.Game.Position()
	move, err := record.ParseMove(p.Size(), p.Turn(), name)
	if err == nil {
		err = s.Game.Play(move)
	}
	if err != nil {
		fmt.Fprintf(s.Out, "Illegal move: %v. Try again, or type help.\n", err)
		return
	}
	fmt.Fprintf(s.Out, "\n%d. %v plays %s\n%v", s.Game.Len(), move.Player, move.Name(p.Size()), s.Game.Position())
}

// undo takes back the last move of a person's, and the engine's since.
func (s Session) undo() {
	for last := s.Game.Len() - 1; last >= 0; last-- {
		if s.Engines[s.Game.Move(last).Player] == nil && s.Game.Rewind(last) == nil {
			fmt.Fprint(s.Out, s.Game.Position())
			return
		}
	}
	fmt.Fprintln(s.Out, "There is no move of yours to undo.")
}
