// Package terminal plays and replays Dynamic Connect-3 as text.
package terminal

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"bitply/dc3"
	"bitply/dc3/engine"
)

// Session is a game between people, engines or one of each.
type Session struct {
	Game    *dc3.Game
	Engines [2]*engine.Engine // by colour; nil for a person
	Names   [2]string
	Adviser *engine.Engine // gives hints
	Limits  engine.Limits
	// Save writes a file. LogPath, if set, is saved after every move.
	Save    func(path, text string) error
	LogPath string
	In      io.Reader
	Out     io.Writer

	resigned string // the result, once a person has given up
}

const help = `A move is a column, a row and a direction (N, S, E or W): 14E moves the piece in
column 1, row 4 to the right. Square 1,1 is top left. White is 0 and black is 1.
Commands: undo, hint, moves, board, save FILE, resign, help, quit.`

// Run plays until the game ends, a person quits or the input ends.
func (s *Session) Run(ctx context.Context) error {
	if s.Engines[dc3.White] == nil || s.Engines[dc3.Black] == nil {
		fmt.Fprintf(s.Out, "%s\n\n", help)
	}
	fmt.Fprint(s.Out, s.Game.Position())
	input := bufio.NewScanner(s.In)
	for quit := false; !quit; {
		if s.LogPath != "" {
			if err := s.save(s.LogPath); err != nil {
				return err
			}
		}
		if outcome := s.Game.Outcome(); outcome.Over() {
			fmt.Fprintf(s.Out, "Game over: %v.\n", outcome)
			return nil
		} else if s.resigned != "" {
			fmt.Fprintf(s.Out, "Game over: %s.\n", s.resigned)
			return nil
		}
		turn := s.Game.Position().Turn()
		if e := s.Engines[turn]; e != nil {
			s.play(e.Search(ctx, s.Game, s.Limits).Move)
			continue
		}
		fmt.Fprintf(s.Out, "%v> ", turn)
		quit = !input.Scan() || s.obey(ctx, strings.TrimSpace(input.Text()))
	}
	fmt.Fprintln(s.Out, "\nThe game is unfinished.")
	return input.Err()
}

func (s *Session) obey(ctx context.Context, line string) (quit bool) {
	word, rest, _ := strings.Cut(line, " ")
	switch strings.ToLower(word) {
	case "":
	case "quit", "exit", "q":
		return true
	case "help", "?":
		fmt.Fprintln(s.Out, help)
	case "board":
		fmt.Fprint(s.Out, s.Game.Position())
	case "moves":
		fmt.Fprintln(s.Out, dc3.JoinMoves(s.Game.Position().AppendMoves(nil)))
	case "hint":
		a := s.Adviser.Search(ctx, s.Game, s.Limits)
		fmt.Fprintf(s.Out, "Hint: %v (%v).\n", a.Move, a.Verdict)
	case "resign":
		s.resigned = dc3.Resignation(s.Game.Position().Turn())
	case "undo":
		s.undo()
	case "save":
		if path := strings.TrimSpace(rest); path == "" {
			fmt.Fprintln(s.Out, "Say where: save FILE.")
		} else if err := s.save(path); err != nil {
			fmt.Fprintf(s.Out, "Not saved: %v.\n", err)
		} else {
			fmt.Fprintf(s.Out, "Saved to %s.\n", path)
		}
	default:
		if move, err := dc3.ParseMove(line); err != nil {
			fmt.Fprintf(s.Out, "%v. Type help for the commands.\n", err)
		} else {
			s.play(move)
		}
	}
	return false
}

func (s *Session) save(path string) error {
	log := s.Game.Log(s.Names)
	log.Result = cmp.Or(log.Result, s.resigned)
	return s.Save(path, log.String())
}

func (s *Session) play(move dc3.Move) {
	mover := s.Game.Position().Turn()
	if err := s.Game.Play(move); err != nil {
		reason := strings.Replace(err.Error(), mover.String()+"'s", "yours", 1)
		fmt.Fprintf(s.Out, "Illegal move: %s. Try again.\n", reason)
		return
	}
	show(s.Out, s.Game.Plies(), move, s.Game.Position())
}

// undo goes back to a person's last turn.
func (s *Session) undo() {
	plies := 1
	if s.Engines[s.Game.Position().Turn().Other()] != nil {
		plies = 2
	}
	if s.Game.Plies() < plies {
		fmt.Fprintln(s.Out, "There is no move of yours to undo.")
		return
	}
	for range plies {
		s.Game.Undo()
	}
	fmt.Fprint(s.Out, s.Game.Position())
}

// show prints a move, and the board after it.
func show(out io.Writer, number int, move dc3.Move, after dc3.Position) {
	fmt.Fprintf(out, "\n%d. %v plays %v\n%v", number, after.Turn().Other(), move, after)
}

// Replay prints every position of a log, calling pause before each move.
func Replay(out io.Writer, log dc3.Log, pause func()) error {
	fmt.Fprintf(out, "White: %q\nBlack: %q\n%v", log.Players[dc3.White], log.Players[dc3.Black], log.Start)
	game, err := log.Game()
	p := log.Start
	for i, move := range log.Moves[:game.Plies()] {
		pause()
		p = p.After(move)
		show(out, i+1, move, p)
	}
	switch {
	case err != nil:
	case game.Outcome().Over():
		fmt.Fprintf(out, "Game over: %v.\n", game.Outcome())
	case log.Result != "":
		fmt.Fprintf(out, "The log ends: %q.\n", log.Result)
	default:
		fmt.Fprintln(out, "The game is unfinished.")
	}
	return err
}
