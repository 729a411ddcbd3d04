package cmd

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// reviewedGame has three blunders: moves 1, 4 and 5. Its names are hostile.
const reviewedGame = "(;GM[11]SZ[5]PB[</script><b id=\"x\">{{script}}]PW[\x1b[2J\u202eZoë]C[mine];B[a1];W[c3];B[d2];W[e5];B[a5];W[b4];B[resign])"

func TestHexReview(t *testing.T) {
	const review = "hex review -playouts 1000 -threads 1 "
	run(t, reviewedGame, review+"-").ends(0, `White \(\x{FFFD}\[2J\x{FFFD}Zoë\) on 5x5.*\n   1  black   a1 +win +loss +proved blunder +[a-e]\d [a-e]\d.*White won`, `100% \|#{25}\| *\n$`)
	var got struct{ Moves []struct{ Number, Mark any } }
	p := run(t, reviewedGame, review+"-json -").ends(0, `^{"size":"5x5".*"winner":"white","swap":false,"complete":true`, "")
	if err := json.Unmarshal(p.stdout.Bytes(), &got); err != nil || fmt.Sprint(got.Moves) != "[{1 blunder} {2 } {3 } {4 blunder} {5 blunder} {6 } {7 }]" {
		t.Errorf("%v: %v", err, got)
	}
	run(t, "", review+"-json -swap #4,b3a1").ends(0, `"number":2.*"better":"swap-pieces"`, "")
	run(t, "(;FF[4]SZ[4]SO[http://www.littlegolem.com];W[bc];B[aa])", review+"-json -").ends(0, `"swap":true`, "")
	run(t, "", review+"-json #4,b3,a1c2").ends(0, `"number":3`, "")
	run(t, "", "hex review -time 1ms #19,j10d4").ends(0, `\n   2  white   d4 +\d+% +\d+%`, "")
	run(t, "", "hex review #7,").ends(2, "^$", "no moves")
	run(t, "", "hex review -o x.pdf #7,a1").ends(2, "^$", `must end in \.htm or \.html or \.sgf`)
	run(t, "", "hex review -o missing/x.html #7,a1").ends(2, "^$", "^hex review: [^\r]*missing")
}

// interruptAfter sends Ctrl-C so long after the bar has appeared.
func (p *process) interruptAfter(wait time.Duration) *process {
	if runtime.GOOS == "windows" {
		p.t.Skip("no signal can be sent")
	}
	p.Stderr = nil
	pipe, err := p.StderrPipe()
	if err != nil {
		p.t.Fatal(err)
	}
	p.start()
	stderr := bufio.NewReader(pipe)
	stderr.ReadString('%')
	time.Sleep(wait)
	p.Process.Signal(os.Interrupt)
	io.Copy(&p.stderr, stderr)
	return p
}

func TestHexReviewIsInterrupted(t *testing.T) {
	// The last two moves need no search, and the others would take minutes.
	const game = "(;GM[11]SZ[13]AB[a1:a12];B[m1];AE[a1:a12];W[g7];AB[a1:a12];B[a13];W[b1])"
	wait := 100 * time.Millisecond // long enough for those two on this machine, as it is now
	for ; wait < time.Minute; wait *= 2 {
		p := run(t, game, "hex review -time 10m -").interruptAfter(wait)
		if p.Wait(); strings.Contains(p.stderr.String(), "starts at move 3") {
			break
		}
	}
	d := newDesk(t)
	d.run(game, "hex review -playouts 1 -o r.html -").ends(0, "", "")
	d.run(game, "hex review -time 10m -o r.html -").interruptAfter(4*wait).
		ends(1, "^The review was stopped.*\n   3  black +a13 +win +win\n", "kept as r.1.html.*stopped, so the review starts at move 3")
	run(t, "(;GM[11]SZ[1];B[a1])"+game, "hex review -time 10m -").interruptAfter(4*wait).
		ends(1, `^The review was stopped after 1 of 2 games.*\n  1\. standard input, game 1: [^\n]*\n[^\n]*\n\nAccuracy`, "stopped after 1 of 2")
	d.run("", "hex swapmap -playouts 2 -board 9 -o m.svg").ends(0, "", "")
	d.run("", "hex swapmap -no-book -time 10m -board 9 -o m.svg").interruptAfter(0).ends(1, "", "kept as m.1.svg.*stopped")
	d.has("r.html", "was stopped", "r.1.html", `"number":1,`, "m.svg", "<svg", "m.1.svg", "<svg")
}

