package selfplay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"bitply/hex/rules"
)

// In a file of games, a cell is y*width + x, and values are for the player to move.
//
//	8 4      the magic, the version; then, in one gzip stream, each game:
//	  1 1      the width and height
//	  2 2 2m   the number of moves m; the number before the first stored position; the moves
//	           then each position from that one to the last, whose value is 1 or -1:
//	    2 1      the search's value, in 32767ths; the weight for drawing it, in 64ths
//	    1        the number of tried moves, plus 128 if the value is proved; then each, the best first:
//	      2        the cell, plus 512 times the square root of its share of the policy, in 127ths
//	      1 1      its value, in 127ths; its visits, up to 255
const gamesMagic, gamesVersion = "BITPLYGM", 2

var order = binary.LittleEndian

const (
	exactFlag  = 0x80
	weightUnit = 64
	cellBits   = 9
	// A share is stored by its square root, which is finer for small ones.
	fullShare = 1<<(16-cellBits) - 1
)

func rounded(x float32) int { return int(math.Round(float64(x))) }

func cellIndex(size rules.Size, cell rules.Cell) uint16 {
	x, y := cell.XY()
	return uint16(y*size.Width() + x)
}

// appendMoves adds a game's header too.
func appendMoves(data []byte, size rules.Size, moves []rules.Cell, first int) []byte {
	data = append(data, uint8(size.Width()), uint8(size.Height()))
	data = order.AppendUint16(order.AppendUint16(data, uint16(len(moves))), uint16(first))
	for _, move := range moves {
		data = order.AppendUint16(data, cellIndex(size, move))
	}
	return data
}

// encodeGames returns the file of some games.
func encodeGames(games []*game) []byte {
	var data []byte
	for _, g := range games {
		first := 0
		for first < len(g.Moves) && g.Turns[first].Weight == 0 {
			first++
		}
		data = appendMoves(data, g.Size, g.Moves, first)
		for _, t := range g.Turns[first:] {
			tried := uint8(len(t.Tried))
			if t.Exact {
				tried += exactFlag
			}
			data = append(order.AppendUint16(data, uint16(rounded(t.Value*math.MaxInt16))), uint8(rounded(t.Weight*weightUnit)), tried)
			for _, m := range t.Tried {
				share := uint16(math.Round(math.Sqrt(float64(m.Share)) * fullShare))
				data = order.AppendUint16(data, share<<cellBits|cellIndex(g.Size, m.Move))
				data = append(data, uint8(rounded(m.Value*math.MaxInt8)), uint8(min(m.Visits, math.MaxUint8)))
			}
		}
	}
	return sealed(data)
}

// sealed returns the file of games that lie end to end.
func sealed(body []byte) []byte {
	file := bytes.NewBuffer(order.AppendUint32([]byte(gamesMagic), gamesVersion))
	zipped := gzip.NewWriter(file)
	zipped.Write(body) // a buffer takes every write
	zipped.Close()
	return file.Bytes()
}

// decodeGames is the inverse of encodeGames, but for rounding.
func decodeGames(data []byte) (games []*game, err error) {
	rest, found := bytes.CutPrefix(data, []byte(gamesMagic))
	if !found || len(rest) < 4 {
		return nil, errors.New("it is not a file of bitply's training games")
	} else if version := order.Uint32(rest); version != gamesVersion {
		return nil, fmt.Errorf("it has format version %d, and this release reads %d", version, gamesVersion)
	}
	var body []byte
	zipped, err := gzip.NewReader(bytes.NewReader(rest[4:]))
	if err == nil {
		body, err = io.ReadAll(zipped)
	}
	if err != nil {
		return nil, fmt.Errorf("it is truncated or altered: %w", err)
	}
	return decodeBody(body)
}

// decodeBody reads games that lie end to end.
func decodeBody(body []byte) (games []*game, err error) {
	for d := (decoder{rest: body}); len(d.rest) > 0; {
		if games = append(games, d.game()); d.err != nil {
			return nil, fmt.Errorf("game %d: %w", len(games), d.err)
		}
	}
	return games, nil
}

// decoder keeps its first error, and then reads nothing.
type decoder struct {
	rest []byte
	size rules.Size
	err  error
}

func (d *decoder) word() (w uint16) {
	if d.err == nil && len(d.rest) < 2 {
		d.err = io.ErrUnexpectedEOF
	} else if d.err == nil {
		w, d.rest = order.Uint16(d.rest), d.rest[2:]
	}
	return w
}

func (d *decoder) bytes() (first, second uint8) {
	w := d.word()
	return uint8(w), uint8(w >> 8)
}

func (d *decoder) cell(index uint16) rules.Cell {
	cell := rules.CellAt(int(index)%d.size.Width(), int(index)/d.size.Width())
	if d.err == nil && !d.size.Contains(cell) {
		d.err = errors.New("a cell is off the board")
	}
	return cell
}

func (d *decoder) moves(count uint16) (list []rules.Cell) {
	var set rules.Cells
	for range count {
		list = append(list, d.cell(d.word()))
		set = set.With(list[len(list)-1])
	}
	if d.err == nil && set.Count() != len(list) {
		d.err = errors.New("a cell is repeated")
	}
	return list
}

func (d *decoder) game() *game {
	width, height := d.bytes()
	moves, first := d.word(), d.word()
	if d.err == nil {
		d.size, d.err = rules.NewSize(int(width), int(height))
	}
	if d.err != nil {
		return nil
	}
	g := &game{Size: d.size}
	g.Moves = d.moves(moves)
	g.Turns = make([]turn, len(g.Moves)+1)
	for i := int(first); i < len(g.Turns) && d.err == nil; i++ {
		searched := int16(d.word())
		weight, count := d.bytes()
		tried := make([]triedMove, count%exactFlag)
		for j := range tried {
			cellAndShare := d.word()
			value, visits := d.bytes()
			root := float32(cellAndShare>>cellBits) / fullShare
			tried[j] = triedMove{d.cell(cellAndShare % (1 << cellBits)), root * root, float32(int8(value)) / math.MaxInt8, int32(visits)}
			if d.err == nil && slices.Contains(g.Moves[:i], tried[j].Move) {
				d.err = errors.New("a tried move is on a stone")
			}
		}
		g.Turns[i] = turn{float32(weight) / weightUnit, float32(searched) / math.MaxInt16, count >= exactFlag, tried}
	}
	if d.err == nil && math.Abs(float64(g.Turns[len(g.Moves)].Value)) != 1 {
		d.err = errors.New("it has no result")
	}
	return g
}
