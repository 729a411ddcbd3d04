//go:build unix

package cmd

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"bitply/bench/arena"
)

const hostileName = "</script><script>window.injected=1</script><img src=x><b> & a name that goes on and on #1"

// matchFile returns a match of Hex or Dynamic Connect-3 with some games, whose lines start at "moves".
func matchFile(settings string, players []string, games ...string) string {
	text := `{"format":"bitply-match","version":2,"settings":{` + settings + `,"players":[` + strings.Join(players, ",") + "]}}\n"
	for index, game := range games {
		text += fmt.Sprintf(`{"index":%d,"players":["%c","%c"],%s}`+"\n", index, "ab"[index%2], "ba"[index%2], game)
	}
	return text
}

func playerJSON(name, proto string) string {
	return fmt.Sprintf(`{"name":%q,"proto":%q,"cmd":["./%[1]s"],"overrun":"move","time_ns":1000000000,"margin_ns":500000000}`, name, proto)
}

// reportPages writes the pages that the browsers open.
func reportPages(t *testing.T) matchFolder {
	f := matchFolder{t, t.TempDir()}
	players := []string{playerJSON("a", "tournament"), playerJSON("b", "htp")}
	f.write("hex.jsonl", matchFile(`"game":"hex","board":"3x3","swap":"sides"`, players,
		`"moves":["c1","a1","c2","a2","c3"],"seconds":[0.000012,0.5,1.2,0.25,0.002],"winner":0,"reason":"black joins its edges"`,
		`"moves":["b1","swap-sides","a1","b2","c3","b3"],"seconds":[1,1,1,1,1,1],"winner":1,"reason":"black joins its edges"`,
		`"moves":["pass","a1"],"seconds":[1.5,0.1,0.1],"overruns":[1,0],"winner":1,"reason":"a: it ended; its last output: Traceback:\n  line 3\nError","fault":"crash"`))
	f.write("dc3.jsonl", matchFile(`"game":"dc3","board":"5x4","sprt":{"elo0":0,"elo1":50,"alpha":0.05,"beta":0.05}`, players,
		`"moves":["13E","51W","52W","41E","42W","51W","11E","41E","32W"],"winner":0,"reason":"white wins with three in a line"`))
	f.agent("crashes", "exit 1")
	f.agent("agent", "tagline='"+hostileName+"'\n"+firstFree)
	f.run("arena -board 5 -rounds 6 -out four.jsonl -each st=30 -engine proto=random -engine proto=tournament cmd=./crashes -engine proto=random -engine proto=tournament cmd=./agent", "name="+hostileName).ends(0, "", "")
	f.run("arena -board 19 -swap pieces -rounds 3 -out wide.jsonl -engine proto=random -engine proto=random").ends(0, "", "")
	f.run("arena -board 5 -rounds 1 -out broken.jsonl -each proto=tournament cmd=./crashes st=30 -engine name=a -engine name=b").ends(0, "", "")
	f.agent("wordy", "tagline='"+strings.Repeat("A tagline that goes on. ", 8)+"'\n"+firstFree)
	f.write("class.csv", "name,cmd\nMaria de los Dolores Fernandez-Villaverde y Garcia del Rivero,./wordy\nBo,./agent\nCy,./crashes\n")
	f.run("arena tournament -roster class.csv -board 3,4,5 -rounds 1 -each st=30 -out class.jsonl").ends(0, "", "")
	for _, name := range []string{"hex", "dc3", "four", "wide", "broken", "class"} {
		f.run("arena report "+name+".jsonl").ends(0, "Wrote", "")
	}
	return f
}

const (
	stones = `$$("#board .stone").length`
	status = `$("#status").textContent`
	ending = `$("#ending").textContent`
	listed = `$$("#list a").map((a) => a.dataset.game)`
	fits   = `document.documentElement.scrollWidth <= innerWidth`
)

