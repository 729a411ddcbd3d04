package arena

import (
	"cmp"
	"fmt"
	"strings"
)

// maxDifferences is how many settings a message names.
const maxDifferences = 4

// differences holds a clause for each setting that differs, with what sets it.
type differences []string

// sameAs names the settings that differ from those of a file.
func (e *Event) sameAs(file *Event) error {
	var d differences
	d.value("the list of boards", strings.Join(file.boardNames(), ","), strings.Join(e.boardNames(), ","), "-board")
	for i := range min(len(file.boards), len(e.boards)) {
		if i == 0 || len(d) == 0 { // the other boards would say the same again
			d.settings(file.boards[i].Settings, e.boards[i].Settings)
		}
	}
	return d.err("it is from another " + e.kind)
}

func (d *differences) settings(there, here Settings) {
	d.value("Game", there.Game, here.Game, "-game")
	if d.value("the number of players", len(there.Players), len(here.Players), "-engine") {
		for i := range here.Players {
			d.player(fmt.Sprintf("player %d's ", i+1), there.Players[i], here.Players[i])
		}
	}
	d.value("Seed", there.Seed, here.Seed, "-srand")
	d.value("OpeningPlies", there.OpeningPlies, here.OpeningPlies, "-openings plies=")
	list(d, "opening", there.Openings, here.Openings, "-openings file=")
	d.value("SPRT", there.SPRT, here.SPRT, "-sprt")
	d.value("the swap rule", cmp.Or(there.Swap, "off"), cmp.Or(here.Swap, "off"), "-swap")
	d.value("AllowCentre", there.AllowCentre, here.AllowCentre, "-allow-centre")
}

func (d *differences) player(whose string, there, here Player) {
	d.value(whose+"name", quoted(there.Name), quoted(here.Name), "name=")
	d.value(whose+"protocol", there.Kind, here.Kind, "proto=")
	list(d, whose+"command word", there.Command, here.Command, "cmd=, arg=")
	d.value(whose+"folder", quoted(there.Dir), quoted(here.Dir), "dir=")
	list(d, whose+"set-up command", there.Init, here.Init, "init=")
	list(d, whose+"option", there.Options, here.Options, "option=")
	d.value(whose+"depth", there.Depth, here.Depth, "depth=")
	d.value(whose+"node limit", there.Nodes, here.Nodes, "nodes=")
	d.value(whose+"thread count", there.Threads, here.Threads, "threads=")
	d.value(whose+"time", there.Time, here.Time, "st=")
	d.value(whose+"time margin", there.Margin, here.Margin, "timemargin=")
	d.value(whose+"overrun rule", there.Overrun, here.Overrun, "overrun=")
	d.value(whose+"longest wait", there.Hang, here.Hang, "hang=")
	d.value(whose+"version", quoted(there.Version), quoted(here.Version), "a roster")
}

// value compares two values by their text.
func (d *differences) value(name string, there, here any, setBy string) (same bool) {
	a, b := fmt.Sprint(there), fmt.Sprint(here)
	if a != b {
		*d = append(*d, fmt.Sprintf("%s is %.600s there, and %.600s here (%s)", name, a, b, setBy))
	}
	return a == b
}

// list names the first item that differs.
func list[T any](d *differences, name string, there, here []T, setBy string) {
	item := func(items []T, i int) string {
		if i >= len(items) {
			return "missing"
		}
		return quoted(items[i])
	}
	for i := range max(len(there), len(here)) {
		if !d.value(fmt.Sprintf("%s %d", name, i+1), item(there, i), item(here, i), setBy) {
			return
		}
	}
}

// quoted gives text as a file keeps it, with U+FFFD for each byte that is not UTF-8.
func quoted(text any) string { return fmt.Sprintf("%q", string([]rune(fmt.Sprint(text)))) }

func (d differences) err(claim string) error {
	switch {
	case len(d) == 0:
		return nil
	case len(d) > maxDifferences:
		d = append(d[:maxDifferences], fmt.Sprintf("and %d more", len(d)-maxDifferences))
	}
	return fmt.Errorf("%s: %s", claim, strings.Join(d, "; "))
}
