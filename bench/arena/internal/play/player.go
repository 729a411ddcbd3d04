// Package play plays single games for the arena. It holds the rules of both games, the
// referee, and the protocols, folders and processes of the players. Moves are text, in
// each game's own notation.
package play

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitply/search"
)

// These are the kinds of player.
const (
	Tournament = "tournament" // a Hex executable, started for every move
	HTP        = "htp"        // a Hex engine that runs for a whole game
	Server     = "server"     // a Dynamic Connect-3 program that connects to a server
	Builtin    = "builtin"    // this engine, inside the arena
	Random     = "random"
)

// These say what a late move costs.
const (
	ForfeitMove = "move"
	ForfeitGame = "game"
	Record      = "record"
)

// Player is a player's settings, as files store them.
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
	Margin time.Duration `json:"margin_ns,omitempty"` // beyond Time, before a move is late
	Hang   time.Duration `json:"hang_ns"`             // the longest wait for anything

	// Version is any text from a roster, to mark a change that the arena cannot see.
	Version string `json:"version,omitempty"`
}

// NoLimit is the Time of a player that is never hurried.
const NoLimit = 24 * time.Hour

// ErrNoCommand is the error for an outside program without cmd=.
var ErrNoCommand = errors.New("needs cmd=")

// Defaults are what every player has, unless its own words say otherwise.
type Defaults struct {
	// Time is for a move. Unlike st= among the Words, it does not limit a player with depth= or nodes=.
	Time time.Duration
	// Folder is where the players' relative paths start.
	Folder string
	Words  []string
}

// Player reads key=value words. A later word overrides an earlier one.
func (d Defaults) Player(words ...string) (p Player, err error) {
	p.Base = d.Folder
	var line string
	var args []string
	for _, word := range slices.Concat(d.Words, words) {
		switch key, value, found := strings.Cut(word, "="); {
		case !found:
			return p, fmt.Errorf("%q is not key=value", word)
		case key == "cmd":
			line = value
		case key == "arg":
			args = append(args, value)
		default:
			if bad := p.set(key, value); bad != nil && err == nil {
				err = fmt.Errorf("%s: %w", word, bad)
			}
		}
	}
	command := p.split(line)
	p.Command = append(command, args...)
	outside := p.Kind == Tournament || p.Kind == HTP || p.Kind == Server
	switch {
	case outside && len(command) == 0:
		return p, fmt.Errorf("proto=%s %w", p.Kind, ErrNoCommand)
	case err != nil:
		return p, err
	case p.Kind == "":
		return p, errors.New("a player needs proto=tournament, htp, server, builtin or random")
	case !outside && len(p.Command) > 0, p.Kind != HTP && len(p.Init) > 0, p.Kind != Builtin && len(p.Options)+p.Depth+p.Nodes > 0:
		return p, fmt.Errorf("proto=%s was given another kind's setting: cmd and arg are for programs, init for htp, and option, depth and nodes for builtin", p.Kind)
	case outside:
		p.Name = cmp.Or(p.Name, filepath.Base(command[0]))
	default:
		p.Name, p.Threads = cmp.Or(p.Name, p.Kind), cmp.Or(p.Threads, 1)
	}
	if p.Depth+p.Nodes > 0 {
		d.Time = NoLimit
	}
	p.Time = cmp.Or(p.Time, d.Time)
	p.Overrun = cmp.Or(p.Overrun, map[string]string{Tournament: ForfeitMove, Server: ForfeitGame}[p.Kind], Record)
	p.Hang = max(cmp.Or(p.Hang, 10*p.Time+10*time.Second), p.Limit())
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

// commandWord lets a quote open a word or follow its =. Elsewhere it is text, as in O'Neil.
var commandWord = regexp.MustCompile(`([^\s\p{Z}"']*=)?(?:"([^"]*)"|'([^']*)')|([^\s\p{Z}]+)`)

// split parts a command at spaces outside quotes, unless all of it names a file. A
// shell's rules would take the backslashes out of Windows paths.
func (p Player) split(line string) (words []string) {
	if isFile(p.locate(line)) {
		return []string{line}
	}
	for _, word := range commandWord.FindAllStringSubmatch(line, -1) {
		words = append(words, strings.Join(word[1:], ""))
	}
	return words
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Limit returns the time beyond which a move is late.
func (p Player) Limit() time.Duration { return p.Time + p.Margin }

// thinkingTime leaves a built-in engine room to stop within its limit. It is 0 if there is none.
func (p Player) thinkingTime() time.Duration {
	if p.Time == NoLimit && p.Depth+p.Nodes > 0 {
		return 0
	}
	return p.Time - min(p.Time/10, 20*time.Millisecond)
}

var wayOut = regexp.MustCompile(`(^|[ =:,])(\./)?\.\.[/\\]`)

// expand fills in {time}, {threads} and the given pairs of placeholder and value. It makes the
// paths that leave the player's folder absolute, as they would lead nowhere from its copy.
func (p Player) expand(words []string, pairs ...string) (expanded []string) {
	replacer := strings.NewReplacer(append(pairs,
		"{time}", strconv.FormatFloat(p.Time.Seconds(), 'f', -1, 64), "{threads}", strconv.Itoa(max(p.Threads, 1)))...)
	folder, _ := filepath.Abs(p.folder())
	for _, word := range words {
		word = wayOut.ReplaceAllString(word, "${1}"+strings.ReplaceAll(folder, "$", "$$")+"/../")
		expanded = append(expanded, replacer.Replace(word))
	}
	return expanded
}
