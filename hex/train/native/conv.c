// The network's convolution and its gradients, for training on a processor with AVX2.
// Factors are rounded to 12 bits, which is finer than a GPU's bfloat16, and doubles the
// rate of multiplying. Arrays are by board, row, column and channel.
#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
  TAPS = 7,
  ROWS = 6,       // of a tile of sums: with its 16 columns, it fills the registers
  LARGEST = 2047, // the weights' gradient then fits 32 bits on any board; other sums have mixed signs
  FINER = 4,      // for weights, whose errors are the same at every cell
  MAX_CHANNELS = 96,
  MAX_PLACES = 21 * 21 + 1,
  MAX_LIST = TAPS * MAX_CHANNELS + ROWS,
};

typedef struct {
  int boards, rows, columns, inputs, outputs;
  int border; // 1 if the input has a cell more on each side; otherwise zeros stand there
} Shape;

// A Pair is two 16-bit factors, whose products go to one sum.
typedef int32_t Pair;

// One thread calls at a time.
static Pair factors[MAX_PLACES * MAX_CHANNELS], others[MAX_PLACES * MAX_CHANNELS];
static Pair weights[TAPS * MAX_CHANNELS * MAX_CHANNELS / 2];
static float sums[MAX_LIST * MAX_CHANNELS];

