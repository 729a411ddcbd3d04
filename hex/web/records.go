package web

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"bitply/hex/record"
	"bitply/hex/rules"
)

// The limits on a record.
const maxFileBytes, maxNodes = 4 << 20, 20_000

// Record is a game as the page takes it.
type Record struct {
	Nodes []record.Node `json:"nodes"`
	Shown []string      `json:"shown"` // the moves to the position that the record points at
	Swap  bool          `json:"swap"`
}

// NewRecord takes the source to the position that it points at.
func NewRecord(source record.Source) (*Record, error) {
	nodes, err := source.Nodes(maxNodes)
	if err != nil {
		return nil, err
	}
	r := &Record{Nodes: nodes, Shown: []string{}, Swap: source.SwapRule}
	for i := range source.Len() {
		r.Swap = r.Swap || source.Ply(i).Kind.IsSwap()
	}
	err = source.Show()
	for i := range source.Len() {
		r.Shown = append(r.Shown, source.Ply(i).Name(source.PositionAt(i).Size()))
	}
	return r, err
}

func (b *Board) given(_ context.Context, _ struct{}, send func(any)) error {
	if b.Given == nil {
		return errors.New("hex web was started without a game")
	}
	send(b.Given)
	return nil
}

type upload struct {
	File   []byte
	Number int // of a game in a collection, or 0
}

// read answers a collection with a request to choose.
func (b *Board) read(_ context.Context, u upload, send func(any)) error {
	if len(u.File) > maxFileBytes {
		return fmt.Errorf("it is larger than %d MB", maxFileBytes>>20)
	}
	text, err := b.Decode(u.File)
	if err != nil {
		return err
	}
	source, err := record.ReadGame(text, u.Number)
	if errors.Is(err, record.ErrCollection) {
		send(map[string]bool{"collection": true})
		return nil
	} else if err != nil {
		return err
	}
	r, err := NewRecord(source)
	if err == nil {
		send(r)
	}
	return err
}

// question is a game in any form that is read. A call is about its last position.
type question struct {
	Game string
	Swap bool // the game has the swap rule
}

func writeSGF(_ context.Context, q question, send func(any)) error {
	source, err := record.Read(q.Game)
	if err == nil {
		send(map[string]string{"sgf": source.SGF()})
	}
	return err
}

// unfinished reads a game that has a move to come.
func (q question) unfinished() (record.Source, error) {
	source, err := record.Read(q.Game)
	if err != nil {
		return source, err
	} else if _, over := source.Position().Winner(); over {
		return source, errors.New("the game is over")
	}
	return source, nil
}

func names(size rules.Size, cells rules.Cells) []string {
	list := []string{}
	for cell := range cells.All() {
		list = append(list, size.Name(cell))
	}
	slices.Sort(list)
	return list
}
