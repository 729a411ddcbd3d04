package review

import (
	"fmt"
	"slices"
	"strings"

	"bitply/hex/record"
)

// Annotated adds the review to the game's record, and returns that as SGF. Each move gets a
// comment, and a marked one also SGF's mark and the better line.
func (r *Review) Annotated() (string, error) {
	r.game.Comment(strings.Join(slices.Concat(r.warning(), []string{"Reviewed by bitply."}, r.findings()), "\n"))
	for _, v := range r.moves {
		if err := r.game.Annotate(v.number-1, v.note()); err != nil {
			return "", fmt.Errorf("cannot annotate move %d: %w", v.number, err)
		}
	}
	return r.game.SGF(), nil
}

// note says in words what the table's row says.
func (v *verdict) note() record.Note {
	note := record.Note{Comment: fmt.Sprintf("%s's chance: %s before, %s after.", title(v.Player), odds(v.before), odds(v.after))}
	if label := v.label(); label != "" {
		note.Comment, note.Mark = strings.ToUpper(label[:1])+label[1:]+". "+note.Comment, marks[v.mark].sgf
	}
	if v.better {
		note.Comment += " Better is " + v.json().Better + "."
	}
	if v.better && v.mark != unmarked {
		player := v.Player
		for _, move := range shorten(v.others[0].PV) {
			note.Line, player = append(note.Line, plyOf(player, move)), player.Other()
		}
		note.LineComment = fmt.Sprintf("The engine's choice. %s's chance: %s.", title(v.Player), odds(v.others[0].Score))
	}
	return note
}
