// Gen writes the amd64 kernels to the file that -o names, or to standard output. It is
// a module of its own, so that the programs do not depend on avo.
//
// The assembly takes the offsets of fields from go_asm.h. The constants below repeat
// those of package neural, whose tests fail if they differ.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

const (
	tileCells   = 6
	slabBytes   = 16 // of activations
	valuesBytes = 32
	quads       = 4 // in a chunk
	quadBytes   = 64
	endsRun     = 1
	endsFirst   = 2
	endsLast    = 4
)

// asm collects the instructions.
var asm = build.NewContext()

func main() {
	out := flag.String("o", "", "the `file` to write")
	flag.Parse()
	asm.ConstraintExpr("!purego")
	convolveAVX512()
	convolvePairsAVX512()
	combineAVX512()
	finishAMX()
	convolveAVX2()
	convolveSSE2()
	pool()
	project()
	multiply()
	peaks()
	if err := write(*out); err != nil {
		log.Fatal(err)
	}
}

func write(path string) error {
	file, err := asm.Result()
	if err != nil {
		return err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "the program in the folder gen"}).Print(file)
	if err != nil {
		return err
	}
	if path == "" {
		_, err = os.Stdout.Write(text)
		return err
	}
	return os.WriteFile(path, text, 0o644)
}
