package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/hex/record"
)

// sourceFlags declares -game, and returns a reader of the whole game in the FILE or LINK operand.
func sourceFlags(flags *cli.Flags) func(operands []string) (record.Source, error) {
	var game int
	cli.Var(flags, &game, "game", "", "take game `N` of a file that holds several", cli.Between(1, 1<<30))
	parse := func(text string) (record.Source, error) {
		if game > 0 {
			return record.ReadGame(text, game)
		}
		d, err := record.Read(text)
		if errors.Is(err, record.ErrCollection) {
			err = fmt.Errorf("%w; choose one with -game N", err)
		}
		return d, err
	}
	return func(operands []string) (d record.Source, err error) {
		if isRecord(operands[0]) {
			d, err = parse(operands[0])
			return d, cli.BadInput(err)
		}
		text, err := readRecord(operands[0])
		if err != nil {
			return d, err
		}
		d, err = parse(text)
		return d, cli.InFile(operands[0], err)
	}
}

// A file has room for the arena's million games. A stream's size is not known until it has taken the memory.
const maxFileBytes, maxStreamBytes = 1 << 30, 16 << 20

// memoryPerByte covers a file's bytes, its text and the game that is taken from it.
const memoryPerByte = 8

// roomFor leaves out small files, which fit wherever an engine does.
func roomFor(path string, size int64) error {
	if size <= cli.MaxTextBytes || size > maxFileBytes {
		return nil
	}
	if err := memory.Require(memoryPerByte * size); err != nil {
		return fmt.Errorf("cannot read %s: %w", path, err)
	}
	return nil
}

// readRecord is cli.ReadText for a file that may be a large collection, and may name its encoding.
func readRecord(path string) (string, error) {
	info, err := os.Stat(path)
	if path == "-" {
		info, err = os.Stdin.Stat()
	}
	limit := maxStreamBytes
	if err == nil && info.Mode().IsRegular() {
		if err := roomFor(path, info.Size()); err != nil {
			return "", err
		}
		limit = maxFileBytes
	}
	raw, err := cli.ReadBytes(path, limit)
	if err == nil && limit == maxStreamBytes {
		err = roomFor(path, int64(len(raw)))
	}
	if err != nil {
		return "", err
	}
	text, err := cli.DecodeAs(raw, record.Charset)
	return text, cli.InFile(path, err)
}

// documentFlags is sourceFlags with -move, for a command that is about one position.
func documentFlags(flags *cli.Flags) func(operands []string) (record.Source, error) {
	var moves int
	cli.Var(flags, &moves, "move", "", "take the position after `N` moves (default: the last)", cli.Between(0, 1<<20))
	read := sourceFlags(flags)
	return func(operands []string) (record.Source, error) {
		d, err := read(operands)
		if err != nil {
			return d, err
		}
		if flags.IsSet("move") {
			d.Shown, d.Aside = moves, nil
		}
		return d, cli.BadInput(d.Show())
	}
}

// isRecord tells a link or a list of moves from a file's name. One word, such as g1, is a name.
func isRecord(operand string) bool {
	if _, err := os.Stat(operand); err == nil {
		return false
	}
	_, err := record.Read(operand)
	return record.IsLink(operand) || err == record.ErrAddress || err == nil && strings.ContainsFunc(operand, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}
