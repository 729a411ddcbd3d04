package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"bitply/cmd/internal/cli"
	"bitply/cmd/internal/memory"
	"bitply/hex/record"
	"bitply/hex/rules"
)

// gameFlags declares -game, and returns a reader of the whole game in a FILE or LINK operand.
func gameFlags(flags *cli.Flags) func(operand string) (record.Source, error) {
	game := cli.Flag(flags, "game", "", "take game `N` of a file that holds several", cli.Between(1, 1<<30))
	parse := func(text string) (record.Source, error) {
		source, err := record.ReadGame(text, *game)
		if errors.Is(err, record.ErrCollection) {
			err = fmt.Errorf("%w; choose one with -game N", err)
		}
		return source, err
	}
	return func(operand string) (source record.Source, err error) {
		if _, err := os.Stat(operand); err != nil && isSize(operand) {
			size, err := rules.ParseSize(operand)
			return record.Source{Game: record.NewGame(rules.NewPosition(size))}, cli.BadInput(err)
		} else if err != nil && record.IsInline(operand) {
			source, err = parse(operand)
			return source, cli.BadInput(err)
		}
		text, err := readRecord(operand)
		if err != nil {
			return source, err
		}
		source, err = parse(text)
		return source, cli.InFile(operand, err)
	}
}

// isSize tells a board's size, such as 13x13, from a file's name.
func isSize(operand string) bool {
	return len(operand) >= len("1x1") && strings.Trim(strings.ToLower(operand), "0123456789") == "x"
}

// positionFlags is gameFlags with -move, for a command that is about one position. Its reader
// plays any more moves from there.
func positionFlags(flags *cli.Flags) func(operand string, more ...string) (record.Source, error) {
	moves := cli.Flag(flags, "move", "", "take the position after `N` moves (default: the last)", cli.Between(0, 1<<20))
	read := gameFlags(flags)
	return func(operand string, more ...string) (record.Source, error) {
		source, err := read(operand)
		if err != nil {
			return source, err
		} else if flags.IsSet("move") {
			err = source.Rewind(*moves)
		} else {
			err = source.Show()
		}
		if err == nil {
			err = source.Continue(strings.Join(more, " "))
		}
		return source, cli.BadInput(err)
	}
}

// A file has room for the arena's million games. A stream's size is not known until it has taken the memory.
const maxFileBytes, maxStreamBytes = 1 << 30, 16 << 20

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

// roomFor leaves out small files, which fit wherever an engine does.
func roomFor(path string, size int64) error {
	const copies = 8 // for a file's bytes, its text and the game that is taken from it
	if size > cli.MaxTextBytes && size <= maxFileBytes {
		if err := memory.Require(copies * size); err != nil {
			return fmt.Errorf("cannot read %s: %w", path, err)
		}
	}
	return nil
}
