package cmd

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"bitply/bitboard/view"
)

func TestHexBoardInABrowser(t *testing.T) {
	path := filepath.Join(t.TempDir(), "board.html")
	main := fstest.MapFS{"main.js": {Data: []byte(`import { winningChain } from "../bitboard/view/hex.js";`)}}
	page := "<!doctype html><style>" + view.Style() + "</style><svg></svg><script>" + view.Script(main, "main.js") + `
		const board = new HexBoard(document.querySelector("svg"));
		const box = (e) => e.getBoundingClientRect(), x = (e) => box(e).x + box(e).width / 2, y = (e) => box(e).y + box(e).height / 2;
		const named = (kind, name) => [...document.querySelectorAll(kind)].find((e) => e.textContent === name);
		</script>`
	if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
		t.Fatal(err)
	}
	eachBrowser(t, func(p *browserTab) {
		p.Open(path, "")
		for _, size := range []string{"width: 7, height: 7", "width: 19, height: 6", "width: 6, height: 19", "width: 19, height: 19"} {
			p.Eval(`board.show({` + size + `, stones: {f1: "black", b2: "white"}, last: "b2", marks: {f1: {label: "<b>"}, c3: {label: 61, class: "best"}}})`)
			p.Want(`Math.abs(x(named(".column", "f")) - x($("[data-cell=f1]"))) < 1`, true)
			p.Want(`Math.abs(y(named(".row", "6")) - y($("[data-cell=a6]"))) < 1`, true)
			p.Want(`$$(".cell, text").every((e) => box(e).left >= box($("svg")).left && box(e).right <= box($("svg")).right)`, true)
			p.Want(`box($(".stone")).width >= 12 && box($(".row")).height >= 9`, true)
			p.Want(`[$(".last").dataset.on, $(".mark.best").dataset.on, $$(".label").map((e) => e.textContent), $(".chain")]`, "b2,c3,<b>,61,")
		}
		p.Screenshot("19x19")
		p.Eval(`board.show(hexView({width: 4, height: 3, tournament: true, stones: {c1: "black", b2: "black", a2: "black", b3: "black", d1: "white"}}))`)
		p.Want(`[$(".chain").points.length, Math.abs(x(named(".column", "1")) - x($("[data-cell=d1]"))) < 1, x($("[data-cell=d1]")) < x($("[data-cell=a1]"))]`, "3,true,true")
		p.Want(`winningChain({width: 2, height: 2, stones: {a1: "white", b2: "white"}})`, "")
		p.Want(`winningChain({width: 2, height: 2, stones: {a2: "white", b1: "white"}})`, "a2,b1")
		p.Screenshot("tournament")
	})
}
