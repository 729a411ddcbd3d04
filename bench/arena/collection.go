package arena

import (
	"encoding/json"
	"io"
)

// Event is a [Match] or a [Tournament].
type Event interface {
	Summary() string
	Write(io.Writer) error
	WritePage(io.Writer) error
	WriteCSV(io.Writer) error
	WriteSGF(io.Writer) error
	// listing also keeps other packages from implementing Event, so that it can grow.
	listing() listing
	// earlier returns what the event may have been when so many games counted.
	earlier(games int) []Event
}

// Collection is a [Merger] for the files of either a match or a tournament. Of a
// tournament's rosters, the newest is in force. The zero value is ready to use.
type Collection struct {
	// Room, if set before the first Read, is the number of games to expect. A list that
	// has to grow is held twice while it does.
	Room int

	match      Merger
	tournament tournamentReader
}

// Read is as [Merger.Read].
func (c *Collection) Read(r io.Reader) (repeated int, err error) {
	repeated, _, err = readLines(r, func(line []byte) recordReader {
		var h struct{ Format any }
		_ = json.Unmarshal(line, &h) // the reader says what is wrong
		c.match.room, c.tournament.room = c.Room, c.Room
		if c.tournament.read != nil || c.match.match == nil && h.Format == tournamentFormat {
			return &c.tournament
		}
		return &c.match
	})
	return repeated, err
}

// Event returns all that has been read, or ErrEmpty.
func (c *Collection) Event() (Event, error) {
	if t := c.tournament.tournament(); t != nil {
		return t, nil
	}
	if m := c.match.Match(); m != nil {
		return m, nil
	}
	return nil, ErrEmpty
}
