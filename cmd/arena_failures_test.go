//go:build unix

package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// inShell makes /bin/sh run a script, in which "$@" is the program.
func (p *process) inShell(script string) *process {
	p.Path, p.Args = "/bin/sh", append([]string{"sh", "-c", script, "sh"}, p.Args...)
	return p
}

func TestArenaBlamesNobodyForAMissingTMPDIR(t *testing.T) {
	f := matchFolder{t, t.TempDir()}
	match := func(temporary string) *process {
		p := f.run("arena -board 5 -rounds 1 -out m -engine proto=random -engine proto=tournament st=30", "cmd="+filepath.Join(binaries, "hex"))
		p.Env = append(p.Env, "TMPDIR="+temporary)
		return p
	}
	match("missing").ends(1, ": 0 games", `counts for nobody.*temporary folder in missing \(TMPDIR\).*to resume`)
	f.must(os.Mkdir(f.path("missing"), 0o755))
	match("missing").ends(0, `hex +\+2 =0 -0`, "has 0 games")
	if left, _ := os.ReadDir(f.path("missing")); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

// Each limit runs out at another step, until one is enough.
func TestArenaBlamesNobodyForALackOfDescriptors(t *testing.T) {
	if testing.Short() {
		t.Skip("an emulator needs descriptors of its own")
	}
	for name, player := range map[string][]string{
		"tournament": {"-board", "3", "-engine", "proto=tournament", "cmd=" + filepath.Join(binaries, "hex")},
		"htp":        {"-board", "3", "-engine", "proto=htp", "cmd=" + filepath.Join(binaries, "hex"), "arg=htp", "init=param_game allow_swap 0"},
		"server":     {"-game", "dc3", "-engine", "proto=server", "cmd=" + filepath.Join(binaries, "dc3"), "arg=connect", "arg=-pause=0", "arg={host}:{port}", "arg={game}", "arg={color}"},
	} {
		stopped := 0
		for limit := 11; ; limit++ {
			f := matchFolder{t, t.TempDir()}
			p := f.run("arena -rounds 1 -concurrency 1 -out m -each st=30 -engine proto=random", player...).inShell(fmt.Sprintf(`ulimit -n %d; exec "$@"`, limit))
			err := p.Run()
			for _, g := range readMatch(t, f.path("m")).Games() {
				if g.Fault != "" {
					t.Fatalf("%s with %d descriptors: %s", name, limit, g.Reason)
				}
			}
			if err == nil {
				break
			}
			if stopped++; !strings.Contains(p.stderr.String(), "too many open files") || limit > 64 {
				t.Fatalf("%s with %d descriptors: %s", name, limit, &p.stderr)
			}
		}
		if stopped == 0 {
			t.Errorf("%s never ran out", name)
		}
	}
}

func TestArenaSaysWhyAScriptCannotRun(t *testing.T) {
	for _, c := range []struct {
		text    string
		status  int
		message string
	}{
		{"#!/bin/sh\r\necho 1 1\r\n", 2, "first line of .* ends in CRLF"},
		{"#!/usr/bin/env sh\r\necho 1 1\r\n", 2, "first line of .* ends in CRLF"},
		{"#!/bin/sh -e\r\nexit 1\n", 0, "crash: .*first line ends in CRLF"},
		{"\ufeff#!/bin/sh\n", 1, "counts for nobody.*byte-order mark"},
		{"#!/no/such/shell\n", 1, `counts for nobody.*interpreter "/no/such/shell" is not found`},
		{"echo 1 1\n", 1, "counts for nobody.*script with a #! line"},
	} {
		f := matchFolder{t, t.TempDir()}
		f.must(os.Mkdir(f.path("player"), 0o755))
		f.must(os.WriteFile(f.path("player/run"), []byte(c.text), 0o755))
		f.run("arena -rounds 1 -engine proto=random -engine proto=tournament st=30 dir=player cmd=./run").ends(c.status, "", c.message)
	}
}

func TestArenaShowsGroupsAsTyped(t *testing.T) {
	for line, want := range map[string]string{
		"-sprt elo0=5 elo1=1":      `"elo0=5 elo1=1" for flag -sprt: elo0 must be less`,
		"--sprt elo0=0 elo=1":      `"elo=1" is not elo0`,
		"-openings plies=1 rows=2": "-openings rows=2: the keys are",
		"-out -each a=1 b=2":       `unknown command "a=1 b=2"`,
		"-out -engine a=1 b=2":     `unknown command "a=1 b=2"`,
	} {
		p := run(t, "", quickMatch+line).ends(2, "^$", regexp.QuoteMeta(want))
		if message := p.stderr.String(); strings.Contains(message, "\x00") || strings.Contains(message, `\x00`) {
			t.Errorf("%s: %q", line, message)
		}
	}
	run(t, "", quickMatch, `name="a" \b c`, "", `-each=st=1`, "-sprt", "elo0=0 elo1=5").ends(0, `"a" \\b c .*SPRT of Elo 5 against 0`, "")
}

func TestArenaPassesNoEscapeCodesOn(t *testing.T) {
	const codes = "\x1b]0;title\a\u009b2J"
	f := newMatchFolder(t)
	f.write("other", strings.ReplaceAll(f.read("m.jsonl"), "random-2", "\u009b2J"))
	noisy := script(t, `printf '\033[31mno licence\033[0m \033]0;title\007' >&2; exit 1`)
	for _, p := range []*process{
		f.run(quickMatch+"-engine proto=htp cmd=missing", "name="+codes).ends(2, "^$", "title.*not found"),
		f.run(quickMatch+"-engine proto=htp cmd=sh", "dir="+codes).ends(2, "^$", "not a folder"),
		f.run(quickMatch+"-engine proto=builtin", "option="+codes).ends(2, "^$", "option="),
		f.run(quickMatch, codes+"=1").ends(2, "^$", "unknown key"),
		f.run(quickMatch+"-out other").ends(2, "^$", "another match"),
		f.run("arena merge m.jsonl other").ends(2, "^$", "another match"),
		f.run("arena -rounds 1 -engine proto=random -engine proto=htp", "name="+codes, "cmd="+noisy).ends(0, "title", "last output: no licence "),
	} {
		if text := p.stdout.String() + p.stderr.String(); strings.ContainsAny(text, "\x1b\a\u009b") {
			t.Errorf("%q printed %q", p.Args, text)
		}
	}
}