func TestArenaPageInABrowser(t *testing.T) {
	requireBrowser(t)
	f := reportPages(t)
	eachBrowser(t, func(p *browserTab) {
		replaysAndRemembers(p, f.path("hex.html"))
		marksAndFiltersFaults(p, f.path("hex.html"))
		explainsScores(p, f.path("four.html"))

		p.Open(f.path("broken.html"), "#player=b&result=lost")
		p.Want(`[$$("#list b").map((points) => points.textContent), `+ending+`, rules.sgf(shown.game, shown.moves).includes("RE[Void]")]`,
			"0,0,0,0,a loses by a crash, and b is broken too, so neither wins.,true")

		p.Open(f.path("dc3.html"), "#game=1")
		p.Want(`[`+ending+`, $(".left").dataset.on, $(".last").dataset.on, $$("#board .chain").length]`, "a has three in a line, and wins.,32,22,1")
		p.Want(`$("#notation").textContent.includes("N is up")`, true)
		p.Want(`$("#verdict").textContent.includes("H1, that it is +50 Elo. It has not decided")`, true)
		p.Readable("dc3")

		for _, g := range readMatch(p.T, f.path("wide.jsonl")).Games() {
			p.Open(f.path("wide.html"), fmt.Sprint("#game=", g.Index+1))
			p.Want(`[`+stones+`, $$("#board .cell").length, $$("#board .chain").length, `+ending+`.split(" ")[0], `+fits+`]`,
				fmt.Sprintf("%d,361,1,%s,true", len(g.Moves)-strings.Count(g.Moves[1], "swap"), g.Players[g.Winner]))
		}
		p.Want(`$("#controls").getBoundingClientRect().bottom <= innerHeight && $(".stone").getBoundingClientRect().width >= 12`, true)
		p.Screenshot("19x19")
		p.Want(currentMoveInView, true)
		p.Click("#moves button")
		p.Want(boardInView, true)

		p.Open(f.path("class.html"), "")
		p.Readable("standings")
		p.Want(`$$(".name mark").map((e) => e.textContent)`, "crashes: 12")
		if p.Width == wide {
			p.Want(`((box) => box.scrollWidth <= box.clientWidth)($(".scores .scroll"))`, true)
		}
	})
}

func replaysAndRemembers(p *browserTab, page string) {
	p.Open(page, "")
	p.Want(`[`+stones+`, `+ending+`, $(".chain").points.length]`, "5,a joins top and bottom, and wins.,3")
	buttons := `$$("#controls button").map((b) => [b.offsetLeft, b.offsetTop, Math.min(b.offsetWidth, b.offsetHeight) >= 44])`
	before := p.Eval(buttons)
	p.Click("#first")
	p.Want(`[`+stones+`, `+ending+`, $(".chain")]`, "0,,")
	p.Click("#forward")
	p.Want(status, "Move 1 of 5: a plays 1 1 (c1 on this board), in 12 µs")
	p.Press(keyRight + keyRight + keyLeft)
	p.Want(`[`+status+`, location.hash]`, "Move 2 of 5: b plays a1, in 500 ms,#game=1&move=2")
	if p.Want(buttons, before); strings.Contains(before, "false") {
		p.Errorf("a button is small: %s", before)
	}

	p.Click(`#list [data-game="2"]`)
	p.Want(`[$("#heading").textContent, `+ending+`]`, "b (black, then white) against a (white, then black), game 2, round 1,a joins top and bottom, and wins.")
	p.Want(`rules.sgf(shown.game, shown.moves).includes("PW[b]PB[a]RE[B+]GC[black joins its edges]\n;B[b1];W[swap-sides];W[a1];B[b2]")`, true)
	p.Back()
	p.Want(`[$("#list [aria-current]").dataset.game, `+stones+`]`, "1,2")
	p.Click("#leaning")
	p.Open(page, p.Eval("location.hash"))
	p.Want(`[`+status+`, $("#moves").firstChild.textContent]`, "Move 2 of 5: b plays a1 (3 1 on this board), in 500 ms,1 1")
	p.Open(page, "#game=99&move=x")
	p.Want(`[$("#notice span").textContent, $("#replay").hidden]`, "The link cannot be followed: game 99 is not in the list.,true")
	for link, problem := range map[string]string{"#game=1&move=9": "the game has no move 9", "#player=zed": "there is no player zed"} {
		p.Open(page, link)
		p.Want(`$("#notice span").textContent`, "The link cannot be followed: "+problem+".")
	}

	p.Open(page, "")
	p.Eval(`location.hash = "#game=2&move=3"`)
	p.Want(`[`+stones+`, `+boardInView+`]`, "2,true")
	p.Click("#copy")
	p.Want(`$("#notice").textContent.includes("hex.html#game=2&move=3")`, true)
	p.Eval(`$("#list a").focus()`)
	p.Press(keyEnter + keyLeft)
	p.Want(`[document.activeElement.dataset.game, location.hash]`, "1,#game=1&move=4")
	p.Eval(`$("[name=player]").focus()`)
	p.Press(keyRight)
	p.Want(`[$("[name=player]").value, location.hash]`, ",#game=1&move=5")
}