func TestHexAnalyzeTopAndSwap(t *testing.T) {
	const analyze = "hex analyze -threads 1 -playouts 60 "
	run(t, "", analyze+"#9,a2").ends(0, "source: [^\n]*\n$", "^$")
	run(t, "", analyze+"-json #9,a2").ends(0, `"pv":\[[^]]*\],"chance":0\.\d+}\n$`, "^$")
	run(t, "", analyze+"-top 30 #9,a2").ends(0, `source: .*\nmove +chance +visits +line\n([a-i]\d +\d+% +\d+ +[a-i]\d[^\n]*\n){30}$`, "^$")
	run(t, "", analyze+"-top 5 -json #4,").ends(0, `"candidates":\[({"move":"(a4|b3|c2|d1)","chance":1,[^}]*},){4}{"move":"..","chance":0,[^}]*}\]}`, "^$")
	run(t, "move\nf\n1 1\n3 3\n- - -\n- X -\n- - -\n", analyze+"-top 2 -").ends(0, `line\n(([13] [123]|2 [13]) [^\n]*\n){2}$`, "^$")
	run(t, "", analyze+"-swap #9,e5").ends(0, "best move: +swap-pieces", "^$")
	run(t, "", analyze+"-swap #9,a1").ends(0, `best move: +[a-i]\d`, "^$")
	run(t, "(;GM[11]SZ[9];B[e5];W[swap-sides])", analyze+"-swap -").ends(0, `best move: +[a-i]\d`, "^$")
	run(t, "", analyze+"-no-book -swap -top 1 #11,").ends(0, `line\n[a-k]\d+ +(4\d|50)% `, "^$")
	run(t, "move\nf\n1 1\n1 1\n-\n", analyze+"-swap -").ends(2, "^$", "no swap rule")
	run(t, "", "hex analyze -top 2 -depth 2 #9,").ends(2, "^$", "best-first")
}

func TestHexSwapMap(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "map.svg")
	run(t, "", "hex swapmap -board 4 -playouts 1000 -o", picture).ends(0, `\n 1 +L +L +L +W\*\n   2 +L +L +W\* +L\n     3 +L +W\* +L +L\n       4 +W\* +L +L +L\n$`, "100%")
	var svg struct {
		Texts []string `xml:"text"`
	}
	text, _ := os.ReadFile(picture)
	if err := xml.Unmarshal(text, &svg); err != nil || !strings.Contains(strings.Join(svg.Texts, ""), "1aLbLcLdW2LLWL3LWLL4WLLL") {
		t.Errorf("%v: %q", err, svg.Texts)
	}
	p := run(t, "", "hex swapmap -no-book -board 9 -playouts 2").ends(0, `Nearest to even: [a-i]\d \d+%`, "")
	grid, listed, _ := strings.Cut(p.stdout.String(), "Nearest to even")
	gaps := func(text, chance string) (fromEven []int) {
		for _, match := range regexp.MustCompile(chance).FindAllStringSubmatch(text, -1) {
			percent, _ := strconv.Atoi(match[1])
			fromEven = append(fromEven, max(percent-50, 50-percent))
		}
		return fromEven
	}
	if all, nearest := gaps(grid, ` (\d\d)\b`), gaps(listed, `(\d+)%`); nearest[0] != slices.Min(all) || !slices.IsSorted(nearest) {
		t.Errorf("those are not the nearest to even:\n%s", &p.stdout)
	}
	run(t, "", "hex swapmap -board 2x1 -json").ends(0, `^{"size":"2x1","stones":\[{"move":"a1","chance":1,.*{"move":"b1","chance":1,`, "")
}

// longGame is one of level 4 against itself.
const longGame = "#13,i10i5g6h4f5f6e6d10e8f9h7g7g8g9i8i9k8j11c9g11l8d8h12e7c8i7e10d9g5d11h8j8k6k7e9f8h9h10e11f7g10f11f10h6l4j7k5l6i6j5j6l3k4k3j4i2i3k1h3e12d12h2f3i4j3e3d2g3g4f4d5e4c4d6e5c5d4d7c13c7c3e1d1"

const (
	stoneNames        = `$$("#board .stone").map((e) => e.classList[1][0] + e.dataset.on).sort()`
	boardInView       = `((r) => r.top >= -1 && r.bottom <= innerHeight + 1)($("#board").getBoundingClientRect())`
	currentMoveInView = `((move, list) => move.top >= list.top - 1 && move.bottom <= list.bottom + 1)(...["#moves [aria-current]", "#moves"].map((s) => $(s).getBoundingClientRect()))`
)

