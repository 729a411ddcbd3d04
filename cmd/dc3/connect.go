package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"bitply/cmd/internal/cli"
	"bitply/dc3"
	"bitply/dc3/engine"
	"bitply/dc3/gamelog"
	"bitply/dc3/netplay"
)

// tournamentTime leaves a second of the server's ten for the network.
const tournamentTime = 9 * time.Second

var connectCommand = cli.Command{
	Name: "connect", Operands: "HOST:PORT GAMEID white|black",
	Summary: "Play one game through a game server.",
	Details: "The exit status is 0 if the game reached a result by the rules, and 1 if it broke.",
	Examples: []string{
		"dc3 connect localhost:12345 game37 white",
		"dc3 connect -board 7x6 -time 5s -stop-at-draw -log game.log localhost:12345 final black",
	},
	Run: runConnect,
}

func runConnect(flags *cli.Flags) (err error) {
	board := boardFlag(flags)
	settings := playerFlags(flags, tournamentTime.String(), "the `time` for each move, from the arrival of the opponent's; it bounds -depth too")
	client := netplay.Client{Out: os.Stdout}
	cli.Var(flags, &client.Pause, "pause", "100ms", "the least `time` before each move, counted inside -time", cli.Duration)
	flags.BoolVar(&client.StopAtDraw, "stop-at-draw", "stop at a threefold repetition, instead of waiting for the judge")
	logPath := flags.String("log", "", "save the game to this `file`")
	operands := flags.Parse()
	if host, port, err := net.SplitHostPort(operands[0]); err != nil || host == "" || port == "" {
		return cli.BadInputf("the address must be HOST:PORT, not %q", operands[0])
	}
	if err := netplay.CheckGameID(operands[1]); err != nil {
		return cli.BadInput(err)
	}
	if client.Color, err = dc3.ParseColor(operands[2]); err != nil {
		return cli.BadInput(err)
	}
	var options engine.Options
	options, client.Limits = settings()
	client.Limits.Time = cmp.Or(client.Limits.Time, tournamentTime) // the server's clock runs whatever the depth
	client.Board, client.GameID = *board, operands[1]
	if err := cli.CheckOutput(*logPath, tablebasePath(flags)); err != nil {
		return err
	}
	if note := demand(flags, *board, options).Shrink(&options.Search); note != "" {
		fmt.Fprintln(os.Stderr, "dc3 connect:", note)
	}
	if client.Engine, err = engine.New(options); err != nil {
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
	log := gamelog.Of(game, names)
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
