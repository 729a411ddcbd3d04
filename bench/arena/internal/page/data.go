package page

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
)

// writeData writes what common.js reads. A class has millions of moves, and a page opens in
// proportion to its size, so each game is a row, with its moves and times packed as varints.
// encoding/json turns those into base64, and escapes what could end a script.
func (r Report) writeData(out *bufio.Writer) error {
	var texts []string
	numbers := map[string]uint64{}
	number := func(text string) uint64 {
		if _, known := numbers[text]; !known {
			numbers[text], texts = uint64(len(texts)), append(texts, text)
		}
		return numbers[text]
	}
	out.WriteString(`{"games":[`)
	encoder, comma := json.NewEncoder(out), ""
	moves, times := []byte{}, []byte{}
	for g := range r.Games {
		moves, times = moves[:0], times[:0]
		for _, move := range g.Moves {
			moves = binary.AppendUvarint(moves, number(move))
		}
		for _, seconds := range g.Seconds {
			times = binary.AppendUvarint(times, threeDigits(seconds))
		}
		row := []any{g.Name, g.Board, g.Round, g.Players, g.Winner, number(g.Reason), g.Opening, moves, times}
		if g.Fault != "" || g.Repeats != "" || g.Late != nil {
			row = append(row, g.Fault, g.Repeats, g.Late, g.Void)
		}
		out.WriteString(comma)
		if err := encoder.Encode(row); err != nil {
			return err
		}
		comma = ","
	}
	rest, err := json.Marshal(map[string]any{"game": r.Game, "boards": r.Boards, "players": r.Players, "cross": r.Cross, "texts": texts})
	if err == nil {
		fmt.Fprintf(out, "],%s", rest[1:])
	}
	return err
}

// threeDigits gives a time of D times ten to the power P microseconds, with D under 1000, as 1000 P + D.
func threeDigits(seconds float64) uint64 {
	digits, power := min(max(seconds, 0), 1e9)*1e6, uint64(0)
	for ; digits >= 999.5; power++ {
		digits /= 10
	}
	return 1000*power + uint64(digits+0.5)
}
