package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// Version is the release that this source builds.
const Version = "0.1.0"

// CPU names the processor.
func CPU() string { return cmp.Or(cpuid.CPU.BrandName, "unknown "+runtime.GOARCH+" processor") }

func describeBuild(program string) string {
	return fmt.Sprintf("bitply %s %s (%s, %s/%s)\nCPU: %s, %d threads\nFeatures: %s\n",
		program, Version, runtime.Version(), runtime.GOOS, runtime.GOARCH,
		CPU(), runtime.GOMAXPROCS(0), strings.Join(cpuid.CPU.FeatureSet(), " "))
}
