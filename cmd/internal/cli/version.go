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
const Version = "0.1.0"

// CPU names the processor.
func CPU() string { return cmp.Or(cpuid.CPU.BrandName, "unknown "+runtime.GOARCH+" processor") }

// architecture names the instructions that the program was compiled for, such as "amd64 v3".
func architecture() string {
	if info, found := debug.ReadBuildInfo(); found {
		for _, setting := range info.Settings {
			if setting.Key == "GO"+strings.ToUpper(runtime.GOARCH) {
				return runtime.GOARCH + " " + setting.Value
			}
		}
	}
	return runtime.GOARCH
}

func (c *Command) describeBuild() string {
	var kernel string
	if c.Kernel != nil {
		kernel = "Kernel: " + c.Kernel() + "\n"
	}
	return fmt.Sprintf("bitply %s %s (%s, %s/%s)\nCPU: %s, %d threads\nFeatures: %s\n%s",
		c.Name, Version, runtime.Version(), runtime.GOOS, architecture(),
		CPU(), runtime.GOMAXPROCS(0), strings.Join(cpuid.CPU.FeatureSet(), " "), kernel)
}
