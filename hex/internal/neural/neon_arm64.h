// The instructions that Go's assembler lacks. Registers are given by number, with the
// result first as in Arm's manual.

#define ENCODE(code, d, n, m) WORD $((code) | (m)<<16 | (n)<<5 | (d))

#define LDRQ(t, n, m)        ENCODE(0x3ce06800, t, n, m) // Qt, [Xn, Xm]
#define STRQ(t, n, m)        ENCODE(0x3ca06800, t, n, m)
#define SDOT(d, n, m, i)     ENCODE(0x4f80e000 | ((i)&1)<<21 | ((i)&2)<<10, d, n, m) // 4S, 16B, 4B[i]
#define SMULL_8H(d, n, m)    ENCODE(0x0e20c000, d, n, m)
#define SMULL2_8H(d, n, m)   ENCODE(0x4e20c000, d, n, m)
#define SMLAL_8H(d, n, m)    ENCODE(0x0e208000, d, n, m)
#define SMLAL2_8H(d, n, m)   ENCODE(0x4e208000, d, n, m)
#define SMULL_4S(d, n, m)    ENCODE(0x0e60c000, d, n, m)
#define SMLAL_4S(d, n, m)    ENCODE(0x0e608000, d, n, m)
#define SMLAL2_4S(d, n, m)   ENCODE(0x4e608000, d, n, m)
#define SADALP_4S(d, n)      ENCODE(0x4e606800, d, n, 0)
#define SQXTN_4H(d, n)       ENCODE(0x0e614800, d, n, 0)
#define SQXTN2_8H(d, n)      ENCODE(0x4e614800, d, n, 0)
#define SQXTN_8B(d, n)       ENCODE(0x0e214800, d, n, 0)
#define SQXTN2_16B(d, n)     ENCODE(0x4e214800, d, n, 0)
#define SQRDMULH_8H(d, n, m) ENCODE(0x6e60b400, d, n, m)
#define SQADD_8H(d, n, m)    ENCODE(0x4e600c00, d, n, m)
#define SMAX_16B(d, n, m)    ENCODE(0x4e206400, d, n, m)
#define FMUL_4S(d, n, m)     ENCODE(0x6e20dc00, d, n, m)
#define FADD_4S(d, n, m)     ENCODE(0x4e20d400, d, n, m)

// These it has, but not by number.
#define ZERO(d)   ENCODE(0x4f00e400, d, 0, 0) // MOVI 16B, #0
#define ST1_TWO(t, n) ENCODE(0x4c9fa400, t, n, 0) // {8H, 8H}, [Xn], #32
