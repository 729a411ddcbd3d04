package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bitply/hex/puzzle"
	"bitply/hex/record"
)

const (
	statusLine = `$("#status").textContent`
	moveList   = `$$("#moves .move").map((e) => e.lastChild.textContent).join(" ")`
	noticeText = `$("#notice span")?.textContent`
)

var usedPorts = map[string]bool{}

// NewBoard starts a board on a port that no page has had, since a browser keeps a page's storage by its port.
func (p *browserTab) NewBoard(line string, more ...string) liveBoard {
	for {
		b := startBoard(p.T, line, more...)
		if !usedPorts[b.port()] {
			usedPorts[b.port()] = true
			return b
		}
	}
}

func (p *browserTab) Play(cells ...string) {
	p.Helper()
	for _, cell := range cells {
		p.Click(`[data-cell="` + cell + `"]`)
	}
}

func (p *browserTab) Go(screen string) {
	p.Helper()
	p.Click(`#screens [href="#` + screen + `"]`)
	p.Want(`$("#screens [aria-current]").hash`, "#"+screen)
}

// Says waits for an element to hold some text.
func (p *browserTab) Says(selector, text string) {
	p.Helper()
	p.Want(fmt.Sprintf(`((text) => text?.includes(%q) || text)($(%q)?.textContent)`, text, selector), true)
}

// Bring pastes or drops a text on the page, as no driver can reach the system's clipboard or files.
func (p *browserTab) Bring(how, text string) {
	p.Helper()
	p.Eval(fmt.Sprintf(`((how, text, data = new DataTransfer()) => {
		how === "drop" ? data.items.add(new File([text], "game.sgf")) : data.setData("text/plain", text);
		document.body.dispatchEvent(Object.assign(new Event(how, {bubbles: true, cancelable: true}), {clipboardData: data, dataTransfer: data}));
	})(%q, %q)`, how, text))
}

func TestHexWebInABrowser(t *testing.T) {
	eachBrowser(t, func(p *browserTab) {
		for name, job := range map[string]func(*browserTab){
			"play": playsHex, "study": studiesHex, "records": bringsRecords, "review": reviewsHex, "openings": exploresOpenings, "puzzles": solvesPuzzles,
			"tabs": sharesAGame, "link": followsALinkDuringARedraw,
		} {
			p.Run(name, func(t *testing.T) {
				tab := &browserTab{t, p.Width, p.conn, p.context}
				defer tab.Visit("about:blank")
				job(tab)
			})
		}
	})
}

const hexWeb = "hex web -threads 1 -port 0 -playouts 400"

func playsHex(p *browserTab) {
	b := p.NewBoard(hexWeb)
	p.Visit(b.address)
	p.Readable("new")
	p.Click("#size")
	p.Press("20" + keyEnter)
	p.Says("#notice", "from 1 to 19")
	p.Press("\ue003\ue0035x4" + keyEnter) // two backspaces
	p.Want(`$$("#board .cell").length`, 20)
	p.Click(`[data-chip="Size=7"]`)
	p.Choose("#level", "best")
	p.Click("#swap-rule")
	p.Click("#start")
	p.Want(boardInView, true)
	p.Play("c5")
	p.Want(`[`+moveList+`, `+stoneNames+`, `+statusLine+`]`, "c5 swap-pieces,we3,Your move")
	p.Click("#hint")
	p.Want(`$("#status").textContent.endsWith("Hint: " + $(".mark.best")?.dataset.on)`, true)
	p.Readable("hint")
	p.Click("#undo")
	p.Want(stones, 0)

	// The keyboard's cursor starts in the middle.
	p.Eval(`$$("header :is(a, button)").findLast((e) => e.checkVisibility()).focus()`)
	p.Press(keyTab + keyUp + keyUp + keyUp + keyLeft + keyLeft + keyLeft + keyEnter)
	p.Want(`[$(".stone.black")?.dataset.on, `+stones+`]`, "a1,2")
	before := p.Eval(stoneNames)

	// A move that is made while the program is stopped is answered once it runs again.
	b.stop()
	p.Play("g7")
	p.Says("#notice", "does not answer")
	b = startBoard(p.T, hexWeb+" -port "+b.port())
	p.Want(`[`+stones+`, `+noticeText+`]`, "4,")
	p.Visit(b.address)
	p.Want(`[`+stones+`, `+statusLine+`]`, "4,Your move")
	p.Click("#undo")
	p.Want(stoneNames, before)
	p.Click("#resign")
	p.Want(statusLine, "bitply wins. Black resigned.")
	p.Click("#to-review")
	p.Says("#summary", "White won")

	// As White, take over the stone, and then follow the hints to the end.
	p.Go("play")
	p.Click("#new-game")
	p.Click("#size")
	p.Press("3" + keyEnter)
	p.Click(`[data-chip="You play=white"]`)
	p.Choose("#level", "1")
	p.Click("#start")
	p.Click("#swap")
	for p.Want(`/Your move|win/.test(`+statusLine+`)`, true); p.Eval(statusLine) == "Your move"; p.Want(`/^Your move$|win/.test(`+statusLine+`)`, true) {
		p.Press("h")
		p.Want(`$$(".mark.best").length`, 1)
		p.Play(p.Eval(`$(".mark.best").dataset.on`))
	}
	p.Want(`[$$(".chain").length, `+moveList+`.split(" ")[1]]`, "1,swap-pieces")
	p.Readable("over")
	p.Go("games")
	p.Want(`$$("#games a").map((a) => a.firstChild.data)`, "bitply (level 1) against You,You against bitply (best)")
	p.Readable("games")
	if second, err := record.ReadGame(p.Saved("#save-all"), 2); err != nil || second.Len() != 3 {
		p.Errorf("the second of all the games: %v", err)
	}
	p.Eval(`window.confirm = () => true`)
	p.Click("#games button")
	p.Click("#games a")
	p.Says("#moves", "resign")
}

