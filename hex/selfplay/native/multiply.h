// Multiplies matrices of small integers, which is nearly all the work of training.
#include <immintrin.h>
#include <stdint.h>

// Bytes would multiply twice as fast. But their rounding shifts all of a trained network's
// values one way, and training would then shift the true network's the other.
typedef uint16_t Factor;
// The weights' gradient then fits 32 bits on any board; other sums have mixed signs.
enum { MOST_INPUT = 2032, MOST_SLOPE = 2047, MOST_WEIGHT = 8191 };

// With intrinsics for these sums, GCC copies every register at every step.
#ifdef __AVX512VNNI__
enum { LANES = 16, VECTORS = 4 };
#define ADD_PRODUCTS(sum, x, y) __asm__("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(x), "v"(y))
#else
enum { LANES = 8, VECTORS = 2 };
#define ADD_PRODUCTS(sum, x, y) __asm__("vpaddd %1, %0, %0" : "+x"(sum) : "x"(_mm256_madd_epi16((__m256i)x, (__m256i)y)))
#endif

enum {
  ROWS = 6, // of a tile of sums: with its VECTORS, it fills the registers
  IN_WORD = 4 / sizeof(Factor),
  MAX_LIST = 384,
};

// A Word is some factors, whose products go to one sum.
typedef uint32_t Word;
typedef int32_t Ints __attribute__((vector_size(4 * LANES), aligned(4)));
typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4)));

// A Walk has a row of sums for each start, with a term for each step.
typedef struct {
  int count, depth, starts[MAX_LIST], steps[MAX_LIST];
} Walk;

// A Product sets out[i][j] to shift[j], plus scale[j] times the sum over k of
// a[starts[i] + steps[k]] * b[k][j], or adds that. Pitches are from one row to the next.
typedef struct {
  const Walk *walk;
  const Word *a, *b;
  const float *scale, *shift;
  float *out;
  int width, bPitch, outPitch, adds;
} Product;

// strip does a constant number of vectors of columns, from column j.
static inline __attribute__((always_inline)) void strip(const Product *p, int j, const int vectors) {
  const Walk *w = p->walk;
  for (int i = 0; i < w->count; i += ROWS) {
    Ints tile[ROWS][VECTORS] = {0};
    const Word *row[ROWS], *b = p->b + j;
    for (int r = 0; r < ROWS; r++) row[r] = p->a + w->starts[i + r < w->count ? i + r : i];
    for (int k = 0; k < w->depth; k++, b += p->bPitch) {
      Ints y[VECTORS];
#pragma GCC unroll 4
      for (int v = 0; v < vectors; v++) y[v] = ((const Ints *)b)[v];
#pragma GCC unroll 6
      for (int r = 0; r < ROWS; r++) {
        Ints x = (Ints){0} + (int32_t)row[r][w->steps[k]];
#pragma GCC unroll 4
        for (int v = 0; v < vectors; v++) ADD_PRODUCTS(tile[r][v], x, y[v]);
      }
    }
    const Floats *scale = (const Floats *)(p->scale + j), *shift = (const Floats *)(p->shift + j);
    float *out = p->out + i * p->outPitch + j;
    const int rows = w->count - i, pitch = p->outPitch, adds = p->adds;
#pragma GCC unroll 6
    for (int r = 0; r < ROWS; r++)
#pragma GCC unroll 4
      for (int v = 0; v < vectors; v++) {
        Floats *to = (Floats *)(out + r * pitch) + v, sum = __builtin_convertvector(tile[r][v], Floats) * scale[v] + shift[v];
        if (r < rows) *to = adds ? *to + sum : sum;
      }
  }
}

static __attribute__((noipa)) void multiply(const Product *p) {
  int j = 0;
  for (; j + VECTORS * LANES <= p->width; j += VECTORS * LANES) strip(p, j, VECTORS);
  for (; j + 2 * LANES <= p->width; j += 2 * LANES) strip(p, j, 2);
  if (j < p->width) strip(p, j, 1);
}