func TestHexReviewInABrowser(t *testing.T) {
	requireBrowser(t)
	dir := t.TempDir()
	page, swapped := filepath.Join(dir, "review.html"), filepath.Join(dir, "swapped.html")
	run(t, reviewedGame, "hex review -playouts 1000 -threads 1 - -o", page).ends(0, "", "")
	run(t, "(;GM[11]SZ[19:17];B[c2];W[swap-pieces];B[j10];AW[a1];W[pass];B[a2])", "hex review -playouts 20 - -o", swapped).ends(0, "", "")
	late := filepath.Join(dir, "late.html")
	run(t, "(;GM[11]SZ[5];B[a2];W[c4];B[e1];W[swap-pieces];B[forfeit])", "hex review -playouts 20 - -o", late).ends(0, "", "")
	long := filepath.Join(dir, "long.html")
	run(t, "", "hex review -playouts 8 -threads 1 -o", long, longGame).ends(0, "", "")
	const stones = stoneNames
	const fits = `document.documentElement.scrollWidth <= innerWidth`
	eachBrowser(t, func(p *browserTab) {
		p.Open(page, "")
		p.Want(`[$("#x"), document.title.startsWith('Black (</script><b id="x">{{script}})'), $$(".stone").length, $$("#marked a").map((e) => e.hash)]`, ",true,0,#1,#4,#5")
		p.Click("#status a:last-of-type")
		p.Press(keyRight)
		p.Want(`location.hash + `+stones, "#2ba1,wc3")
		p.Press("n")
		p.Want(`$("#status").textContent.startsWith("4. White e5: proved blunder") && $(".badge[data-on=e5]").textContent`, "??")
		p.Readable("blunder")
		p.Want(`$("#candidates th:nth-child(2)").textContent`, "White's chance")

		better := p.Eval(`$(".mark.best").dataset.on`)
		p.Click("[data-cell=" + better + "]")
		p.Want(`location.hash + [$$(".stone").length, $(".stone[data-on=e5]"), $(".stone.white[data-on=`+better+`]") !== null]`, "#4/"+better+"4,,true")
		p.Click("#forward")
		p.Want(`[$$(".label").map((e) => e.textContent), $$(".stone.black").length]`, "1,2,3")
		p.Screenshot("line")
		p.Press(keyLeft + keyLeft)
		p.Want(stones, "ba1,bd2,wc3,we5")
		p.Press("b")
		p.Want("location.hash", "#4/"+better)
		p.Press(keyEscape)
		p.Want("location.hash", "#4")

		p.Click(`#graph [data-number="1"]`)
		p.Want(stones, "ba1")
		p.Want(boardInView, true)
		p.Click("#marked li:last-child a")
		p.Want(`$("#moves [aria-current]").textContent`, "5. a5??")
		p.Back()
		p.Want(stones, "ba1")
		p.Click("#graph .even") // the middle, between moves 3 and 4
		p.Want(`["#3", "#4"].includes(location.hash)`, true)
		p.Press(keyEnd)
		p.Want(`[location.hash, $("#forward").ariaDisabled]`, "#7,true")

		p.Click("#summary a")
		p.Want(`[$("#summary a").textContent.includes("ove " + location.hash.slice(1)), `+boardInView+`]`, "true,true")
		p.Click("#candidates a")
		p.Want(boardInView, true)
		p.Click("#copy")
		p.Want(`$("#notice").textContent.includes(location.href)`, true)
		p.Eval(`location.hash = "#2"`)
		p.Want(boardInView, true)

		// A link names its moves, so it means the same in any review. The form with a count still opens.
		p.Open(page, "#4/a2,e1,b1")
		p.Want(`[`+stones+`, $("#status").textContent.includes("not this review's"), $("#notice").textContent]`, "ba1,bd2,be1,wa2,wb1,wc3,true,")
		p.Open(page, "#4/"+better+"/2")
		p.Want(`[location.hash.startsWith("#4/`+better+`,"), $$(".stone").length]`, "true,5")
		for _, link := range []string{"#99", "#x", "#4/zz/-3", "#4/a1", "#4/f1", "#4/a2,a2", "#0/a2"} {
			p.Open(page, link)
			p.Want(`$("#notice").textContent.includes("cannot be followed")`, true)
		}

		p.Open(long, "")
		p.Press(keyEnd)
		p.Want(currentMoveInView, true)
		dot := p.Eval(`$$("#graph .dot").map((e) => +e.dataset.number).find((n, _, all) => !all.includes(n + 1) && !all.includes(n + 2))`)
		p.ClickBeside(`#graph [data-number="`+dot+`"]`, 9)
		p.Want("location.hash", "#"+dot)
		p.Readable("long")

		p.Open(swapped, "#1/c2,swap-pieces,e5")
		p.Want(`$$(".label").map((e) => e.dataset.on + "=" + e.textContent)`, "b3=2,e5=3")

		p.Open(swapped, "#2")
		p.Want(`[`+stones+`, $("[data-cell=q19]") !== null, `+fits+`]`, "wb3,true,true")
		p.Click("#last")
		p.Want(stones, "ba2,bj10,wa1,wb3")
		p.Screenshot("19x17")

		p.Open(late, "#4")
		p.Want(stones, "bd3,wa5,wb1")
	})
}
