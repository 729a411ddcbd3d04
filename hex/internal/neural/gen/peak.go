package main

import "github.com/mmcloughlin/avo/reg"

// peaks writes each kernel's multiply-add, as often as a tile has sums, with no memory.
func peaks() {
	peak := func(name string, multiplyAdd func(sum int)) {
		function(name, "func(rounds int)")
		repeat("round", asm.Load(asm.Param("rounds"), reg.RCX), 1, func() {
			for sum := range 2 * tileCells {
				multiplyAdd(sum)
			}
		})
		if name != "peakSSE2" {
			asm.VZEROUPPER()
		}
		asm.RET()
	}
	peak("peakAVX512", func(sum int) { asm.VPDPBUSD(z(12), z(13), z(sum)) })
	peak("peakAVX2", func(sum int) {
		asm.VPMADDUBSW(y(12), y(13), y(14))
		asm.VPADDW(y(14), y(sum), y(sum))
	})
	peak("peakSSE2", func(sum int) {
		asm.MOVO(x(12), x(14))
		asm.PMADDWL(x(13), x(14))
		asm.PADDL(x(14), x(sum))
	})
}
