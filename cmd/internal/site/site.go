// Package site runs a live board from the command line.
package site

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"

	"golang.org/x/term"

	"bitply/cmd/internal/cli"
	"bitply/search/serve"
)

// Flags declares -port and -no-open. It returns a function that serves a site until Ctrl-C,
// and opens the page at its given game if there is one.
func Flags(flags *cli.Flags, usualPort int) func(site serve.Site, given bool) error {
	port := cli.Flag(flags, "port", strconv.Itoa(usualPort), "listen on this `port` of 127.0.0.1; the browser keeps each port's games apart", cli.Between(0, 65535))
	stay := flags.Bool("no-open", "only print the address, and start no browser")
	return func(site serve.Site, given bool) error {
		listener, err := serve.Listen(*port)
		if err != nil {
			return fmt.Errorf("%w; if this board is running already, open http://127.0.0.1:%d/, and otherwise choose another -port", err, *port)
		}
		address, ctx := fmt.Sprintf("http://%v/", listener.Addr()), cli.Interruptible()
		if given {
			address += "#given"
		}
		fmt.Printf("The board is at %s\nCtrl-C stops it. Your games stay in the browser.\n", address)
		if !*stay && term.IsTerminal(int(os.Stdout.Fd())) {
			opener := cmp.Or(map[string]string{"darwin": "open", "windows": "explorer"}[runtime.GOOS], "xdg-open")
			go exec.Command(opener, address).Run() // if it fails, the address is there to click
		}
		// A spare scheduler slot lets a click be heard while every thread searches.
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
		return site.Serve(ctx, listener)
	}
}