func studiesHex(p *browserTab) {
	p.Visit(p.NewBoard("hex web -threads 1 -port 0", "#13,c2j10d10e4j4i6").address)
	const marks = `$$("#board .mark").length > 1 && $$("#board .mark.best").length`
	p.Want(marks, 1)
	p.Want(`[`+stones+`, $("#candidates th:nth-child(2)").textContent]`, "6,Black's chance")
	effort := p.Eval(`$("#effort").textContent`)
	p.Want(`$("#effort").textContent !== "`+effort+`"`, true)
	p.Readable("13x13")

	p.Play("g7", "f9")
	p.Click("#back")
	p.Click("#back")
	p.Play("h5")
	p.Want(`[`+moveList+`, $(".variation").textContent]`, "c2 j10 d10 e4 j4 i6 g7 h5 f9,7.h5")
	p.Press("v")
	p.Want(`$(".last").dataset.on`, "g7")
	p.Click(".variation .move")
	p.Want(boardInView, true)
	p.Click("#promote")
	p.Want(`$(".variation").textContent`, "7.g78.f9")
	p.Click("#candidates .move")
	p.Want(`[`+stones+`, `+boardInView+`]`, "8,true")
	p.Click("#cut")
	p.Click("#engine")
	p.Visit(p.Eval("location.href"))
	p.Want(`[`+moveList+`, $(".last").dataset.on, $$("#board .mark").length]`, "c2 j10 d10 e4 j4 i6 h5 g7 f9,h5,0")
	if saved := p.Saved("#save"); !strings.Contains(strings.ReplaceAll(saved, "\n", ""), "W[i6](;B[h5])(;B[g7];W[f9]))") {
		p.Errorf("saved %s", saved)
	}
	p.Click("#copy")
	p.Says("#notice", "https://hexworld.org/board/#13c1,c2j10d10e4j4i6h5")
	p.Click("#notice button")
	p.Click("#engine")

	p.Click("#set-up")
	p.Click(`[data-chip="Size=7"]`)
	p.Play("d2", "c4", "b6", "g7", "g7")
	p.Click(`[data-chip="Place=white"]`)
	p.Play("f4")
	p.Click(`[data-chip="To move=white"]`)
	p.Readable("set-up")
	p.Click("#done")
	p.Want(`[`+stoneNames+`, `+statusLine+`]`, "bb6,bc4,bd2,wf4,White to move")
	p.Says("#balance", "Black wins, by proof")
	const zone = `$$("#board .zone.%s").map((e) => e.dataset.on).join(" ")`
	p.Want(fmt.Sprintf(zone, "proof"), "a7 b5 b7 c3 c5 d1 d3 e1")
	p.Says("[data-kind=proof]", "Black wins inside these cells")
	p.Click("#copy")
	p.Says("#notice", "#7c1,d2f4c4:pb6")
	p.Click("#notice button")
	p.Readable("proof")

	p.Bring("paste", "#9,e2f7d4c6g8e5f3")
	p.Want(stones, 7)
	for _, topic := range []string{"inferior", "must", "links"} {
		p.Click("#why-" + topic)
	}
	p.Want(fmt.Sprintf(zone, "captured-black")+`.startsWith("e1 e9 f1")`, true)
	p.Want(`[$$("#board .link.black[data-edge=top]").length > 0, $$(".reason").length >= 4]`, "true,true")
	p.Bring("paste", "(;GM[11]SZ[9]AB[e2][d4][b8][a3][b2][c1]AW[b6][g5]PL[W])")
	p.Says("[data-kind=must]", "Black threatens to connect")
	p.Want(`[$$("#board .zone.must").length > 0, `+fmt.Sprintf(zone, "dead")+`.includes("a1")]`, "true,true")
	p.Eval(`scrollTo(0, 0)`)
	p.Readable("why")
}

