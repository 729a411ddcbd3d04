package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// Version is the release that this source builds.
const Version = "0.3.0"

// CPU names the processor.
func CPU() string { return cmp.Or(cpuid.CPU.BrandName, "unknown "+runtime.GOARCH+" processor") }

// setting returns what Go recorded of the build, or "".
func setting(key string) string {
	if info, found := debug.ReadBuildInfo(); found {
		for _, s := range info.Settings {
			if s.Key == key {
				return s.Value
			}
		}
	}
	return ""
}

// architecture names the instructions that the program was compiled for, such as "amd64 v3".
func architecture() string {
	return strings.TrimSpace(runtime.GOARCH + " " + setting("GO"+strings.ToUpper(runtime.GOARCH)))
}

func (c *Command) describeBuild() string {
	var kernel, commit string
	if revision := setting("vcs.revision"); revision != "" {
		commit = fmt.Sprintf(", commit %.12s", revision)
	}
	if setting("vcs.modified") == "true" {
		commit += " with changes"
	}
	if c.Kernel != nil {
		kernel = "Kernel: " + c.Kernel() + "\n"
	}
	return fmt.Sprintf("bitply %s %s (%s, %s/%s%s)\nCPU: %s, %d threads\nFeatures: %s\n%s",
		c.Name, Version, runtime.Version(), runtime.GOOS, architecture(), commit,
		CPU(), runtime.GOMAXPROCS(0), strings.Join(cpuid.CPU.FeatureSet(), " "), kernel)
}
