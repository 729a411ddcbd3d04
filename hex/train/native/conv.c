// The network's convolution and its gradients, for training on a processor with AVX2 or
// AVX-512. Factors are rounded to 12 bits, which is finer than bfloat16, multiplies as fast,
// and needs no newer processor. Arrays are by board, row, column and channel.
#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// A tile of sums is the largest that GCC keeps in registers.
#ifdef __AVX512VNNI__
enum { LANES = 16, VECTORS = 4, ROWS = 6 };
#else
enum { LANES = 8, VECTORS = 2, ROWS = 6 };
#endif

enum {
  TAPS = 7,
  LARGEST = 2047, // the weights' gradient then fits 32 bits on any board; other sums have mixed signs
  FINER = 4,      // for weights, whose errors are the same at every cell
  MAX_CHANNELS = 96,
  MAX_PLACES = 21 * 21 + 1,
  MAX_LIST = TAPS * MAX_CHANNELS + ROWS,
};

typedef int32_t Ints __attribute__((vector_size(4 * LANES), aligned(4)));
typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4)));

typedef struct {
  int boards, rows, columns, inputs, outputs;
  int border; // 1 if the input has a cell more on each side; otherwise zeros stand there
} Shape;

// A Pair is two 16-bit factors, whose products go to one sum.
typedef int32_t Pair;

// One thread calls at a time.
static _Alignas(64) Pair factors[MAX_PLACES * MAX_CHANNELS], others[MAX_PLACES * MAX_CHANNELS];
static _Alignas(64) float sums[MAX_LIST * MAX_CHANNELS];

// With intrinsics for these sums, GCC copies every register at every step.
#ifdef __AVX512VNNI__
#define ADD_PRODUCTS(sum, x, y) __asm__("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(x), "v"(y))
#else
#define ADD_PRODUCTS(sum, x, y) __asm__("vpaddd %1, %0, %0" : "+x"(sum) : "x"(_mm256_madd_epi16((__m256i)x, (__m256i)y)))
#endif

// A Walk has a sum for each start, with a term for each step.
typedef struct {
  int count, depth, starts[MAX_LIST], steps[MAX_LIST];
} Walk;

// strip does multiply's work for a constant number of vectors of columns.
static inline __attribute__((always_inline)) void strip(const int vectors, float *out, const Walk *w, const Pair *a,
                                                        const Pair *b, int width, float scale, int adds) {
  for (int i = 0; i < w->count; i += ROWS) {
    Ints tile[ROWS][VECTORS] = {0};
    const Pair *row[ROWS];
    for (int r = 0; r < ROWS; r++) row[r] = a + w->starts[i + r < w->count ? i + r : i];
    for (int k = 0; k < w->depth; k++) {
      Ints y[VECTORS];
#pragma GCC unroll 4
      for (int v = 0; v < vectors; v++) y[v] = ((const Ints *)(b + k * width))[v];
#pragma GCC unroll 6
      for (int r = 0; r < ROWS; r++) {
        Ints x = (Ints){0} + row[r][w->steps[k]];
#pragma GCC unroll 4
        for (int v = 0; v < vectors; v++) ADD_PRODUCTS(tile[r][v], x, y[v]);
      }
    }
#pragma GCC unroll 6
    for (int r = 0; r < ROWS; r++)
#pragma GCC unroll 4
      for (int v = 0; v < vectors; v++) {
        Floats *to = (Floats *)(out + (i + r) * width) + v, sum = __builtin_convertvector(tile[r][v], Floats) * scale;
        if (i + r < w->count) *to = adds ? *to + sum : sum;
      }
  }
}

// multiply sets out[i][j] to scale times the sum over k of a[starts[i] + steps[k]] * b[k][j], or adds that.
static __attribute__((noinline)) void multiply(float *out, const Walk *w, const Pair *a, const Pair *b, int width,
                                               float scale, int adds) {
  int j = 0;
  for (; j + VECTORS * LANES <= width; j += VECTORS * LANES) strip(VECTORS, out + j, w, a, b + j, width, scale, adds);
  for (; j + 2 * LANES <= width; j += 2 * LANES) strip(2, out + j, w, a, b + j, width, scale, adds);
  if (j < width) strip(1, out + j, w, a, b + j, width, scale, adds);
}