func sharesAGame(p *browserTab) {
	p.Visit(p.NewBoard(hexWeb, "#5,a1").address)
	p.Want(moveList, "a1")
	var created struct{ Context string }
	p.call("browsingContext.create", bidiObject{"type": "tab"}, &created)
	second := &browserTab{p.T, p.Width, p.conn, created.Context}
	second.Visit(p.Eval("location.href"))
	second.Play("c3")
	second.Want(moveList, "a1 c3")
	p.call("browsingContext.close", bidiObject{"context": second.context}, nil)
	p.call("browsingContext.activate", bidiObject{"context": p.context}, nil)
	p.Want(moveList, "a1 c3")
	p.Play("b2")
	p.Visit(p.Eval("location.href"))
	p.Want(moveList, "a1 c3 b2")
}

// The engine's answers redraw the page at any time, as a resize does.
func followsALinkDuringARedraw(p *browserTab) {
	p.Visit(p.NewBoard(hexWeb, "#5,a1").address)
	p.Want(moveList, "a1")
	p.Eval(`void (location.hash = "#games", dispatchEvent(new Event("resize")))`)
	p.Want(`$("#screens [aria-current]").hash`, "#games")
}

func bringsRecords(p *browserTab) {
	p.Visit(p.NewBoard(hexWeb).address + "#study/nothing")
	p.Says("#notice", "does not have the game")
	p.Bring("drop", `(;GM[11]SZ[5]PB[<img src=x>]XX[kept];B[a1]C[<b id=x>a \] b](;W[c3];B[d2])(;W[a1];B[q9]))`)
	p.Want(`[`+moveList+`, `+stones+`]`, "a1 c3 a1 q9 d2,3")
	p.Click("#moves .move")
	p.Want(`[$("#comment").textContent, $("#x"), $$("img").length, $("#panel").textContent.includes("<img src=x> against White")]`, "<b id=x>a ] b,,0,true")
	p.Click(".variation .move")
	p.Says("#thoughts", "a1 is occupied")
	p.Click("#notice button")
	if saved := p.Saved("#save"); !strings.Contains(saved, "XX[kept]") || !strings.Contains(saved, `C[<b id=x>a \] b]`) {
		p.Errorf("saved %s", saved)
	}

	p.Bring("paste", "see https://hexworld.org/board/#7x5c1,c2:sd4,e5 for it")
	p.Want(`[`+moveList+`, `+stoneNames+`, $("#swap-rule").checked]`, "c2 swap-pieces d4 e5,bd4,wb3,true")
	p.Bring("paste", "not a game")
	p.Says("#notice", "That cannot be opened. It is not SGF")
	p.Click("#notice button")

	p.Click("#open")
	p.Click("#pasted")
	p.Press("(;GM[11];B[a1])(;GM[11];B[b2])")
	p.Click("#read")
	p.Want(`document.activeElement.id`, "number")
	p.Readable("open")
	p.Press(keyUp)
	p.Click("#read")
	p.Want(stoneNames, "bb2")

	file := filepath.Join(p.TempDir(), "game.sgf")
	if err := os.WriteFile(file, []byte("(;GM[11]SZ[4]CA[ISO-8859-1]PB[Zo\xeb];B[d1])"), 0o644); err != nil {
		p.Fatal(err)
	}
	p.Click("#open")
	var found struct{ Nodes []struct{ SharedID string } }
	p.call("browsingContext.locateNodes", bidiObject{"context": p.context, "locator": bidiObject{"type": "css", "value": "#file"}}, &found)
	p.call("input.setFiles", bidiObject{"context": p.context, "element": bidiObject{"sharedId": found.Nodes[0].SharedID}, "files": []string{file}}, nil)
	p.Says("#panel", "Zoë against White")
}

