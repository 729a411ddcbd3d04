package review

import (
	"fmt"
	"strings"

	"bitply/hex/record"
)

var recordMarks = [...]record.Mark{inaccuracy: record.Doubtful, mistake: record.Bad, blunder: record.VeryBad}

// Annotated adds the review to the game's record, and returns that as SGF. Each move gets a
// comment, and a marked one also SGF's mark and the better line.
func (r *Review) Annotated() (string, error) {
	r.game.Comment("Reviewed by bitply.\n" + strings.Join(r.summary(), "\n"))
	for _, v := range r.moves {
		note := record.Note{Comment: v.sentences(), Mark: recordMarks[v.mark]}
		if v.mark != unmarked && v.better {
			player := v.Player
			for _, move := range shorten(v.others[0].PV) {
				note.Line, player = append(note.Line, plyOf(player, move)), player.Other()
			}
			note.LineComment = fmt.Sprintf("The engine's choice. %s's chance: %s.", title(v.Player), Odds(v.others[0].Score))
		}
		if err := r.game.Annotate(v.number-1, note); err != nil {
			return "", fmt.Errorf("cannot annotate move %d: %w", v.number, err)
		}
	}
	return r.game.SGF(), nil
}