// unit returns what 1 stands for, once numbers no less than floor are rounded.
static float unit(const float *x, int count, float floor) {
  float most = 1e-20f;
  for (int i = 0; i < count; i++) most = fmaxf(most, fabsf(fmaxf(x[i], floor)));
  return most / LARGEST;
}

static int tap(const Shape *s, int t) { return (t + 1) / 3 * (s->columns + 2) + (t + (t > 1) + (t > 4)) % 3; }

// place is that of a cell's first tap, on a board with a border.
static int place(const Shape *s, int cell) { return cell / s->columns * (s->columns + 2) + cell % s->columns; }

// frame rounds one board into a grid with a border, and returns its unit.
static float frame(const Shape *s, int16_t *restrict grid, const float *x, int channels, int border, float floor) {
  int rows = s->rows + 2 * border, line = (s->columns + 2 * border) * channels;
  float one = unit(x, rows * line, floor), gain = 1 / one;
  for (int y = 0; y < rows; y++) {
    int16_t *to = grid + (y * (s->columns + 2) + (1 - border) * (s->columns + 3)) * channels;
    for (int i = 0; i < line; i++) to[i] = (int32_t)rintf(fmaxf(x[y * line + i], floor) * gain);
  }
  return one;
}

// pack rounds the weights, for going forwards and then backwards, where outputs and inputs
// change places and the taps are turned round.
void pack(const Shape *s, const float *w, int16_t *restrict packed, float *one) {
  int count = s->outputs * TAPS * s->inputs;
  float gain = FINER / unit(w, count, -1e30f);
  *one = 1 / gain;
  for (int o = 0; o < s->outputs; o++)
    for (int t = 0; t < TAPS; t++)
      for (int i = 0; i < s->inputs; i++) {
        unsigned k = t * s->inputs + i, back = (TAPS - 1 - t) * s->outputs + o;
        packed[(k / 2 * s->outputs + o) * 2 + k % 2] = packed[count + (back / 2 * s->inputs + i) * 2 + back % 2] =
            (int32_t)rintf(*w++ * gain);
      }
}

// overCells has a sum for each cell, with a term for each tap and pair of channels.
static Walk overCells(const Shape *s, int channels) {
  int pairs = channels / 2;
  Walk w = {.count = s->rows * s->columns, .depth = TAPS * pairs};
  for (int cell = 0; cell < w.count; cell++) w.starts[cell] = place(s, cell) * pairs;
  for (int k = 0; k < w.depth; k++) w.steps[k] = tap(s, k / pairs) * pairs + k % pairs;
  return w;
}

static int inputSize(const Shape *s) { return (s->rows + 2 * s->border) * (s->columns + 2 * s->border) * s->inputs; }

// forward sets y to the convolution of max(x, 0), plus each board's bias, plus skip if there is one.
void forward(const Shape *s, const float *x, const Pair *packed, const float *weight, const float *bias,
             const float *skip, float *restrict y) {
  int cells = s->rows * s->columns, width = s->outputs;
  _Alignas(64) int16_t grid[MAX_PLACES * MAX_CHANNELS] = {0};
  Walk walk = overCells(s, s->inputs);
  for (int n = 0; n < s->boards; n++, x += inputSize(s), bias += width, y += cells * width) {
    float one = frame(s, grid, x, s->inputs, s->border, 0);
    for (int at = 0; at < cells * width; at += width)
      for (int c = 0; c < width; c += LANES)
        *(Floats *)(y + at + c) = *(Floats *)(bias + c) + (skip ? *(Floats *)(skip + n * cells * width + at + c) : (Floats){0});
    multiply(y, &walk, (Pair *)grid, packed, width, one * *weight, 1);
  }
}

