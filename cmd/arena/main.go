// Arena runs matches and tournaments between Hex or Dynamic Connect-3 players, and reports on them.
package main

import (
	"bitply/cmd/internal/cli"
)

func main() {
	program := matchCommand
	program.Name, program.Commands = "arena", []cli.Command{printably(tournamentCommand), printably(unpackCommand), printably(reportCommand), printably(mergeCommand)}
	cli.Main(printably(program))
}
