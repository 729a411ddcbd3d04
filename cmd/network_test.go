package cmd

import (
	"bufio"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"bitply/dc3"
)

// serve starts a server with no clock, which is killed when the test ends.
func serve(t *testing.T, flags ...string) (server *process, address string) {
	server = run(t, "", "dc3 serve -listen 127.0.0.1:0 -timeout 0", flags...)
	server.Stdout = nil
	output, _ := server.StdoutPipe()
	server.start()
	t.Cleanup(func() { server.Wait() })
	banner, _ := bufio.NewReader(output).ReadString('\n')
	return server, strings.TrimSpace(strings.TrimPrefix(banner, "Listening on "))
}

func TestWrongBoardIsNamedAtOnce(t *testing.T) {
	_, address := serve(t, "-referee", "-board", "7x6", "-timeout", "30s")
	const right, advice = "dc3 connect -no-tablebase -depth 1 -board 7x6", "^dc3 connect: [^\n]*first move[^\n]*; try -board 7x6\n$"
	for wrong, other := range map[string]string{"white": "black", "black": "white"} {
		opponent := run(t, "", right, address, wrong, other).start()
		run(t, "", "dc3 connect", address, wrong, wrong).ends(1, "", advice)
		opponent.ends(1, "", "closed on "+wrong+"'s turn")
	}

	// The course's server relays White's wrong move, so the first sign is Black's reply.
	client, r := connectToRogue(t, "", "white")
	r.send("g7 white\n")
	r.send(r.receive(t) + "62W\n")
	client.ends(1, "", advice)
}

func TestUnechoedMoveLeavesTheTurnOurs(t *testing.T) {
	client, r := connectToRogue(t, "", "white")
	r.send("g7 white\n")
	r.receive(t)
	r.send("Timeout of 10000 ms triggered: Game over.\n")
	client.ends(1, "", "time-out on white's turn")
}

func TestClientSaysWhenItsClockCutsTheDepth(t *testing.T) {
	run(t, "", "dc3 connect -board 7x6 -no-tablebase -depth 100 -time 20ms", oneMoveServer(t), "g", "white").ends(1, `time ran out at depth \d+ of 100`, "closed")
	run(t, "", "dc3 connect -board 7x6 -no-tablebase -depth 2", oneMoveServer(t), "g", "white").ends(1, `white plays ... \([^;]*; [\d.]+ s\)`, "closed")
}

// rogue is a server that the test drives by hand.
type rogue struct {
	net.Conn
	lines *bufio.Reader
	game  *dc3.Game
}

// dribble sends a byte at a time.
func (r rogue) dribble(text string) {
	for _, c := range []byte(text) {
		r.Write([]byte{c})
		time.Sleep(time.Millisecond)
	}
}

func (r rogue) send(text string) { io.WriteString(r, text) }

// receive plays the client's move, and returns its line for the echo.
func (r rogue) receive(t *testing.T) string {
	line, _ := r.lines.ReadString('\n')
	move, err := dc3.ParseMove(line)
	if err == nil {
		err = r.game.Play(move)
	}
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func (r rogue) play(move dc3.Move) string {
	r.game.Play(move)
	return move.String()
}

func connectToRogue(t *testing.T, flags, color string) (*process, rogue) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	client := run(t, "", "dc3 connect -pause 1ms "+flags, listener.Addr().String(), "g7", color).start()
	conn, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	r := rogue{conn, bufio.NewReader(conn), dc3.NewGame(dc3.Small.Start())}
	if hello, _ := r.lines.ReadString('\n'); hello != "g7 "+strings.ToLower(color)+"\n" {
		t.Fatalf("the hello is %q", hello)
	}
	return client, r
}

func TestClientSurvivesJoinedSplitAndLateLines(t *testing.T) {
	client, r := connectToRogue(t, "-no-tablebase -depth 10", "BLACK")
	reply := func() string { return r.play(r.game.Position().AppendMoves(nil)[0]) }
	r.send(reply() + "\ng7 black\n") // the first move overtakes the hello
	for i := 0; ; i++ {
		echo := r.receive(t)
		if r.game.Outcome().Over() {
			r.send(echo)
			break
		}
		switch i % 3 {
		case 0:
			r.send(echo + "operator must be one of N, S, E, W\n" + reply() + " junk\r\n")
		case 1:
			r.dribble(echo + reply() + "\x00\r")
		default:
			r.send(echo)
			time.Sleep(100 * time.Millisecond)
			r.send(reply() + "\n")
		}
	}
	client.ends(0, "The server says.*Game over: black wins", "^$")
}

func TestBrokenGamesEndWithOneSentence(t *testing.T) {
	for sent, sentence := range map[string]string{
		"white player is already connected.\n": "the server did not start the game: it said .white player",
		"g7 black\n":                           "the connection closed on white's turn",
		"g7 black\nTimeout of 10000 ms triggered: Game over.\n": "time-out on white's turn",
		"g7 black\n11S\n":                        "the opponent's move 11S is illegal: square 1,2 is occupied",
		"g7 black\n" + strings.Repeat("x", 1025): "a line is longer",
		"":                                       "closed before the game started",
	} {
		client, r := connectToRogue(t, "", "black")
		r.send(sent)
		r.Close()
		client.ends(1, "", "^dc3 connect: [^\n]*"+sentence+"[^\n]*\n$")
	}
	run(t, "", "dc3 connect g7 white").ends(2, "^$", "expected HOST:PORT")
	run(t, "", "dc3 connect :1 g7 white").ends(2, "^$", "must be HOST:PORT")
}

// Two perfect players repeat. The one that stops closes the other's connection.
func TestClientPlaysOnAfterADrawUnlessTold(t *testing.T) {
	stays, white := connectToRogue(t, "", "white")
	stops, black := connectToRogue(t, "-stop-at-draw", "black")
	black.game = white.game
	white.send("g7 white\n")
	black.send("g7 black\n")
	sides := [2]rogue{white, black}
	for !white.game.Outcome().Over() {
		line := sides[white.game.Position().Turn()].receive(t)
		white.send(line)
		black.send(line)
	}
	stops.ends(0, "Game over: draw by threefold repetition.\n$", "^$")
	if white.game.Position().Turn() == dc3.Black {
		white.send(white.play(white.game.Position().AppendMoves(nil)[0]) + "\n")
	}
	white.receive(t)
	white.Close()
	stays.ends(0, "Draw by threefold repetition. Playing on.*Game over", "^$")
}
