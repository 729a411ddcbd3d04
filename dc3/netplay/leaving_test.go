package netplay

import (
	"net"
	"strings"
	"testing"
	"time"

	"bitply/dc3"
)

// leaves ends the client's input, which is all that the server sees of a close.
func (c client) leaves() client {
	c.Conn.(*net.TCPConn).CloseWrite()
	return c
}

// soon shortens the wait for what must come at once.
func (c client) soon() client {
	c.SetDeadline(time.Now().Add(20 * time.Second))
	return c
}

func TestSeatIsFreedBehindExtraLines(t *testing.T) {
	address, _ := serve(t, &Server{Wait: time.Hour})
	for _, extra := range []string{"\n", "11E\n", "no line end", strings.Repeat("11E\n", 1000)} {
		dial(t, address, "g white\n"+extra).leaves().soon().hears("No opponent", closed)
	}
	dial(t, address, "g white\n"+strings.Repeat("11E\n", 5000)).soon().lines.WriteTo(new(strings.Builder))

	white, black := pair(t, address, "g")
	black.say("51W\n").Close()
	next := dial(t, address, "g black\n")
	white.soon().hears(closed)
	dial(t, address, "g white\n").soon().hears("g white\n")
	next.soon().hears("g black\n")
}

func TestMovesSentAheadOutliveTheInput(t *testing.T) {
	address, _ := serve(t, &Server{})
	white, black := pair(t, address, "g")
	black.say("51W\n41E\n").leaves()
	white.say("11E\n").hears("11E\n", "51W\n").say("21W\n").hears("21W\n", "41E\n")
}

func TestLogHasTheResultWithoutAReferee(t *testing.T) {
	for moves, want := range map[string]string{
		"11E 51W 13E 41E 52W 51W 42W 41E 32W":     "white wins with three in a line",
		"11E 51W 13E 41E 52W 51W 42W 41E 32W 51W": "white wins with three in a line",
		"11E 51W 21W 41E 11E 51W 21W 41E":         "draw by threefold repetition",
		"11E 51W 21W 41E 11E 51W 21W 41E 77N":     "black left",
		"11E 51W":                                 "black left",
	} {
		logs := make(chan dc3.Log, 1)
		address, _ := serve(t, &Server{Finished: func(log dc3.Log) { logs <- log }})
		var players [2]client
		players[0], players[1] = pair(t, address, "g")
		for i, move := range strings.Fields(moves) {
			players[i%2].say(move + "\n").hears(move)
			players[1-i%2].hears(move)
		}
		players[1].Close()
		if log := <-logs; log.Result != want {
			t.Errorf("%s: %q, want %q", moves, log.Result, want)
		}
	}
}
