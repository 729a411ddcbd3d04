package selfplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"bitply/hex/rules"
)

// In a file of games, a cell is y*width + x, and values are for the player to move.
//
//	8 4      the magic, the version; then each game:
//	  1 1      the width and height
//	  2 2 2m   the number of moves m; the number before the first stored position; the moves
//	           then each position from that one to the last, which has a proved value:
//	    2 1      the search's value, in 32767ths; the weight for drawing it, in 64ths
//	    1        the number of tried moves, plus 128 if the value is proved; then each, the best first:
//	      2        the cell, plus 512 times the square root of its share of the policy, in 127ths
//	      1 1      its value, in 127ths; its visits, up to 255
//	4        the CRC-32 of all before it
const gamesMagic, gamesVersion = "BITPLYGM", 1

var order = binary.LittleEndian

type storedGame struct {
	Width, Height uint8
	Moves, First  uint16 // First is the first turn that is stored
}

type storedTurn struct {
	Value  int16
	Weight uint8
	Tried  uint8 // plus exactFlag
}

type storedTried struct {
	CellAndShare uint16
	Value        int8
	Visits       uint8
}

const (
	exactFlag  = 0x80
	weightUnit = 64
	cellBits   = 9
	// A share is stored by its square root, which is finer for small ones.
	fullShare = 1<<(16-cellBits) - 1
)

func rounded(x float32) int { return int(math.Round(float64(x))) }

// encodeGames returns the file of some games.
func encodeGames(games []*game) []byte {
	data := order.AppendUint32([]byte(gamesMagic), gamesVersion)
	put := func(value any) { data, _ = binary.Append(data, order, value) } // fixed sizes cannot fail
	for _, g := range games {
		index := func(cell rules.Cell) uint16 {
			x, y := cell.XY()
			return uint16(y*g.Size.Width() + x)
		}
		first := 0
		for first < len(g.Moves) && g.Turns[first].Weight == 0 {
			first++
		}
		put(storedGame{uint8(g.Size.Width()), uint8(g.Size.Height()), uint16(len(g.Moves)), uint16(first)})
		for _, move := range g.Moves {
			put(index(move))
		}
		for _, t := range g.Turns[first:] {
			stored := storedTurn{int16(rounded(t.Value * math.MaxInt16)), uint8(rounded(t.Weight * weightUnit)), uint8(len(t.Tried))}
			if t.Exact {
				stored.Tried += exactFlag
			}
			put(stored)
			for _, m := range t.Tried {
				share := uint16(math.Round(math.Sqrt(float64(m.Share)) * fullShare))
				put(storedTried{share<<cellBits | index(m.Move), int8(rounded(m.Value * math.MaxInt8)), uint8(min(m.Visits, math.MaxUint8))})
			}
		}
	}
	return order.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// decodeGames is the inverse of encodeGames, but for rounding.
func decodeGames(data []byte) (games []*game, err error) {
	if len(data) < len(gamesMagic)+8 || !bytes.HasPrefix(data, []byte(gamesMagic)) {
		return nil, errors.New("it is not a file of bitply's training games")
	}
	body := data[:len(data)-4]
	if version := order.Uint32(data[len(gamesMagic):]); version != gamesVersion {
		return nil, fmt.Errorf("it has format version %d, and this release reads %d", version, gamesVersion)
	} else if crc32.ChecksumIEEE(body) != order.Uint32(data[len(body):]) {
		return nil, errors.New("its checksum is wrong: it is truncated or altered")
	}
	for d := (decoder{rest: body[len(gamesMagic)+4:]}); len(d.rest) > 0; {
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

func (d *decoder) read(value any) {
	if d.err == nil {
		var taken int
		taken, d.err = binary.Decode(d.rest, order, value)
		d.rest = d.rest[taken:]
	}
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
	indexes := make([]uint16, count)
	d.read(indexes)
	for _, index := range indexes {
		list = append(list, d.cell(index))
		set = set.With(list[len(list)-1])
	}
	if d.err == nil && set.Count() != len(list) {
		d.err = errors.New("a cell is repeated")
	}
	return list
}

func (d *decoder) game() *game {
	var header storedGame
	if d.read(&header); d.err == nil {
		d.size, d.err = rules.NewSize(int(header.Width), int(header.Height))
	}
	if d.err != nil {
		return nil
	}
	g := &game{Size: d.size}
	g.Moves = d.moves(header.Moves)
	g.Turns = make([]turn, len(g.Moves)+1)
	for i := int(header.First); i < len(g.Turns) && d.err == nil; i++ {
		var t storedTurn
		d.read(&t)
		stored, tried := make([]storedTried, t.Tried%exactFlag), make([]triedMove, t.Tried%exactFlag)
		d.read(stored)
		for j, m := range stored {
			root := float32(m.CellAndShare>>cellBits) / fullShare
			tried[j] = triedMove{d.cell(m.CellAndShare % (1 << cellBits)), root * root, float32(m.Value) / math.MaxInt8, int32(m.Visits)}
			if d.err == nil && slices.Contains(g.Moves[:i], tried[j].Move) {
				d.err = errors.New("a tried move is on a stone")
			}
		}
		g.Turns[i] = turn{float32(t.Weight) / weightUnit, float32(t.Value) / math.MaxInt16, t.Tried >= exactFlag, tried}
	}
	if d.err == nil && !g.Turns[len(g.Moves)].Exact {
		d.err = errors.New("it has no result")
	}
	return g
}
