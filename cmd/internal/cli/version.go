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

// Architecture names the instructions that the program was compiled for, such as "amd64 v3".
func Architecture() string {
	if info, found := debug.ReadBuildInfo(); found {
		for _, setting := range info.Settings {
			if setting.Key == "GO"+strings.ToUpper(runtime.GOARCH) {
				return runtime.GOARCH + " " + setting.Value
			}
		}
	}
	return runtime.GOARCH
}

// Kernel, if a program sets it, names the code that it has chosen for this processor.
var Kernel func() string

func describeBuild(program string) string {
	var kernel string
	if Kernel != nil {
		kernel = "Kernel: " + Kernel() + "\n"
	}
	return fmt.Sprintf("bitply %s %s (%s, %s/%s)\nCPU: %s, %d threads\nFeatures: %s\n%s",
		program, Version, runtime.Version(), runtime.GOOS, Architecture(),
		CPU(), runtime.GOMAXPROCS(0), strings.Join(cpuid.CPU.FeatureSet(), " "), kernel)
}
