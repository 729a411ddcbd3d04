package cmd

// The tests use a page as a reader does, in headless Chromium and Firefox, through WebDriver BiDi.

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"bitply/cmd/internal/cli"
)

var (
	browsers    = flag.String("browsers", "", "the browsers for the tests of pages, such as chromium,firefox")
	screenshots = flag.String("screenshots", "", "a folder for pictures of the pages that are tested")
)

// The widths of a desktop's window and of a phone's.
const wide, narrow = 1280, 390

// The keys that have no character, for [browserTab.Press].
const (
	keyLeft, keyUp, keyRight, keyDown = "\ue012", "\ue013", "\ue014", "\ue015"
	keyHome, keyEnd                   = "\ue011", "\ue010"
	keyTab, keyEnter, keyEscape       = "\ue004", "\ue007", "\ue00c"
)

const browserPatience = time.Minute

type bidiObject = map[string]any

// browserTab is a browser's tab. An error in its script fails the test.
type browserTab struct {
	*testing.T
	Width   int
	conn    *websocket.Conn
	context string
}

// requireBrowser skips the test unless -browsers is given.
func requireBrowser(t *testing.T) {
	if *browsers == "" {
		t.Skip("needs -browsers; see make test-page")
	}
}

// eachBrowser runs a test in each browser, wide and narrow.
func eachBrowser(t *testing.T, test func(*browserTab)) {
	requireBrowser(t)
	for name := range strings.SplitSeq(*browsers, ",") {
		t.Run(name, func(t *testing.T) {
			tab := startBrowser(t, name)
			for _, size := range [][2]int{{wide, 900}, {narrow, 844}} {
				t.Run(fmt.Sprint(size[0]), func(t *testing.T) {
					p := &browserTab{t, size[0], tab.conn, tab.context}
					p.call("browsingContext.setViewport", bidiObject{"context": p.context, "viewport": bidiObject{"width": size[0], "height": size[1]}}, nil)
					test(p)
				})
			}
		})
	}
}

func startBrowser(t *testing.T, name string) *browserTab {
	if launchers[name] == nil {
		t.Fatalf("%q is not chromium or firefox", name)
	}
	profile, err := os.MkdirTemp("", "bitply-browser-") // t.TempDir fails if a helper process still writes
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(profile) })
	address, capabilities := launchers[name](t, profile)
	p := &browserTab{T: t}
	if p.conn, _, err = websocket.Dial(t.Context(), "ws://"+address+"/session", nil); err != nil {
		t.Fatal(err)
	}
	p.conn.SetReadLimit(-1)
	p.call("session.new", bidiObject{"capabilities": bidiObject{"alwaysMatch": capabilities}}, nil)
	t.Cleanup(func() {
		_ = p.exchange("browser.close", bidiObject{}, nil) // it may go before it answers
		p.conn.CloseNow()
	})
	var created struct{ Context string }
	p.call("browsingContext.create", bidiObject{"type": "tab"}, &created)
	p.context = created.Context
	p.call("session.subscribe", bidiObject{"events": []string{"log.entryAdded"}, "contexts": []string{p.context}}, nil)
	return p
}

func (p *browserTab) call(method string, params bidiObject, result any) {
	p.Helper()
	if err := p.exchange(method, params, result); err != nil {
		p.Fatalf("%s: %v", method, err)
	}
}

func (p *browserTab) exchange(method string, params bidiObject, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), browserPatience)
	defer cancel()
	if err := wsjson.Write(ctx, p.conn, bidiObject{"id": 1, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var message struct {
			Type, Error, Message string
			Result               json.RawMessage
			Params               struct{ Level, Text string }
		}
		switch err := wsjson.Read(ctx, p.conn, &message); {
		case err != nil:
			return err
		case message.Type == "error":
			return fmt.Errorf("%s: %s", message.Error, message.Message)
		case message.Type == "success" && result == nil:
			return nil
		case message.Type == "success":
			return json.Unmarshal(message.Result, result)
		case message.Params.Level == "error":
			p.Errorf("the page logged: %s", message.Params.Text)
		}
	}
}