func reviewsHex(p *browserTab) {
	p.Visit(p.NewBoard("hex web -threads 1 -port 0 -playouts 10", longGame).address)
	p.Want(stones+" > 0", true)
	p.Eval(`void (window.starts = new Set(), new MutationObserver(() => starts.add($("#graph .ground")?.getAttribute("x"))).observe(document.body, {subtree: true, attributes: true}))`)
	p.Go("review")
	p.Says("#again", "Look deeper")
	p.Want(`starts.size > 2`, true) // no graph, a part at the right, and then all; only a slow machine shows more parts
	p.Want(`$("#summary p").querySelector(".link-like") !== null`, true)
	p.Click("#marked .move")
	p.Readable("long")

	p.Visit(p.NewBoard(hexWeb).address)
	p.Bring("drop", "(;GM[11]SZ[5];B[a1];W[c3];B[d2];W[e5];B[a5];W[b4];B[resign])")
	p.Want(stones, 6)
	p.Go("review")
	p.Want(`$$("#graph .dot").map((e) => e.dataset.number)`, "1,4,5")
	p.Says("#again", "Look deeper")
	p.Press(keyHome + "nn")
	p.Says("#verdict", "4. White e5: proved blunder")
	better := p.Eval(`$("#better").textContent`)
	p.Click("#try-again")
	p.Want(`[`+stoneNames+`, $$("#board .mark").length]`, "ba1,bd2,wc3,0")
	p.Play("e4")
	p.Want(statusLine, "✗ Not that. e4 loses, by proof.")
	p.Readable("try-again")
	p.Play(better)
	p.Want(statusLine, "✓ Good. "+better+" wins, by proof.")
	p.Click("#next-mistake")
	p.Click("#answer")
	p.Says("#status", "The answer:")
	p.Click("#leave")
	p.Click(`#graph [data-number="4"]`)
	p.Play(better)
	p.Want(`[location.hash.split("/")[0], $(".last").dataset.on, $$("#moves .blunder").length]`, "#study,"+better+",3")
	p.Visit(p.Eval(`location.href.replace("study", "review")`))
	p.Click("#summary .link-like")
	p.Want(`[$$("progress").length, $$("#marked li").length, $$("#board .badge").length]`, "0,3,1")

	p.Click("#find")
	p.Says("#notice", "found no position")

	missed := puzzle.BuiltIn()[0]
	game := record.NewGame(missed.Position)
	if err := game.Play(record.Ply{Player: missed.Position.Turn(), Cell: missed.Position.Empty().Without(missed.Answer).First()}); err != nil {
		p.Fatal(err)
	}
	p.Bring("paste", game.SGF())
	p.Says("#moves", "set-up")
	p.Go("puzzles")
	p.Says("#status", "to play and win")
	p.Click(`[data-chip="Puzzles=own"]`)
	p.Says("#status", "no such puzzles")
	p.Want(`document.activeElement.dataset.chip`, "Puzzles=own")
	p.Click("#find")
	p.Says("#panel", "The win was missed in the game")
	p.Readable("own-puzzle")
	p.Click("#answer")
	p.Says("#status", "is the only win")
}

func exploresOpenings(p *browserTab) {
	b := p.NewBoard(hexWeb)
	p.Visit(b.address)
	p.Go("openings")
	p.Want(`$$("#candidates tbody tr").length`, 61)
	p.Readable("book")
	p.Click(`[data-chip="Show=map"]`)
	p.Want(`[$$("#board .label").length, $$(".mark.swap[data-on=f6]").length, $$(".mark.swap[data-on=a1]").length]`, "121,1,0")
	p.Eval(`scrollTo(0, 0)`)
	p.Readable("swap-map")
	p.Play("f6")
	p.Want(`$("#candidates .move")?.textContent`, "swap-pieces")
	p.Click("#candidates .move")
	p.Visit(p.Eval("location.href"))
	p.Want(`[location.hash, `+stoneNames+`]`, "#openings/11/swap/f6,swap-pieces,wf6")
	p.Play("a1", "k11")
	p.Says("#thoughts", "does not have this position")
	p.Click("#to-study")
	p.Want(moveList, "f6 swap-pieces a1 k11")
	p.Visit(b.address + "#openings/4/map")
	p.Want(`$$(".mark.swap").map((e) => e.dataset.on).sort()`, "a4,b3,c2,d1")
}

