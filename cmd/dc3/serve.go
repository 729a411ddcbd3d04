package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/dc3/gamelog"
	"bitply/dc3/netplay"
)

var serveCommand = cli.Command{
	Name:    "serve",
	Summary: "Run a game server that is compatible with the course's.",
	Details: fmt.Sprintf("A line may have %d bytes, a turn %d bad lines, and a game %d moves.",
		netplay.MaxLineBytes, netplay.MaxRefusals, netplay.MaxGameMoves),
	Examples: []string{
		"dc3 serve",
		"dc3 serve -timeout 0    # no clock, for a person on telnet",
		"dc3 serve -listen :12345 -board 7x6 -referee -log games",
	},
	Run: runServe,
}

func runServe(flags *cli.Flags) error {
	server := &netplay.Server{Logger: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	board := boardFlag(flags)
	address := flags.String("listen", "127.0.0.1:12345", "the `address` to listen on; port 0 picks a free one")
	cli.Var(flags, &server.MoveTime, "timeout", "10s", "the `time` for each move; 0 sets no limit", cli.Duration)
	cli.Var(flags, &server.Wait, "wait", netplay.DefaultWait.String(), "the `time` to say hello, and again for an opponent to join", cli.PositiveDuration)
	cli.Var(flags, &server.Gap, "gap", "20ms", "the least `time` between two lines to a player", cli.Duration)
	cli.Var(flags, &server.MaxConnections, "max-connections", strconv.Itoa(netplay.DefaultMaxConnections), "refuse connections beyond `N`", cli.Between(2, 1<<20))
	flags.BoolVar(&server.Referee, "referee", "refuse illegal moves, and end each game at its result")
	logDir := flags.String("log", "", "save each game in this `folder`")
	flags.Parse()
	if err := memory.Require(serveMemory(server.MaxConnections)); err != nil {
		return fmt.Errorf("%w; try a lower -max-connections", err)
	}
	server.Board = *board
	if *logDir != "" {
		if err := os.MkdirAll(*logDir, 0o755); err != nil {
			return cli.BadInput(err)
		}
		server.Finished = func(log gamelog.Log) {
			if err := saveServed(*logDir, log); err != nil {
				server.Logger.Error("cannot save a game", "cause", err, "log", log.String())
			}
		}
	}
	ctx := cli.Interruptible()
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return err
	}
	fmt.Println("Listening on", listener.Addr())
	return server.Serve(ctx, listener)
}

// saveServed names the file by the time, never by the id that a client chose.
func saveServed(dir string, log gamelog.Log) error {
	file, err := os.CreateTemp(dir, time.Now().Format("20060102-150405")+"-*.log")
	if err != nil {
		return err
	}
	_ = file.Chmod(0o644) // some file systems have no modes
	// The empty file only claims the name.
	if err = errors.Join(file.Close(), new(cli.Saver).Save(file.Name(), log.String())); err != nil {
		os.Remove(file.Name())
	}
	return err
}