// Open loads a file afresh. The fragment is empty, or starts with #.
func (p *browserTab) Open(path, fragment string) {
	p.Helper()
	p.Visit((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String() + fragment)
}

// Visit loads an address afresh.
func (p *browserTab) Visit(address string) {
	p.Helper()
	for _, address := range []string{"about:blank", address} {
		p.call("browsingContext.navigate", bidiObject{"context": p.context, "url": address, "wait": "complete"}, nil)
	}
}

// Eval returns a JavaScript expression's value as text, once any promise has settled.
// In it, $(selector) is an element and $$(selector) an array of them.
func (p *browserTab) Eval(expression string) string {
	p.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	script := "(async ($, $$) => String(await (" + expression + ")))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])"
	p.call("script.evaluate", bidiObject{"expression": script, "target": bidiObject{"context": p.context}, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		return "exception: " + reply.ExceptionDetails.Text
	}
	return reply.Result.Value
}

// Want fails the test unless the expression soon has that value.
func (p *browserTab) Want(expression string, want any) {
	p.Helper()
	for deadline := time.Now().Add(browserPatience); ; time.Sleep(50 * time.Millisecond) {
		if got := p.Eval(expression); got == fmt.Sprint(want) {
			return
		} else if time.Now().After(deadline) {
			p.Screenshot("failure")
			page := p.Eval(`location.href + " " + document.body.innerText.slice(0, 1000)`)
			p.Fatalf("%s is %q, want %q\nThe page: %q", expression, got, fmt.Sprint(want), page)
		}
	}
}

// Click scrolls to the first element that a selector finds, and clicks its middle: with the mouse
// in the wide window, and with a finger in the narrow one.
func (p *browserTab) Click(selector string) {
	p.Helper()
	p.ClickBeside(selector, 0)
}

// ClickBeside is Click, so many pixels to the right.
func (p *browserTab) ClickBeside(selector string, right int) {
	p.Helper()
	p.Want(fmt.Sprintf(`$(%q) !== null`, selector), true)
	for tries := 0; !p.tryClick(selector, right); tries++ {
		if tries == 10 {
			p.Fatalf("%s will not keep still", selector)
		}
	}
}

// tryClick fails, and keeps the click from the page, if an answer of the engine has moved a part of
// the panel from under the pointer.
func (p *browserTab) tryClick(selector string, right int) bool {
	p.Helper()
	var x, y int
	middle := p.Eval(fmt.Sprintf(`(async (selector) => {
		const inPanel = $(selector).closest("#panel");
		$(selector).scrollIntoView({block: "nearest", inline: "nearest"});
		await new Promise(requestAnimationFrame);
		const r = $(selector).getClientRects()[0], x = Math.round(r.x + r.width / 2), y = Math.round(r.y + r.height / 2);
		window.clicked = new Promise((done) => {
			const listening = new AbortController();
			const hasMoved = (now = $(selector)?.getClientRects()[0]) => inPanel && now && Math.max(now.left - x, x - now.right, now.top - y, y - now.bottom) > 1;
			addEventListener("click", (event) => {
				const moved = hasMoved();
				if (moved) event.stopImmediatePropagation(), event.preventDefault();
				setTimeout(() => done(!moved));
			}, {once: true, capture: true, signal: listening.signal});
			// No click comes if what was pressed is replaced before the release.
			setTimeout(() => (listening.abort(), done(!hasMoved())), 5000);
		});
		return x + " " + y;
	})(%q)`, selector))
	if _, err := fmt.Sscan(middle, &x, &y); err != nil {
		p.Fatalf("cannot click %s: %s", selector, middle)
	}
	pointer := map[int]string{wide: "mouse", narrow: "touch"}[p.Width]
	p.perform(bidiObject{"type": "pointer", "id": pointer, "parameters": bidiObject{"pointerType": pointer}},
		bidiObject{"type": "pointerMove", "x": x + right, "y": y}, bidiObject{"type": "pointerDown", "button": 0}, bidiObject{"type": "pointerUp", "button": 0})
	return p.Eval("window.clicked") != "false" // a tap's click comes later than the tap
}

// Press types some keys.
func (p *browserTab) Press(keys string) {
	p.Helper()
	var actions []bidiObject
	for _, key := range keys {
		actions = append(actions, bidiObject{"type": "keyDown", "value": string(key)}, bidiObject{"type": "keyUp", "value": string(key)})
	}
	p.perform(bidiObject{"type": "key", "id": "key"}, actions...)
}

func (p *browserTab) perform(device bidiObject, actions ...bidiObject) {
	p.Helper()
	device["actions"] = actions
	p.call("input.performActions", bidiObject{"context": p.context, "actions": []bidiObject{device}}, nil)
}

// Choose picks the option with a value in a select element.
func (p *browserTab) Choose(selector, value string) {
	p.Helper()
	p.Want(fmt.Sprintf(`((e) => (e.value = %q, e.dispatchEvent(new Event("change", {bubbles: true})), e.value))($(%q))`, value, selector), value)
}

// Back presses the browser's Back button.
func (p *browserTab) Back() {
	p.Helper()
	p.call("browsingContext.traverseHistory", bidiObject{"context": p.context, "delta": -1}, nil)
}

// Readable checks, in light and in dark, that the page fits the window and that all its text
// has the contrast of WCAG's level AA. It takes a screenshot of each.
func (p *browserTab) Readable(name string) {
	p.Helper()
	for _, scheme := range []string{"dark", "light"} {
		p.Eval(`document.documentElement.style.colorScheme = "` + scheme + `"`)
		p.Screenshot(name + "-" + scheme)
		p.Want(`document.documentElement.scrollWidth <= innerWidth`, true)
		p.Want(`$$("body *:not(svg *, option, [aria-disabled=true])").filter((e) => {
			const parts = (colour) => colour.match(/[\d.]+/g).map(Number);
			const light = (colour) => parts(colour).slice(0, 3).map((v) => v / 255).map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
				.reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
			if (!e.checkVisibility() || ![...e.childNodes].some((n) => n.data?.trim())) return false;
			let under = e;
			while (parts(getComputedStyle(under).backgroundColor)[3] === 0) under = under.parentElement;
			const ratio = light(getComputedStyle(e).color) / light(getComputedStyle(under).backgroundColor);
			return Math.max(ratio, 1 / ratio) < 4.5;
		}).map((e) => e.textContent)`, "")
	}
}

// Saved clicks something that downloads a file, and returns the file's text.
func (p *browserTab) Saved(selector string) string {
	p.Helper()
	p.Eval(`void (window.saved = new Promise((done) => (HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = (blob) => (done(blob.text()), ""))))`)
	p.Click(selector)
	return p.Eval("window.saved")
}

// Screenshot saves what is in the window, if -screenshots names a folder.
func (p *browserTab) Screenshot(name string) {
	p.Helper()
	if *screenshots == "" {
		return
	}
	var picture struct{ Data []byte }
	p.call("browsingContext.captureScreenshot", bidiObject{"context": p.context}, &picture)
	if err := new(cli.Saver).Save(filepath.Join(*screenshots, strings.ReplaceAll(p.Name(), "/", "-")+"-"+name+".png"), string(picture.Data)); err != nil {
		p.Fatal(err)
	}
}

// launchers start a browser that can look up no host. They return the address of
// its WebDriver BiDi server, and the capabilities to ask it for.
var launchers = map[string]func(t *testing.T, profile string) (address string, capabilities bidiObject){
	"chromium": func(t *testing.T, profile string) (string, bidiObject) {
		args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
			"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-pipe", "--user-data-dir=" + profile}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // Chromium will not start as root with it
		}
		options := bidiObject{"binary": findProgram(t, os.Getenv("CHROMIUM"), "chromium", "google-chrome"), "args": args}
		port := startDriver(t, profile, `successfully on port (\d+)`, findProgram(t, "chromedriver"), "--port=0")
		return "127.0.0.1:" + port, bidiObject{"goog:chromeOptions": options}
	},
	"firefox": func(t *testing.T, profile string) (string, bidiObject) {
		const preferences = `user_pref("network.dns.disabled", true);`
		if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o644); err != nil {
			t.Fatal(err)
		}
		program := findProgram(t, os.Getenv("FIREFOX"), "firefox-esr", "firefox")
		return startDriver(t, profile, `BiDi listening on ws://(\S+)`, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"), bidiObject{}
	},
}

func findProgram(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("none of %q is installed", names)
	return ""
}

// startDriver runs a program until the test ends, and returns the pattern's group once it is printed.
func startDriver(t *testing.T, home, pattern, program string, args ...string) string {
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, args...)
	output, w := io.Pipe()
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "HOME="+home), w, w, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		w.CloseWithError(cmd.Wait())
	}()
	t.Cleanup(func() { stop(); <-ended })
	defer time.AfterFunc(browserPatience, stop).Stop()

	wanted, printed := regexp.MustCompile(pattern), ""
	for lines := bufio.NewScanner(output); lines.Scan(); printed += lines.Text() + "\n" {
		if found := wanted.FindStringSubmatch(lines.Text()); found != nil {
			go io.Copy(io.Discard, output)
			return found[1]
		}
	}
	t.Fatalf("%s did not start:\n%s", program, printed)
	return ""
}
