// Gen writes the files that bitply builds in, from its own play and proofs. It is for
// contributors: go generate runs it in each file's folder.
package main

import (
	"io"

	"bitply/cmd/internal/cli"
	"bitply/search/atomicfile"
)

func main() {
	cli.Main(cli.Command{
		Name:     "gen",
		Summary:  "Write one of the files that bitply builds in.",
		Examples: []string{"go generate ./dc3/tablebase", "gen dc3-book -o book.bin"},
		Commands: []cli.Command{dc3BookCommand, dc3WeightsCommand},
	})
}

// replace keeps no copy of the old file, which is in the repository's history.
func replace(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
