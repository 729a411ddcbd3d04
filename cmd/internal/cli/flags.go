package cli

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"time"

	"bitply/search"
)

// Parsed declares a flag that parse reads into value. The default is text too.
func Parsed[T any](flags *flag.FlagSet, value *T, name, byDefault, usage string, parse func(string) (T, error)) {
	set := func(text string) (err error) {
		*value, err = parse(text)
		return err
	}
	if byDefault != "" {
		if err := set(byDefault); err != nil {
			panic(err)
		}
		usage += " (default " + byDefault + ")"
	}
	flags.Func(name, usage, set)
}

// Between returns a parser of whole numbers in a range.
func Between(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("it must be a whole number from %d to %d", least, most)
		}
		return n, nil
	}
}

// Duration reads a time that may be zero: "1.5s", "200ms", or plain seconds.
func Duration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d < 0 {
		return 0, errors.New("it must be a time such as 2s or 500ms")
	}
	return d, nil
}

// PositiveDuration is Duration without zero.
func PositiveDuration(text string) (time.Duration, error) {
	d, err := Duration(text)
	if err == nil && d == 0 {
		err = errors.New("it must be more than zero")
	}
	return d, err
}

// SearchFlags declares -threads and -hash.
func SearchFlags(flags *flag.FlagSet, options *search.Options) {
	Parsed(flags, &options.Threads, "threads", "", "search with `N` threads (default: one per core)", Between(0, search.MaxThreads))
	Parsed(flags, &options.HashMB, "hash", strconv.Itoa(search.DefaultHashMB), "the transposition table's size in `MB`", Between(1, search.MaxHashMB))
}

// IsSet reports whether the user gave the flag.
func IsSet(flags *flag.FlagSet, name string) (set bool) {
	flags.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

// ShardFlag declares -shard K/N. The shard is counted from 0.
func ShardFlag(flags *flag.FlagSet, shard, shards *int, usage string) {
	flags.Func("shard", usage, func(value string) (err error) {
		part, parts, _ := strings.Cut(value, "/")
		if *shards, err = Between(1, 1_000_000)(parts); err == nil {
			*shard, err = Between(1, *shards)(part)
		}
		if *shard--; err != nil {
			return errors.New("it must be K/N, with K from 1 to N")
		}
		return nil
	})
}
