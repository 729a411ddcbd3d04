package browser

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// launchers start a browser that can look up no host. They return the address of
// its WebDriver BiDi server, and the capabilities to ask it for.
var launchers = map[string]func(t *testing.T, profile string) (address string, capabilities object){
	"chromium": func(t *testing.T, profile string) (string, object) {
		args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
			"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe", "--user-data-dir=" + profile}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // Chromium will not start as root with it
		}
		options := object{"binary": find(t, os.Getenv("CHROMIUM"), "chromium", "google-chrome"), "args": args}
		port := serve(t, profile, `successfully on port (\d+)`, find(t, "chromedriver"), "--port=0")
		return "127.0.0.1:" + port, object{"goog:chromeOptions": options}
	},
	"firefox": func(t *testing.T, profile string) (string, object) {
		const preferences = `user_pref("network.dns.disabled", true);`
		if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o644); err != nil {
			t.Fatal(err)
		}
		program := find(t, os.Getenv("FIREFOX"), "firefox-esr", "firefox")
		return serve(t, profile, `BiDi listening on ws://(\S+)`, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"), object{}
	},
}

func find(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("none of %q is installed", names)
	return ""
}

// serve runs a program until the test ends, and returns the pattern's group once it is printed.
func serve(t *testing.T, home, pattern, program string, args ...string) string {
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
	defer time.AfterFunc(patience, stop).Stop()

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
