package cli

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"bitply/search"
)

// Between returns a parser of whole numbers in a range.
func Between[T int | int64 | uint64](least, most T) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || n < int64(least) || n > int64(most) {
			return 0, fmt.Errorf("it must be a whole number from %d to %d", least, most)
		}
		return T(n), nil
	}
}

// Seed reads any 64-bit number without a sign.
func Seed(text string) (uint64, error) {
	n, err := strconv.ParseUint(text, 0, 64)
	return n, errors.Unwrap(err)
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

// Search declares -threads and -hash.
func (f *Flags) Search(options *search.Options) {
	Var(f, &options.Threads, "threads", "", "search with `N` threads (default: one per core)", Between(0, search.MaxThreads))
	Var(f, &options.HashMB, "hash", strconv.Itoa(search.DefaultHashMB), "the memory for the search's tables, in `MB`", Between(1, search.MaxHashMB))
}

// Threads declares -threads for a long job, which takes every core by default.
func (f *Flags) Threads(threads *int, usage string) {
	Var(f, threads, "threads", strconv.Itoa(runtime.GOMAXPROCS(0)), usage, Between(1, 1024))
}

// Shard declares -shard K/N. The shard is counted from 0.
func (f *Flags) Shard(shard, shards *int, usage string) {
	f.Func("shard", usage, func(value string) (err error) {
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
