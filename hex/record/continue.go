package record

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Continue adds moves such as "l4 k5" or "l4, k5" to the game, each for the side to move.
func (s Source) Continue(moves string) error {
	for i, name := range strings.FieldsFunc(moves, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		var err error
		if s.Request {
			return errors.New("moves cannot be added to a tournament request, whose cells have other names")
		} else if winner, over := s.Position().Winner(); over {
			err = fmt.Errorf("%v has already won", winner)
		} else {
			_, err = s.PlayNamed(s.Position().Turn(), name)
		}
		if err != nil {
			return fmt.Errorf("added move %d: %w", i+1, err)
		}
	}
	return nil
}