// multiply sets sums[i][j] to scale times the sum over k of a[starts[i] + steps[k]] * b[k][j].
static void multiply(const Pair *a, const int *starts, int count, const int *steps, int depth, const Pair *b,
                     int width, float scale) {
  for (int j = 0; j < width; j += 16)
    for (int i = 0; i < count; i += ROWS) {
      __m256i tile[ROWS][2] = {0};
      const Pair *row[ROWS];
      for (int r = 0; r < ROWS; r++) row[r] = a + starts[i + r < count ? i + r : i];
      for (int k = 0; k < depth; k++) {
        const __m256i_u *both = (const __m256i_u *)(b + k * width + j);
        __m256i left = both[0], right = both[1];
        for (int r = 0; r < ROWS; r++) {
          __m256i x = _mm256_set1_epi32(row[r][steps[k]]);
          // With the intrinsic for this sum, GCC copies every register at every step.
          __asm__("vpaddd %1, %0, %0" : "+x"(tile[r][0]) : "x"(_mm256_madd_epi16(x, left)));
          __asm__("vpaddd %1, %0, %0" : "+x"(tile[r][1]) : "x"(_mm256_madd_epi16(x, right)));
        }
      }
      for (int r = 0; r < ROWS; r++)
        for (int half = 0; half < 2; half++)
          _mm256_storeu_ps(sums + (i + r) * width + j + 8 * half, _mm256_cvtepi32_ps(tile[r][half]) * scale);
    }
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

// pack rounds the weights, and returns their unit. Backwards, outputs and inputs change
// places and the taps are turned round.
static float pack(const Shape *s, const float *w, int backwards) {
  float one = unit(w, s->outputs * TAPS * s->inputs, -1e30f) / FINER;
  int16_t *to = (int16_t *)weights;
  for (int o = 0; o < s->outputs; o++)
    for (int t = 0; t < TAPS; t++)
      for (int i = 0; i < s->inputs; i++) {
        int k = backwards ? (TAPS - 1 - t) * s->outputs + o : t * s->inputs + i;
        to[(backwards ? k / 2 * s->inputs + i : k / 2 * s->outputs + o) * 2 + k % 2] = (int32_t)rintf(*w++ / one);
      }
  return one;
}

typedef struct {
  int starts[MAX_LIST], steps[MAX_LIST];
} Walk;

// overCells has a sum for each cell, with a term for each tap and pair of channels.
static Walk overCells(const Shape *s, int channels) {
  Walk w;
  int pairs = channels / 2;
  for (int cell = 0; cell < s->rows * s->columns; cell++) w.starts[cell] = place(s, cell) * pairs;
  for (int k = 0; k < TAPS * pairs; k++) w.steps[k] = tap(s, k / pairs) * pairs + k % pairs;
  return w;
}

static int inputSize(const Shape *s) { return (s->rows + 2 * s->border) * (s->columns + 2 * s->border) * s->inputs; }

// forward sets y to the convolution of max(x, 0), plus each board's bias, plus skip if there is one.
void forward(const Shape *s, const float *x, const float *w, const float *bias, const float *skip, float *restrict y) {
  int cells = s->rows * s->columns, width = s->outputs;
  int16_t grid[MAX_PLACES * MAX_CHANNELS] = {0};
  float weight = pack(s, w, 0);
  Walk walk = overCells(s, s->inputs);
  for (int n = 0; n < s->boards; n++, x += inputSize(s), bias += width, y += cells * width) {
    float one = frame(s, grid, x, s->inputs, s->border, 0);
    multiply((Pair *)grid, walk.starts, cells, walk.steps, TAPS * s->inputs / 2, weights, width, one * weight);
    for (int at = 0; at < cells * width; at += width)
      for (int c = 0; c < width; c += 8)
        *(__m256_u *)(y + at + c) = *(__m256_u *)(sums + at + c) + *(__m256_u *)(bias + c);
    for (int i = 0; skip && i < cells * width; i++) y[i] += skip[n * cells * width + i];
  }
}

// where is the gradient of a ReLU.
static __m256 where(__m256 x, __m256 slope) { return _mm256_and_ps(slope, _mm256_cmp_ps(x, (__m256){0}, _CMP_GT_OQ)); }

static void interleave(Pair *restrict to, const int16_t *from, int count, int channels) {
  for (int i = 0; i < count; i++) to[i] = (uint16_t)from[i] | (uint32_t)(uint16_t)from[i + channels] << 16;
}

// backward sets dx, unless the input has a border, and adds to dbias and to dw, which is by
// tap, input and output.
void backward(const Shape *s, const float *x, const float *w, const float *dy, float *restrict dx,
              float *restrict dw, float *restrict dbias) {
  int cells = s->rows * s->columns, width = s->outputs, places = (s->rows + 2) * (s->columns + 2), depth = 0;
  int16_t grid[MAX_PLACES * MAX_CHANNELS] = {0}, slopes[MAX_PLACES * MAX_CHANNELS] = {0};
  float weight = pack(s, w, 1);
  // The weights' walk has a sum for each tap and input, with a term for each two cells of a row.
  Walk walk = overCells(s, width), across;
  for (int i = 0; i < TAPS * s->inputs; i++) across.starts[i] = tap(s, i / s->inputs) * s->inputs + i % s->inputs;
  for (int cell = 0; cell < cells; cell++)
    if (cell % s->columns % 2 == 0) across.steps[depth++] = place(s, cell) * s->inputs;
  for (int n = 0; n < s->boards; n++, x += inputSize(s), dy += cells * width, dbias += width) {
    float one = frame(s, grid, x, s->inputs, s->border, 0), slope = frame(s, slopes, dy, width, 0, -1e30f);
    interleave(factors, grid, places * s->inputs, s->inputs);
    for (int k = 0; k < depth; k++)
      interleave(others + k * width, slopes + (across.steps[k] / s->inputs + s->columns + 3) * width, width, width);
    multiply(factors, across.starts, TAPS * s->inputs, across.steps, depth, others, width, one * slope);
    for (int i = 0; i < TAPS * s->inputs * width; i++) dw[i] += sums[i];
    for (int c = 0; c < width; c += 8) {
      __m256 total = {0};
      for (int cell = 0; cell < cells; cell++) total += *(__m256_u *)(dy + cell * width + c);
      *(__m256_u *)(dbias + c) += total;
    }
    if (s->border) continue;
    multiply((Pair *)slopes, walk.starts, cells, walk.steps, TAPS * width / 2, weights, s->inputs, slope * weight);
    for (int i = 0, size = inputSize(s); i < size; i += 8, dx += 8)
      *(__m256_u *)dx = where(*(__m256_u *)(x + i), *(__m256_u *)(sums + i));
  }
}

// pool sets each board's row of pooled to its channels' means of max(x, 0), and then their maxima.
void pool(const Shape *s, const float *x, float *pooled) {
  int cells = s->rows * s->columns, width = s->inputs;
  for (int n = 0; n < s->boards; n++, x += cells * width, pooled += 2 * width)
    for (int c = 0; c < width; c += 8) {
      __m256 zero = {0}, total = zero, most = zero;
      for (int cell = 0; cell < cells; cell++) {
        __m256 value = _mm256_max_ps(*(__m256_u *)(x + cell * width + c), zero);
        total += value, most = _mm256_max_ps(most, value);
      }
      *(__m256_u *)(pooled + c) = total / (float)cells, *(__m256_u *)(pooled + width + c) = most;
    }
}

// unpool is the gradient of pool. Of cells that tie for a maximum, the first takes it.
void unpool(const Shape *s, const float *x, const float *pooled, const float *slopes, float *dx) {
  int cells = s->rows * s->columns, width = s->inputs;
  for (int n = 0; n < s->boards; n++, x += cells * width, dx += cells * width, pooled += 2 * width, slopes += 2 * width)
    for (int c = 0; c < width; c += 8) {
      __m256 each = *(__m256_u *)(slopes + c) / (float)cells, left = *(__m256_u *)(slopes + width + c);
      for (int at = c; at < cells * width; at += width) {
        __m256 value = *(__m256_u *)(x + at);
        __m256 taken = _mm256_and_ps(left, _mm256_cmp_ps(value, *(__m256_u *)(pooled + width + c), _CMP_EQ_OQ));
        *(__m256_u *)(dx + at) = where(value, each + taken);
        left -= taken;
      }
    }
}
