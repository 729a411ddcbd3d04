package tablebase

// group holds one bit for each of 256 positions, a word for each symmetry.
type group [symmetries]uint64

func (g group) and(h group) group { return group{g[0] & h[0], g[1] & h[1], g[2] & h[2], g[3] & h[3]} }
func (g group) andNot(h group) group {
	return group{g[0] &^ h[0], g[1] &^ h[1], g[2] &^ h[2], g[3] &^ h[3]}
}

// transpose turns four interleaved 64x64 bit matrices over their diagonals. It
// swaps ever smaller corners, three sizes at a time on eight words in registers.
func transpose(dst, src *[64]group) {
	for s := range symmetries {
		for i := range 8 {
			a, b, c, d := src[i][s], src[i+8][s], src[i+16][s], src[i+24][s]
			e, f, g, h := src[i+32][s], src[i+40][s], src[i+48][s], src[i+56][s]
			const m32, m16, m8 = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
			a, e, b, f = swapCorners(a, e, b, f, 32, m32)
			c, g, d, h = swapCorners(c, g, d, h, 32, m32)
			a, c, b, d = swapCorners(a, c, b, d, 16, m16)
			e, g, f, h = swapCorners(e, g, f, h, 16, m16)
			dst[i][s], dst[i+8][s], dst[i+16][s], dst[i+24][s] = swapCorners(a, b, c, d, 8, m8)
			dst[i+32][s], dst[i+40][s], dst[i+48][s], dst[i+56][s] = swapCorners(e, f, g, h, 8, m8)
		}
		for i := range 8 {
			r := (*[8]group)(dst[8*i:])
			const m4, m2, m1 = 0x0f0f0f0f0f0f0f0f, 0x3333333333333333, 0x5555555555555555
			a, e, b, f := swapCorners(r[0][s], r[4][s], r[1][s], r[5][s], 4, m4)
			c, g, d, h := swapCorners(r[2][s], r[6][s], r[3][s], r[7][s], 4, m4)
			a, c, b, d = swapCorners(a, c, b, d, 2, m2)
			e, g, f, h = swapCorners(e, g, f, h, 2, m2)
			r[0][s], r[1][s], r[2][s], r[3][s] = swapCorners(a, b, c, d, 1, m1)
			r[4][s], r[5][s], r[6][s], r[7][s] = swapCorners(e, f, g, h, 1, m1)
		}
	}
}

// swapCorners exchanges the high fields of a with the low fields of b, and
// likewise for c and d.
func swapCorners(a, b, c, d uint64, width uint, low uint64) (uint64, uint64, uint64, uint64) {
	x, y := (a>>width^b)&low, (c>>width^d)&low
	return a ^ x<<width, b ^ x, c ^ y<<width, d ^ y
}