func marksAndFiltersFaults(p *browserTab, page string) {
	p.Open(page, "")
	p.Want(`$$("#list mark").filter((m) => m.textContent).map((m) => m.previousSibling.textContent + ": " + m.textContent)`, "a: crash, 1 late move")
	// The move of 1.2 s is within the margin.
	p.Want(`$$("#players rect.late").map((bar) => bar.textContent)`, "1 late move")
	p.Want(`$("#players code").textContent`, "proto=tournament st=1s timemargin=500ms overrun=move")
	p.Choose("[name=fault]", "late")
	p.Want(`[`+listed+`, `+ending+`, $("#output").innerText.split("\n").length]`, "3,a loses by a crash, so b wins.,4")
	p.Readable("crash")
	p.Click("#moves .late")
	p.Want(status, "Move 1 of 2: a forfeits the move, late, after 1.5 s")
	p.Choose("[name=player]", "b")
	p.Want(listed, "")
	p.Choose("[name=fault]", "")
	p.Choose("[name=result]", "lost")
	p.Want(listed, "1,2")
	p.Back()
	p.Want(`[`+listed+`, $("[name=result]").value]`, "1,2,3,")
}

func explainsScores(p *browserTab, page string) {
	p.Open(page, "")
	p.Screenshot("top")
	p.Want(`[...$(".scores table").rows[4].cells].slice(0, 6).map((cell) => cell.textContent)`, "crashes,0.0%,0.0 to 17.6,+0 =0 -36,18,+0 =0 -0")
	p.Want(`$$("#players details").map((card) => card.querySelectorAll(".interval").length)`, "1,1,1,1")
	p.Want(`/(is first with .* the likelihood is|are level)/.test($("#verdict").textContent) && $(".scores dl").textContent.includes("capped at 1200")`, true)
	p.Want(`[$$("img").length, window.injected, $(".tagline").textContent]`, "0,,"+hostileName)
	p.Want(fits+` && $$(".scores:first-of-type td:nth-child(2), #list b").every((e) => e.getBoundingClientRect().right <= innerWidth)`, true)
	p.Want(`[$$("#cross .won").length === $$("#cross .lost").length, $("#cross tbody").lastChild.textContent]`, "true,4. crashes000")
	p.Click(`#cross a[href*=script]`)
	p.Want(`[`+listed+`.length, $$("#list a").every((a) => a.textContent.includes("<img src=x>")), Math.abs($("#games").getBoundingClientRect().top) < 2]`, "12,true,true")
	p.Screenshot("list")
	p.Click(`[data-to=players]`)
	p.Screenshot("players")
}

// The log gives the time that the page takes to open.
func TestClassOfAHundredInABrowser(t *testing.T) {
	requireBrowser(t)
	f := matchFolder{t, t.TempDir()}
	var boards []arena.Settings
	var players []arena.Player
	for _, size := range []string{"7", "9", "11"} {
		board, err := arena.NewSettings("hex", size)
		f.must(err)
		boards = append(boards, board)
	}
	for i := range 100 {
		player, err := arena.ParsePlayer("proto=random", fmt.Sprintf("name=Student %d", i))
		f.must(err)
		players = append(players, player)
	}
	class, err := arena.NewTournament(boards, players, 1, "")
	f.must(err)
	var wanted arena.Game
	f.must(class.Run(t.Context(), arena.Plan{Finished: func(g arena.Game) error {
		if g.Players == [2]string{"Student 87", "Student 9"} {
			wanted = g // the last is on 11x11
		}
		return nil
	}}))
	page, err := os.Create(f.path("class.html"))
	f.must(err)
	defer page.Close()
	f.must(class.WritePage(page))
	f.write("blank.html", "")

	eachBrowser(t, func(p *browserTab) {
		p.Open(f.path("blank.html"), "") // the browser's own start is not the page's
		began := time.Now()
		p.Open(page.Name(), "")
		p.Eval(`new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))`)
		p.Logf("opened and drawn in %v", time.Since(began).Round(time.Millisecond))
		p.Screenshot("top")
		p.Click(`[data-to=cross]`)
		p.Want(`[$("#count").textContent, $$("#cross a").length, `+fits+`]`, "1 to 30 of 29,700 games,9900,true")
		p.Screenshot("cross")
		p.Click(`#cross a[href="#player=Student+9&against=Student+87"]`)
		p.Want(listed+".length", 6)
		p.Choose("[name=board]", "11x11")
		p.Click(`#list [data-game$="Student 9"]`)
		p.Screenshot("game")
		p.Open(page.Name(), p.Eval("location.hash"))
		p.Want(`$$("#moves button").map((move) => move.textContent)`, strings.Join(wanted.Moves, ","))
	})
}