// where is the gradient of a ReLU.
static Floats where(Floats x, Floats slope) { return (Floats)((Ints)slope & (x > 0)); }

static void interleave(Pair *restrict to, const int16_t *from, int count, int channels) {
  for (int i = 0; i < count; i++) to[i] = (uint16_t)from[i] | (uint32_t)(uint16_t)from[i + channels] << 16;
}

// backward sets dx, unless the input has a border, and adds to dbias and to dw, which is by
// tap, input and output.
void backward(const Shape *s, const float *x, const Pair *packed, const float *weight, const float *dy,
              float *restrict dx, float *restrict dw, float *restrict dbias) {
  int cells = s->rows * s->columns, width = s->outputs, places = (s->rows + 2) * (s->columns + 2);
  _Alignas(64) int16_t grid[MAX_PLACES * MAX_CHANNELS] = {0}, slopes[MAX_PLACES * MAX_CHANNELS] = {0};
  // The weights' walk has a sum for each tap and input, with a term for each two cells of a row.
  Walk walk = overCells(s, width), across = {.count = TAPS * s->inputs};
  for (int i = 0; i < across.count; i++) across.starts[i] = tap(s, i / s->inputs) * s->inputs + i % s->inputs;
  for (int cell = 0; cell < cells; cell++)
    if (cell % s->columns % 2 == 0) across.steps[across.depth++] = place(s, cell) * s->inputs;
  for (int n = 0; n < s->boards; n++, x += inputSize(s), dy += cells * width, dbias += width) {
    float one = frame(s, grid, x, s->inputs, s->border, 0), slope = frame(s, slopes, dy, width, 0, -1e30f);
    interleave(factors, grid, places * s->inputs, s->inputs);
    for (int k = 0; k < across.depth; k++)
      interleave(others + k * width, slopes + (across.steps[k] / s->inputs + s->columns + 3) * width, width, width);
    multiply(dw, &across, factors, others, width, one * slope, 1);
    for (int c = 0; c < width; c += LANES) {
      Floats total = {0};
      for (int cell = 0; cell < cells; cell++) total += *(Floats *)(dy + cell * width + c);
      *(Floats *)(dbias + c) += total;
    }
    if (s->border) continue;
    multiply(sums, &walk, (Pair *)slopes, packed + across.count * width / 2, s->inputs, slope * *weight, 0);
    for (int i = 0, size = inputSize(s); i < size; i += LANES, dx += LANES)
      *(Floats *)dx = where(*(Floats *)(x + i), *(Floats *)(sums + i));
  }
}

// pool sets each board's row of pooled to its channels' means of max(x, 0), and then their maxima.
void pool(const Shape *s, const float *x, float *restrict pooled) {
  int cells = s->rows * s->columns, width = s->inputs;
  for (int n = 0; n < s->boards; n++, pooled += 2 * width) {
    float *restrict means = memset(pooled, 0, 2 * width * sizeof *pooled), *restrict most = pooled + width;
    for (int cell = 0; cell < cells; cell++, x += width)
      for (int c = 0; c < width; c++) means[c] += fmaxf(x[c], 0) * (1.0f / cells), most[c] = fmaxf(most[c], x[c]);
  }
}

// unpool is the gradient of pool. Of cells that tie for a maximum, the first takes it.
void unpool(const Shape *s, const float *x, const float *pooled, const float *slopes, float *dx) {
  int cells = s->rows * s->columns, width = s->inputs;
  for (int n = 0; n < s->boards; n++, x += cells * width, dx += cells * width, pooled += 2 * width, slopes += 2 * width)
    for (int c = 0; c < width; c += LANES) {
      Floats each = *(Floats *)(slopes + c) / (float)cells, left = *(Floats *)(slopes + width + c);
      for (int at = c; at < cells * width; at += width) {
        Floats value = *(Floats *)(x + at), taken = (Floats)((Ints)left & (value == *(Floats *)(pooled + width + c)));
        *(Floats *)(dx + at) = where(value, each + taken);
        left -= taken;
      }
    }
}
