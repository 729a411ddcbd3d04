package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/netplay"
)

// tournamentTime leaves a second of the server's ten for the network.
const tournamentTime = 9 * time.Second

var connectCommand = cli.Command{
	Name: "connect", Operands: "HOST:PORT GAMEID white|black", Run: runConnect,
	Summary: "Play one game through a game server.",
	Details: "The exit status is 0 if the game reached a result by the rules, and 1 if it broke.",
	Examples: []string{
		"dc3 connect localhost:12345 game37 white",
		"dc3 connect -board 7x6 -time 5s -stop-at-draw -log game.log localhost:12345 final black",
	},
}

func runConnect(flags *cli.Flags) (err error) {
	s := newSetup(flags)
	s.playerFlags(tournamentTime.String(), "the `time` for each move, from the arrival of the opponent's; it bounds -depth too")
	client := netplay.Client{Out: os.Stdout}
	cli.Var(flags, &client.Pause, "pause", "100ms", "the least `time` before each move, counted inside -time", cli.Duration)
	flags.BoolVar(&client.StopAtDraw, "stop-at-draw", "stop at a threefold repetition, instead of waiting for the judge")
	logPath := flags.String("log", "", "save the game to this `file`")
	operands := s.Parse()
	if host, port, err := net.SplitHostPort(operands[0]); err != nil || host == "" || port == "" {
		return cli.BadInputf("the address must be HOST:PORT, not %q", operands[0])
	}
	if err := netplay.CheckGameID(operands[1]); err != nil {
		return cli.BadInput(err)
	}
	if client.Color, err = dc3.ParseColor(operands[2]); err != nil {
		return cli.BadInput(err)
	}
	client.Board, client.GameID, client.Limits = s.board, operands[1], s.limits
	client.Limits.Time = cmp.Or(s.limits.Time, tournamentTime) // the server's clock runs whatever the depth
	if err := cli.CheckOutput(*logPath, s.tablebasePath()); err != nil {
		return err
	}
	if note := s.demand(s.options).Shrink(&s.options.Search); note != "" {
		fmt.Fprintln(os.Stderr, "dc3 connect:", note)
	}
	if client.Engine, err = engine.New(s.options); err != nil {
		return err
	}
	return connect(client, operands[0], *logPath)
}

func connect(client netplay.Client, address, logPath string) error {
	ctx := cli.Interruptible()
	conn, err := (&net.Dialer{Timeout: 10 * time.Second}).DialContext(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("cannot reach the server: %w", err)
	}
	game, err := client.Play(ctx, conn)
	if logPath == "" || game.Plies() == 0 {
		return err
	}
	names := [2]string{"opponent", "opponent"}
	names[client.Color] = "bitply"
	log := game.Log(names)
	if log.ID = client.GameID; err != nil {
		log.Result = err.Error()
	} else if log.Result == "" {
		log.Result = dc3.Outcome{Ending: dc3.Repetition}.String() // play went on after it
	}
	if failure := (&cli.Saver{Continues: continues}).Save(logPath, log.String()); failure != nil {
		return errors.Join(err, fmt.Errorf("%w; the log was:\n%s", failure, strings.TrimSpace(log.String())))
	}
	return err
}

var serveCommand = cli.Command{
	Name: "serve", Run: runServe,
	Summary: "Run a game server that is compatible with the course's.",
	Details: fmt.Sprintf("A line may have %d bytes, a turn %d bad lines, and a game %d moves.",
		netplay.MaxLineBytes, netplay.MaxRefusals, netplay.MaxGameMoves),
	Examples: []string{
		"dc3 serve",
		"dc3 serve -timeout 0    # no clock, for a person on telnet",
		"dc3 serve -listen :12345 -board 7x6 -referee -log games",
	},
}

func runServe(flags *cli.Flags) error {
	s, server := newSetup(flags), &netplay.Server{Logger: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	address := flags.String("listen", "127.0.0.1:12345", "the `address` to listen on; port 0 picks a free one")
	cli.Var(flags, &server.MoveTime, "timeout", "10s", "the `time` for each move; 0 sets no limit", cli.Duration)
	cli.Var(flags, &server.Wait, "wait", netplay.DefaultWait.String(), "the `time` to say hello, and again for an opponent to join", cli.PositiveDuration)
	cli.Var(flags, &server.Gap, "gap", "20ms", "the least `time` between two lines to a player", cli.Duration)
	cli.Var(flags, &server.MaxConnections, "max-connections", strconv.Itoa(netplay.DefaultMaxConnections), "refuse connections beyond `N`", cli.Between(2, 1<<20))
	flags.BoolVar(&server.Referee, "referee", "refuse illegal moves, and end each game at its result")
	logDir := flags.String("log", "", "save each game in this `folder`")
	flags.Parse()
	server.Board = s.board
	// A connection takes 32 KB. A larger bound than the default is taken to mean "no bound".
	if err := memory.Require(int64(min(server.MaxConnections, netplay.DefaultMaxConnections)) * 32 << 10); err != nil {
		return fmt.Errorf("%w; try a lower -max-connections", err)
	}
	if *logDir != "" {
		if err := os.MkdirAll(*logDir, 0o755); err != nil {
			return cli.BadInput(err)
		}
		server.Finished = func(log dc3.Log) {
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
func saveServed(dir string, log dc3.Log) error {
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
