// Gen writes the files that bitply builds in, from its own play and proofs. It is for
// contributors: go generate runs it in each file's folder.
package main

import "bitply/cmd/internal/cli"

func main() {
	cli.Main(cli.Command{
		Name:     "gen",
		Summary:  "Write one of the files that bitply builds in.",
		Examples: []string{"go generate ./dc3/tablebase", "gen dc3-book -o book.bin"},
		Commands: []cli.Command{hexBookCommand, hexPuzzlesCommand, hexStrategyCommand, hexTemplatesCommand, dc3BookCommand, dc3WeightsCommand},
	})
}
