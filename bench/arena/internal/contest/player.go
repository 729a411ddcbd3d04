package contest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitply/search"
)

// The kinds of player.
const (
	Tournament = "tournament" // a Hex executable, started for every move
	HTP        = "htp"        // a Hex engine that runs for a whole game
	Server     = "server"     // a Dynamic Connect-3 program that connects to a server
	Builtin    = "builtin"    // this engine, inside the arena
	Random     = "random"
)

// What an overrun costs.
const (
	ForfeitMove = "move"
	ForfeitGame = "game"
	Record      = "record"
)

// Player is a player's settings. Match files store them.
type Player struct {
	Name    string   `json:"name"`
	Kind    string   `json:"proto"`
	Command []string `json:"cmd,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	Base    string   `json:"-"`                 // where Dir starts, if not in the arena's working folder
	Init    []string `json:"init,omitempty"`    // HTP commands
	Options []string `json:"options,omitempty"` // of a built-in engine
	Depth   int      `json:"depth,omitempty"`
	Nodes   int      `json:"nodes,omitempty"`
	Threads int      `json:"threads,omitempty"` // 0: an outside program may use every core
	Overrun string   `json:"overrun"`

	Time   time.Duration `json:"time_ns"`
	Margin time.Duration `json:"margin_ns,omitempty"` // beyond Time, before a move is an overrun
	Hang   time.Duration `json:"hang_ns"`             // the longest wait for anything
}

// NoLimit is the Time of a player that is never hurried.
const NoLimit = 24 * time.Hour

// ParsePlayer reads key=value words. A later word overrides an earlier one. Without st=
// the player has the usual time, unless that could cut its depth= or nodes= short.
func ParsePlayer(usual time.Duration, words []string) (Player, error) {
	var p Player
	var args []string
	for _, word := range words {
		key, value, found := strings.Cut(word, "=")
		if !found {
			return p, fmt.Errorf("%q is not key=value", word)
		}
		if key == "arg" {
			args = append(args, value)
		} else if err := p.set(key, value); err != nil {
			return p, fmt.Errorf("%s: %w", word, err)
		}
	}
	outside := p.Kind == Tournament || p.Kind == HTP || p.Kind == Server
	switch {
	case p.Kind == "":
		return p, errors.New("a player needs proto=tournament, htp, server, builtin or random")
	case outside && len(p.Command) == 0:
		return p, fmt.Errorf("proto=%s needs cmd=", p.Kind)
	case !outside && len(p.Command)+len(args) > 0, p.Kind != HTP && len(p.Init) > 0,
		p.Kind != Builtin && (len(p.Options) > 0 || p.Depth+p.Nodes > 0):
		return p, fmt.Errorf("proto=%s was given another kind's setting: cmd and arg are for programs, init for htp, and option, depth and nodes for builtin", p.Kind)
	case outside:
		p.Command = append(p.Command, args...)
		p.Name = cmp.Or(p.Name, filepath.Base(p.Command[0]))
	default:
		p.Name, p.Threads = cmp.Or(p.Name, p.Kind), cmp.Or(p.Threads, 1)
	}
	if p.Depth+p.Nodes > 0 {
		usual = NoLimit
	}
	p.Time = cmp.Or(p.Time, usual)
	p.Overrun = cmp.Or(p.Overrun, map[string]string{Tournament: ForfeitMove, Server: ForfeitGame}[p.Kind], Record)
	p.Hang = max(cmp.Or(p.Hang, 10*p.Time+10*time.Second), p.Time+p.Margin)
	return p, nil
}

func (p *Player) set(key, value string) (err error) {
	switch key {
	case "name":
		p.Name = value
	case "proto":
		p.Kind, err = oneOf(value, Tournament, HTP, Server, Builtin, Random)
	case "overrun":
		p.Overrun, err = oneOf(value, ForfeitMove, ForfeitGame, Record)
	case "cmd":
		// No shell sees it. A path with spaces is taken whole if it exists.
		if p.Command = strings.Fields(value); isFile(value) {
			p.Command = []string{value}
		}
	case "dir":
		p.Dir = value
	case "init":
		p.Init = append(p.Init, value)
	case "option":
		p.Options = append(p.Options, value)
	case "depth":
		p.Depth, err = count(value, search.MaxPly)
	case "nodes":
		p.Nodes, err = count(value, 1<<31-1)
	case "threads":
		p.Threads, err = count(value, search.MaxThreads)
	case "st":
		if p.Time, err = duration(value, "s"); err == nil && p.Time == 0 {
			err = errors.New("it must be more than zero")
		}
	case "timemargin":
		p.Margin, err = duration(value, "ms")
	case "hang":
		p.Hang, err = duration(value, "s")
	default:
		err = errors.New("unknown key; the keys are name, proto, cmd, arg, dir, init, option, depth, nodes, threads, st, timemargin, hang and overrun")
	}
	return err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func oneOf(value string, choices ...string) (string, error) {
	if !slices.Contains(choices, value) {
		return "", fmt.Errorf("it must be one of %s", strings.Join(choices, ", "))
	}
	return value, nil
}

func count(value string, most int) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("it must be a whole number from 1 to %d", most)
	}
	return n, nil
}

func duration(value, plainUnit string) (time.Duration, error) {
	d, err := time.ParseDuration(value)
	if err != nil {
		d, err = time.ParseDuration(value + plainUnit)
	}
	if err != nil || d < 0 || d > NoLimit {
		return 0, errors.New("it must be a time such as 3s or 500ms")
	}
	return d, nil
}

// Expand makes words ready for the program. It fills in {time}, {threads} and the given pairs of placeholder and value.
func (p Player) Expand(words []string, pairs ...string) []string {
	replacer := strings.NewReplacer(append(pairs,
		"{time}", strconv.FormatFloat(p.Time.Seconds(), 'f', -1, 64), "{threads}", strconv.Itoa(max(p.Threads, 1)))...)
	expanded := make([]string, len(words))
	for i, word := range words {
		expanded[i] = replacer.Replace(p.anchor(word))
	}
	return expanded
}

// ThinkingTime leaves a built-in engine room to stop within its limit. It is 0 if there is none.
func (p Player) ThinkingTime() time.Duration {
	if p.Time == NoLimit && p.Depth+p.Nodes > 0 {
		return 0
	}
	return p.Time - min(p.Time/10, 20*time.Millisecond)
}
