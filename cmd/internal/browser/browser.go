// Package browser lets tests use a page as a reader does, in headless Chromium and
// Firefox. It drives both through WebDriver BiDi.
package browser

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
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
const Wide, Narrow = 1280, 390

// The keys that have no character, for [Page.Press].
const Enter, Left, Right, Home, End = "\ue007", "\ue012", "\ue014", "\ue011", "\ue010"

const patience = time.Minute

type object = map[string]any

// Page is a browser's tab. An error in its script fails the test.
type Page struct {
	*testing.T
	Width   int
	conn    *websocket.Conn
	context string
}

// Require skips the test unless -browsers is given.
func Require(t *testing.T) {
	if *browsers == "" {
		t.Skip("needs -browsers; see make test-page")
	}
}

// Each runs a test in each browser, wide and narrow.
func Each(t *testing.T, test func(*Page)) {
	Require(t)
	for name := range strings.SplitSeq(*browsers, ",") {
		t.Run(name, func(t *testing.T) {
			tab := start(t, name)
			for _, size := range [][2]int{{Wide, 900}, {Narrow, 844}} {
				t.Run(fmt.Sprint(size[0]), func(t *testing.T) {
					p := &Page{t, size[0], tab.conn, tab.context}
					p.call("browsingContext.setViewport", object{"context": p.context, "viewport": object{"width": size[0], "height": size[1]}}, nil)
					test(p)
				})
			}
		})
	}
}

func start(t *testing.T, name string) *Page {
	if launchers[name] == nil {
		t.Fatalf("%q is not chromium or firefox", name)
	}
	profile, err := os.MkdirTemp("", "bitply-browser-") // t.TempDir fails if a helper process still writes
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(profile) })
	address, capabilities := launchers[name](t, profile)
	p := &Page{T: t}
	if p.conn, _, err = websocket.Dial(t.Context(), "ws://"+address+"/session", nil); err != nil {
		t.Fatal(err)
	}
	p.conn.SetReadLimit(-1)
	p.call("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil)
	t.Cleanup(func() {
		_ = p.exchange("browser.close", object{}, nil) // it may go before it answers
		p.conn.CloseNow()
	})
	var tab struct{ Context string }
	p.call("browsingContext.create", object{"type": "tab"}, &tab)
	p.context = tab.Context
	p.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{p.context}}, nil)
	return p
}

func (p *Page) call(method string, params object, result any) {
	p.Helper()
	if err := p.exchange(method, params, result); err != nil {
		p.Fatalf("%s: %v", method, err)
	}
}

func (p *Page) exchange(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := wsjson.Write(ctx, p.conn, object{"id": 1, "method": method, "params": params}); err != nil {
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
func (p *Page) Open(path, fragment string) {
	p.Helper()
	for _, address := range []string{"about:blank", (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String() + fragment} {
		p.call("browsingContext.navigate", object{"context": p.context, "url": address, "wait": "complete"}, nil)
	}
}

// Eval returns a JavaScript expression's value as text, once any promise has settled.
// In it, $(selector) is an element and $$(selector) an array of them.
func (p *Page) Eval(expression string) string {
	p.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	script := "(async ($, $$) => String(await (" + expression + ")))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])"
	p.call("script.evaluate", object{"expression": script, "target": object{"context": p.context}, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		return "exception: " + reply.ExceptionDetails.Text
	}
	return reply.Result.Value
}

// Want fails the test unless the expression soon has that value.
func (p *Page) Want(expression string, want any) {
	p.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if got := p.Eval(expression); got == fmt.Sprint(want) {
			return
		} else if time.Now().After(deadline) {
			p.Errorf("%s is %q, want %q", expression, got, fmt.Sprint(want))
			return
		}
	}
}

// Click scrolls to the first element that a selector finds, and clicks its middle with the mouse.
func (p *Page) Click(selector string) {
	p.Helper()
	var x, y int
	middle := p.Eval(fmt.Sprintf(`(async (e) => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		await new Promise(requestAnimationFrame);
		const r = e.getClientRects()[0];
		return Math.round(r.x + r.width / 2) + " " + Math.round(r.y + r.height / 2);
	})($(%q))`, selector))
	if _, err := fmt.Sscan(middle, &x, &y); err != nil {
		p.Fatalf("cannot click %s: %s", selector, middle)
	}
	p.perform("pointer", object{"type": "pointerMove", "x": x, "y": y}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// Press types some keys.
func (p *Page) Press(keys string) {
	p.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	p.perform("key", actions...)
}

func (p *Page) perform(device string, actions ...object) {
	p.Helper()
	p.call("input.performActions", object{"context": p.context, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

// Choose picks the option with a value in a select element.
func (p *Page) Choose(selector, value string) {
	p.Helper()
	p.Want(fmt.Sprintf(`((e) => (e.value = %q, e.dispatchEvent(new Event("change", {bubbles: true})), e.value))($(%q))`, value, selector), value)
}

// Back presses the browser's Back button.
func (p *Page) Back() {
	p.Helper()
	p.call("browsingContext.traverseHistory", object{"context": p.context, "delta": -1}, nil)
}

// Screenshot saves what is in the window, if -screenshots names a folder.
func (p *Page) Screenshot(name string) {
	p.Helper()
	if *screenshots == "" {
		return
	}
	var picture struct{ Data []byte }
	p.call("browsingContext.captureScreenshot", object{"context": p.context}, &picture)
	if err := new(cli.Saver).Save(filepath.Join(*screenshots, strings.ReplaceAll(p.Name(), "/", "-")+"-"+name+".png"), string(picture.Data)); err != nil {
		p.Fatal(err)
	}
}
