package review

import (
	"context"
	"errors"
	"fmt"

	"bitply/hex/engine"
	"bitply/hex/record"
)

// MaxGames is the most games in a Batch, with those that are skipped.
const MaxGames = 10_000

// Batch is many games, and their reviews.
type Batch struct {
	Entries []Entry
	Skipped []error   // why each other game cannot be reviewed
	reviews []*Review // of the first entries
}

// Entry is a game, and where it came from. Its SwapRule stands for [Options.Swap].
type Entry struct {
	Name string
	record.Source
}

// Add takes a game, or skips it if it has no moves. Like Skip, it fails only if there are too many.
func (b *Batch) Add(name string, s record.Source) error {
	if s.Len() == 0 {
		return b.Skip(fmt.Errorf("%s: there are no moves to review; for a position, use hex analyze", plain(name)))
	}
	b.Entries = append(b.Entries, Entry{name, s})
	return b.checkLength()
}

// Skip notes why a game cannot be read.
func (b *Batch) Skip(problem error) error {
	b.Skipped = append(b.Skipped, problem)
	return b.checkLength()
}

func (b *Batch) checkLength() error {
	if len(b.Entries)+len(b.Skipped) > MaxGames {
		return fmt.Errorf("there are more than %d games; review them in parts", MaxGames)
	}
	return nil
}

// AddAll is Add for every game of a text. Those of a collection are numbered.
func (b *Batch) AddAll(name, text string) error {
	_, problem := record.Read(text)
	number, label := 0, name
	for s, err := range record.ReadAll(text) {
		if number++; errors.Is(problem, record.ErrCollection) {
			label = fmt.Sprintf("%s, game %d", name, number)
		}
		if err == nil {
			err = b.Add(label, s)
		} else {
			err = b.Skip(fmt.Errorf("%s: %w", plain(label), err))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Review reviews each game afresh, with the options' limits for each. Done hears of each
// finished one, numbered from 1. If ctx ends, the game at hand is left out with the rest.
func (b *Batch) Review(ctx context.Context, e *engine.Engine, options Options, done func(number int, r *Review)) {
	for i, entry := range b.Entries {
		one := Options{Time: options.Time, Playouts: options.Playouts, Swap: entry.SwapRule}
		one.Progress = func(done float64) { options.progress((float64(i) + done) / float64(len(b.Entries))) }
		e.Forget()
		r := Game(ctx, e, entry.Game, one)
		if r.stopped {
			return
		}
		b.reviews = append(b.reviews, r)
		done(i+1, r)
	}
}

// Stopped says how far the work got if it was cut short, and is otherwise nil.
func (b *Batch) Stopped() error {
	if len(b.reviews) < len(b.Entries) {
		return fmt.Errorf("stopped after %d of %d games", len(b.reviews), len(b.Entries))
	}
	return nil
}

// Unread says how many games were skipped, or is nil.
func (b *Batch) Unread() error {
	if len(b.Skipped) > 0 {
		return fmt.Errorf("skipped %d of %d games", len(b.Skipped), len(b.Skipped)+len(b.Entries))
	}
	return nil
}
