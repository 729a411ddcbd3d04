package arena

import (
	"cmp"
	"fmt"
	"strings"

	"bitply/bench/stats"
)

// maxDifferences is how many settings a message names.
const maxDifferences = 4

// differences holds a clause for each setting that differs, with what sets it.
type differences []string

// sameAs names the settings that differ from those of a file.
func (s Settings) sameAs(file Settings) error {
	var d differences
	d.settings(file, s)
	return d.err("it is from another match")
}

func (d *differences) settings(file, s Settings) {
	d.value("Game", file.Game, s.Game, "-game")
	d.value("Board", file.Board, s.Board, "-board")
	d.value("the number of players", len(file.Players), len(s.Players), "-engine")
	if len(file.Players) == len(s.Players) {
		for i, here := range s.Players {
			d.player(fmt.Sprintf("player %d's ", i+1), file.Players[i], here)
		}
	}
	d.value("Seed", file.Seed, s.Seed, "-srand")
	d.value("OpeningPlies", file.OpeningPlies, s.OpeningPlies, "-openings plies=")
	d.list("opening", joined(file.Openings), joined(s.Openings), "-openings file=")
	d.value("SPRT", sprtText(file.SPRT), sprtText(s.SPRT), "-sprt")
	d.value("the swap rule", cmp.Or(file.Swap, "off"), cmp.Or(s.Swap, "off"), "-swap")
	d.value("AllowCentre", file.AllowCentre, s.AllowCentre, "-allow-centre")
}

func (d differences) err(claim string) error {
	switch {
	case len(d) == 0:
		return nil
	case len(d) > maxDifferences:
		d = append(d[:maxDifferences], fmt.Sprintf("and %d more", len(d)-maxDifferences))
	}
	return fmt.Errorf("%s: %s", claim, strings.Join(d, "; "))
}

func (d *differences) player(whose string, there, here Player) {
	d.value(whose+"name", quoted(there.Name), quoted(here.Name), "name=")
	d.value(whose+"protocol", there.Kind, here.Kind, "proto=")
	d.list(whose+"command word", there.Command, here.Command, "cmd=, arg=")
	d.value(whose+"folder", quoted(there.Dir), quoted(here.Dir), "dir=")
	d.list(whose+"set-up command", there.Init, here.Init, "init=")
	d.list(whose+"option", there.Options, here.Options, "option=")
	d.value(whose+"depth", there.Depth, here.Depth, "depth=")
	d.value(whose+"node limit", there.Nodes, here.Nodes, "nodes=")
	d.value(whose+"thread count", there.Threads, here.Threads, "threads=")
	d.value(whose+"time", there.Time, here.Time, "st=")
	d.value(whose+"time margin", there.Margin, here.Margin, "timemargin=")
	d.value(whose+"overrun rule", there.Overrun, here.Overrun, "overrun=")
	d.value(whose+"longest wait", there.Hang, here.Hang, "hang=")
}

func (d *differences) value(name string, there, here any, setBy string) {
	if there != here {
		*d = append(*d, fmt.Sprintf("%s is %.600s there, and %.600s here (%s)", name, fmt.Sprint(there), fmt.Sprint(here), setBy))
	}
}

// list names the first item that differs.
func (d *differences) list(name string, there, here []string, setBy string) {
	item := func(list []string, i int) string {
		if i >= len(list) {
			return "missing"
		}
		return quoted(list[i])
	}
	for i := range max(len(there), len(here)) {
		if item(there, i) != item(here, i) {
			d.value(fmt.Sprintf("%s %d", name, i+1), item(there, i), item(here, i), setBy)
			return
		}
	}
}

// quoted gives text as a match file keeps it, with U+FFFD for each byte that is not UTF-8.
func quoted(text string) string { return fmt.Sprintf("%q", string([]rune(text))) }

func joined(openings [][]string) (lines []string) {
	for _, moves := range openings {
		lines = append(lines, strings.Join(moves, " "))
	}
	return lines
}

func sprtText(t *stats.SPRT) string {
	if t == nil {
		return "off"
	}
	return fmt.Sprintf("elo0=%g elo1=%g alpha=%g beta=%g", t.Elo0, t.Elo1, t.Alpha, t.Beta)
}