func solvesPuzzles(p *browserTab) {
	b, all := p.NewBoard(hexWeb), puzzle.BuiltIn()
	all = slices.DeleteFunc(all, func(z puzzle.Puzzle) bool { return z.Position.Size().Width() != 7 || z.Grade != 2 })
	name, progress := all[0].Position.Size().Name, func(solved, first int) string {
		return fmt.Sprintf("%d of %d solved, %d at the first try.", solved, len(all), first)
	}
	p.Visit(b.address)
	p.Go("puzzles")
	p.Click(`[data-chip="Size=7"]`)
	p.Click(`[data-chip="Grade, from easy to hard=2"]`)
	p.Want("location.hash", "#puzzles/"+all[0].ID())
	p.Eval(`scrollTo(0, 0)`)
	p.Readable("posed")
	p.Play(name(all[0].Position.Empty().Without(all[0].Answer).First()))
	p.Says("#status", "loses to")
	p.Want(stones, 49-all[0].Position.Empty().Count()+2)
	p.Readable("refuted")
	p.Click("#take-back")
	p.Play(name(all[0].Answer))
	p.Says("#status", "Solved")
	p.Says("#advice", "longest resistance")
	p.Says("#progress", progress(1, 0))
	p.Click("#next")
	p.Play(name(all[1].Answer))
	p.Says("#progress", progress(2, 1))
	p.Readable("solved")
	p.Visit(b.address + "#puzzles")
	p.Says("#progress", progress(2, 1))
	p.Want("location.hash", "#puzzles/"+all[2].ID())
	p.Click("#to-study")
	p.Says("#balance", "wins, by proof")
}

// The log gives the time from a click to the first candidates on the screen.
func TestFirstCandidatesInABrowser(t *testing.T) {
	eachBrowser(t, func(p *browserTab) {
		p.Visit(p.NewBoard("hex web -port 0", "#13,").address)
		defer p.Visit("about:blank")
		p.Want(`$$(".mark.best").length`, 1)
		p.Eval(`void (window.waits = [], $("#board").addEventListener("click", async ({timeStamp}) => {
			do await new Promise(requestAnimationFrame); while (!$(".mark.best"));
			waits.push(Math.round(performance.now() - timeStamp));
		}))`)
		for i, cell := range regexp.MustCompile(`[a-m]\d+`).FindAllString(longGame, 40) {
			p.Play(cell)
			p.Want(`new Promise((later) => setTimeout(() => later(waits.length), 400))`, i+1)
		}
		p.Logf("milliseconds: %s; sorted: %s", p.Eval("waits"), p.Eval("waits.sort((a, b) => a - b)"))
	})
}

func TestDC3WebInABrowser(t *testing.T) {
	eachBrowser(t, func(p *browserTab) {
		b := p.NewBoard("dc3 web -threads 1 -port 0 -time 100ms")
		defer p.Visit("about:blank")
		p.Visit(b.address)
		p.Click(`[data-chip="Level=best"]`)
		p.Readable("new")
		p.Click("#start")
		p.Play("13")
		p.Want(`$$(".mark.target").map((e) => e.dataset.on)`, "23")
		p.Play("23")
		p.Want(`[$$("#moves .move").length, `+statusLine+`]`, "2,Your move")
		p.Click("#hint")
		p.Want(`$$(".slide.best").length`, 1)
		p.Readable("play")
		p.Click(".slide.best")
		p.Want(`$$("#moves .move").length`, 4)
		p.Click("#undo")
		p.Visit(b.address)
		p.Want(`$$("#moves .move").length`, 2)
		p.Click("#resign")
		p.Want(statusLine, "bitply wins. Black wins: white resigned.")
		p.Click("#to-review")
		p.Says("#summary", "decided the game")

		p.Bring("paste", "13E 51W 52W 41E 42W 51W 11E 41E 32W")
		p.Want(`[`+statusLine+`, $$(".chain").length]`, "White wins with three in a line.,1")
		saved := p.Saved("#save")
		run(p.T, saved, "dc3 replay -").ends(0, "white wins with three", "")
		p.Go("review")
		p.Click("#summary .link-like")
		p.Says("#verdict", "throws away a")
		p.Readable("review")
		p.Click("#better")
		p.Want(`$$(".variation").length`, 1)
		p.Press(keyLeft)
		p.Want(`$$("#candidates tbody tr").length === $$(".slide").length && $$(".slide.loss").length > 0`, true)
		p.Readable("study")

		p.Click("#new-7x6")
		p.Want(`[$$("#board .cell").length, $$(".slide").length, $$(".slide.draw").length > 0]`, "42,10,true")
		p.Click(`.slide[data-from="22"][data-to="32"]`)
		p.Want(`[`+moveList+`, $$(".slide").length > 0]`, "22E,true")
		p.Readable("7x6")
		p.Bring("paste", "11E 51W 21W 41E 11E 51W 21W 41E")
		p.Want(statusLine, "Draw by threefold repetition.")
	})
}
