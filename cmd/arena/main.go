// Arena runs matches and tournaments between Hex or Dynamic Connect-3 players, and reports on them.
package main

import (
	"os"

	"bitply/cmd/internal/cli"
)

func main() {
	os.Args = joinGroups(os.Args)
	cli.Main("arena", printably(matchCommand), printably(tournamentCommand), printably(unpackCommand), printably(reportCommand), printably(mergeCommand))
}
