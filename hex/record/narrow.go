package record

import (
	"errors"

	"bitply/bitboard"
	"bitply/hex"
	"bitply/hex/internal/narrow"
	"bitply/hex/rules"
)

// Move is a [Ply] in the 128-bit types of package hex.
type Move struct {
	Player hex.Player
	Kind   Kind
	Cell   hex.Cell // of a Stone
}

func moveOf(p Ply) Move { return Move{hex.Player(p.Player), p.Kind, narrow.Cell(p.Cell)} }

func (m Move) ply() Ply { return Ply{rules.Player(m.Player), m.Kind, m.Cell.Rules()} }

// ParseMove is [ParsePly].
func ParseMove(size hex.Size, player hex.Player, text string) (Move, error) {
	ply, err := ParsePly(narrow.Size(size), rules.Player(player), text)
	return moveOf(ply), err
}

// Name is [Ply.Name].
func (m Move) Name(size hex.Size) string { return m.ply().Name(narrow.Size(size)) }

// Record is a [Game] up to 11x11, in the 128-bit types of package hex.
type Record struct {
	Players [2]string // names, by colour
	game    Game
}

// New is [NewGame].
func New(start hex.Position) *Record { return &Record{game: *NewGame(start.Rules())} }

// Game returns the game that the record is a view of, with the record's names.
func (r *Record) Game() *Game {
	r.game.Players = r.Players
	return &r.game
}

// Len is [Game.Len].
func (r *Record) Len() int { return r.game.Len() }

// Move is [Game.Ply].
func (r *Record) Move(i int) Move { return moveOf(r.game.Ply(i)) }

// Position is [Game.Position].
func (r *Record) Position() hex.Position {
	p, _ := narrow.Position(r.game.Position()) // it began as one
	return p
}

// Play is [Game.Play], but it never changes the board's shape.
func (r *Record) Play(m Move) error {
	p := r.game.Position()
	if next, err := m.ply().After(p); err == nil && next.Size() != p.Size() {
		return errors.New("swap-pieces needs a square board")
	}
	return r.game.Play(m.ply())
}

// Rewind is [Game.Rewind].
func (r *Record) Rewind(moves int) error { return r.game.Rewind(moves) }

// Winner is [Game.Winner].
func (r *Record) Winner() (winner hex.Player, over bool) {
	player, over := r.game.Winner()
	return hex.Player(player), over
}

// SGF is [Game.SGF].
func (r *Record) SGF() string {
	named := *r
	return named.Game().SGF()
}

// Document is a [Source] up to 11x11.
type Document struct {
	*Record
	Shown   int
	Request bool
	Banned  bitboard.Set128
}

// Parse is [Read] for boards up to 11x11.
func Parse(text string) (Document, error) {
	s, err := read(text, onlyGame, narrow.NewSize)
	d := Document{Shown: s.Shown, Request: s.Request, Banned: narrow.Set(s.Banned)}
	if s.Game != nil {
		d.Record = &Record{s.Players, *s.Game}
	}
	return d, err
}
