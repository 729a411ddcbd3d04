package cli

import (
	"bufio"
	"io"
	"os"

	"bitply/search/atomicfile"
)

// CheckOutput refuses an output that a running match or game has locked, or that
// is one of the inputs under whatever name. The inputs are those of another kind
// than the output; "-" is standard input, and an empty name is ignored.
func CheckOutput(output string, inputs ...string) error {
	info, err := os.Stat(output)
	if err != nil || !info.Mode().IsRegular() {
		return nil // there is nothing to lose
	}
	for _, input := range inputs {
		read, _ := os.Stat(input)
		if input == "-" {
			input = "on standard input"
			read, _ = os.Stdin.Stat()
		}
		if os.SameFile(info, read) {
			return BadInputf("will not write %s: that would replace the input %s", output, input)
		}
	}
	if isLocked(output) {
		return BadInputf("will not write %s: it is in use by a running match or game", output)
	}
	return nil
}

// CheckWritable is [CheckOutput] for a file that is written after long work. It
// also tries the folder, and changes nothing.
func CheckWritable(output string, inputs ...string) error {
	if err := CheckOutput(output, inputs...); err != nil {
		return err
	}
	return BadInput(atomicfile.Try(output))
}

// replace writes a file whole, through a buffer. Only a [Saver] calls it.
func replace(path string, write func(io.Writer) error) error {
	return atomicfile.Write(path, func(file io.Writer) error {
		buffer := bufio.NewWriter(file)
		if err := write(buffer); err != nil {
			return err
		}
		if err := buffer.Flush(); err != nil {
			return err
		}
		return CheckOutput(path) // a match may have begun meanwhile
	})
}
