// The network's trunk and its gradient, for training on one core. Each convolution rounds
// its factors; the residual stream and its slopes stay in floating point. Arrays are by
// board, row, column and channel. One thread calls at a time.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "multiply.h"

enum {
  TAPS = 7,
  MAX_CHANNELS = 96,
  MAX_CELLS = 19 * 19,
  MAX_PLACES = 21 * 21 + 8,
  SKEW = 16,  // words added to a row, or rows a power of two apart would share the cache's sets
  CHUNK = 8,  // boards that go back through a block together, while its gradient is in the cache
  NOISE = 4096,
};

// Packed is a layer's weights, rounded, with what 1 stands for in each column.
typedef struct {
  _Alignas(64) Factor factors[TAPS * MAX_CHANNELS * MAX_CHANNELS];
  float unit[MAX_CHANNELS];
} Packed;

// Layer is as integer.py declares it. Each parameter is followed by its gradient.
typedef struct {
  float *weight, *dWeight, *bias, *dBias;
  float *pool, *dPool, *poolBias, *dPoolBias; // may be null
  int inputs, outputs;
  int border; // 1 if the input has a cell more on each side; otherwise zeros stand there
} Layer;

typedef struct {
  int boards, rows, columns, layers;
} Shape;

// Saved is what backward needs of one board's input to one layer.
typedef struct {
  float unit, pooled[2 * MAX_CHANNELS];
  int highest[MAX_CHANNELS]; // the cell of each channel's maximum
  _Alignas(64) Factor grid[];
} Saved;

static Packed (*packed)[2];
static char *saved;
static size_t savedBytes, savedRoom;
static _Alignas(64) float sums[MAX_CELLS * MAX_CHANNELS], inner[MAX_CELLS * MAX_CHANNELS], zeros[MAX_CHANNELS];
static _Alignas(64) Factor slopes[MAX_PLACES * MAX_CHANNELS];
static _Alignas(64) Word inputWords[MAX_PLACES * (MAX_CHANNELS + SKEW)], slopeWords[MAX_PLACES * MAX_CHANNELS];
static float noise[NOISE];

static unsigned draw(void) {
  static unsigned state;
  return (state = state * 1664525 + 1013904223) >> 16;
}

static Saved *savedAt(const Shape *s, int board, int layer) { return (Saved *)(saved + (board * s->layers + layer) * savedBytes); }

// A grid has a border. Where that is zeros, one column of it serves both sides.
static int pitch(const Shape *s, const Layer *l) { return s->columns + 1 + l->border; }
static int places(const Shape *s, const Layer *l) { return (s->rows + 2) * pitch(s, l) + 2 * IN_WORD; }
static int tap(int pitch, int t) { return (t + 1) / 3 * pitch + (t + (t > 1) + (t > 4)) % 3; }

// pack rounds the weights, for going forwards and then backwards, where outputs and inputs
// change places and the taps are turned round.
void pack(const Layer *layers, int count) {
  free(packed);
  if (!(packed = aligned_alloc(64, count * sizeof *packed))) abort();
  for (int n = 0; n < count; n++)
    for (int back = 0; back < 2; back++) {
      const Layer *l = &layers[n];
      Packed *p = &packed[n][back];
      int columns = back ? l->inputs : l->outputs, terms = back ? l->outputs : l->inputs;
      for (int j = 0; j < columns; j++) {
        float column[TAPS * MAX_CHANNELS], most = 1e-20f;
        for (int t = 0; t < TAPS; t++)
          for (int i = 0; i < terms; i++)
            column[t * terms + i] = l->weight[back ? (i * TAPS + TAPS - 1 - t) * l->inputs + j : (j * TAPS + t) * l->inputs + i];
        for (int k = 0; k < TAPS * terms; k++) most = fmaxf(most, fabsf(column[k]));
        float gain = MOST_WEIGHT / most;
        for (unsigned k = 0; k < TAPS * terms; k++)
          p->factors[(k / IN_WORD * columns + j) * IN_WORD + k % IN_WORD] = (int)rintf(column[k] * gain);
        p->unit[j] = most / MOST_WEIGHT;
      }
    }
}

// convolve takes a grid whose 1 stands for so much.
static void convolve(const Shape *s, const Layer *l, const Packed *p, const Factor *grid, int terms, int width, float one,
                     const float *bias, float *out, int adds) {
  int words = terms / IN_WORD, down = pitch(s, l);
  Walk w;
  w.count = w.depth = 0;
  for (int y = 0; y < s->rows; y++)
    for (int x = 0; x < s->columns; x++) w.starts[w.count++] = (y * down + x) * words;
  for (int t = 0; t < TAPS; t++)
    for (int i = 0; i < words; i++) w.steps[w.depth++] = tap(down, t) * words + i;
  float scale[MAX_CHANNELS];
  for (int j = 0; j < width; j++) scale[j] = one * p->unit[j];
  multiply(&(Product){&w, (const Word *)grid, (const Word *)p->factors, scale, bias, out, width, width, width, adds});
}

// pool adds to bias what the layer makes of each channel's mean and maximum of max(x, 0).
static void pool(const Layer *l, const float *x, int cells, Saved *in, float *bias) {
  int width = l->inputs;
  for (int c = 0; c < width; c += LANES) {
    Floats total = {0}, most = {0};
    Ints at = {0};
    for (int cell = 0; cell < cells; cell++) {
      Floats value = *(Floats *)(x + cell * width + c);
      Ints higher = value > most;
      total += (Floats)((Ints)value & (value > 0));
      most = (Floats)(((Ints)value & higher) | ((Ints)most & ~higher)), at = (cell & higher) | (at & ~higher);
    }
    *(Floats *)(in->pooled + c) = total / (float)cells, *(Floats *)(in->pooled + width + c) = most, *(Ints *)(in->highest + c) = at;
  }
  for (int o = 0; o < l->outputs; o++) {
    float sum = l->poolBias[o];
    for (int i = 0; i < 2 * width; i++) sum += l->pool[o * 2 * width + i] * in->pooled[i];
    bias[o] += sum;
  }
}

// apply sets out to a layer's result for max(x, 0), or adds that.
static void apply(const Shape *s, const Layer *layers, int n, int board, const float *x, float *out, int adds) {
  const Layer *l = &layers[n];
  Saved *in = savedAt(s, board, n);
  int rows = s->rows + 2 * l->border, line = (s->columns + 2 * l->border) * l->inputs;
  float most = 1e-20f, bias[MAX_CHANNELS];
  for (int i = 0; i < rows * line; i++) most = fmaxf(most, x[i]);
  memset(in->grid, 0, places(s, l) * l->inputs * sizeof(Factor));
  for (int y = 0; y < rows; y++) {
    Factor *restrict to = in->grid + (y * pitch(s, l) + (1 - l->border) * (pitch(s, l) + 1)) * l->inputs;
    for (int i = 0; i < line; i++) to[i] = (int)(fmaxf(x[y * line + i], 0) * (MOST_INPUT / most) + 0.5f);
  }
  in->unit = most / MOST_INPUT;
  memcpy(bias, l->bias, l->outputs * sizeof *bias);
  if (l->pool) pool(l, x, s->rows * s->columns, in, bias);
  convolve(s, l, &packed[n][0], in->grid, l->inputs, l->outputs, in->unit, bias, out, adds);
}

// forward sets stream to the trunk's result, before its last ReLU.
void forward(const Shape *s, const Layer *layers, const float *planes, float *stream) {
  int width = layers->outputs;
  savedBytes = (sizeof(Saved) + places(s, layers) * width * sizeof(Factor) + 63) / 64 * 64;
  if (savedRoom < s->boards * s->layers * savedBytes) {
    free(saved);
    if (!(saved = aligned_alloc(64, savedRoom = s->boards * s->layers * savedBytes))) abort();
  }
  for (int board = 0; board < s->boards; board++, stream += s->rows * s->columns * width) {
    apply(s, layers, 0, board, planes + board * (s->rows + 2) * (s->columns + 2) * layers->inputs, stream, 0);
    for (int n = 1; n < s->layers; n += 2) {
      apply(s, layers, n, board, stream, inner, 0);
      apply(s, layers, n + 1, board, inner, stream, 1);
    }
  }
}

// roundSlopes fills the grid of slopes, and returns its unit. Most slopes are far smaller
// than the largest, so they are rounded up or down at random, which is right on average.
static float roundSlopes(const Shape *s, const Layer *l, const float *dy) {
  int line = s->columns * l->outputs;
  float most = 1e-20f;
  for (int i = 0; i < s->rows * line; i++) most = fmaxf(most, fabsf(dy[i]));
  memset(slopes, 0, places(s, l) * l->outputs * sizeof(Factor));
  for (int y = 0; y < s->rows; y++) {
    Factor *restrict to = slopes + ((y + 1) * pitch(s, l) + 1) * l->outputs;
    const float *dither = noise + draw() % (NOISE - line);
    for (int i = 0; i < line; i++) to[i] = (int)(dy[y * line + i] * (MOST_SLOPE / most) + dither[i]) - (MOST_SLOPE + 1);
  }
  return most / MOST_SLOPE;
}

// addWeightSlopes sums over cells, so each word holds one channel of some places in a row.
static void addWeightSlopes(const Shape *s, const Layer *l, const Saved *in, float one) {
  int down = pitch(s, l), inputs = l->inputs, outputs = l->outputs, skewed = inputs + SKEW;
  Walk w;
  w.count = outputs, w.depth = ((s->rows - 1) * down + s->columns + IN_WORD - 1) / IN_WORD;
  for (int o = 0; o < outputs; o++) w.starts[o] = o;
  for (int k = 0; k < w.depth; k++) {
    const Factor *from = slopes + (down + 1 + k * IN_WORD) * outputs;
    w.steps[k] = k * outputs;
    for (int o = 0; o < outputs; o++) {
      Word word = 0;
      for (int i = 0; i < IN_WORD; i++) word |= (Word)from[i * outputs + o] << 32 / IN_WORD * i;
      slopeWords[k * outputs + o] = word;
    }
  }
  for (int place = places(s, l) - 1; place >= 0; place--) {
    Word *restrict to = inputWords + place * skewed;
    const Word *restrict next = to + skewed;
    for (int i = 0; i < inputs; i++) to[i] = next[i] << 32 / IN_WORD | in->grid[place * inputs + i];
  }
  float scale[MAX_CHANNELS];
  for (int i = 0; i < inputs; i++) scale[i] = one * in->unit;
  for (int t = 0; t < TAPS; t++)
    multiply(&(Product){&w, slopeWords, inputWords + tap(down, t) * skewed, scale, zeros, l->dWeight + t * inputs, inputs,
                        IN_WORD * skewed, TAPS * inputs, 1});
}

// unapply adds to a layer's gradients. Unless dx is null, it sets dx to the input's slopes, or adds those.
static void unapply(const Shape *s, const Layer *layers, int n, int board, const float *dy, float *dx, int adds) {
  const Layer *l = &layers[n];
  const Saved *in = savedAt(s, board, n);
  int cells = s->rows * s->columns, width = l->outputs;
  float dBias[MAX_CHANNELS] = {0}, dPooled[2 * MAX_CHANNELS] = {0}, one = roundSlopes(s, l, dy);
  for (int cell = 0; cell < cells; cell++)
    for (int o = 0; o < width; o++) dBias[o] += dy[cell * width + o];
  for (int o = 0; o < width; o++) l->dBias[o] += dBias[o];
  addWeightSlopes(s, l, in, one);
  if (!dx) return;
  for (int o = 0; l->pool && o < width; o++) {
    l->dPoolBias[o] += dBias[o];
    for (int i = 0; i < 2 * width; i++) {
      l->dPool[o * 2 * width + i] += dBias[o] * in->pooled[i];
      dPooled[i] += dBias[o] * l->pool[o * 2 * width + i];
    }
  }
  for (int c = 0; c < width; c++) dPooled[c] /= cells;
  convolve(s, l, &packed[n][1], slopes, width, width, one, dPooled, sums, 0);
  for (int c = 0; l->pool && c < width; c++) sums[in->highest[c] * width + c] += dPooled[width + c];
  for (int y = 0, line = s->columns * width; y < s->rows; y++) {
    const Factor *restrict active = in->grid + ((y + 1) * pitch(s, l) + 1) * width;
    float *restrict to = dx + y * line;
    for (int i = 0; i < line; i++) { // as a choice, GCC would not make vectors of it
      float slope = sums[y * line + i] * fminf(active[i], 1);
      to[i] = adds ? to[i] + slope : slope;
    }
  }
}

// backward adds to the gradients, given the slopes of the last forward's stream, which it overwrites.
void backward(const Shape *s, const Layer *layers, float *stream) {
  int size = s->rows * s->columns * layers->outputs;
  for (int i = 0; i < NOISE; i++) noise[i] = MOST_SLOPE + 1 + (draw() % 64 + 0.5f) / 64; // so that a cast rounds down
  for (int first = 0; first < s->boards; first += CHUNK)
    for (int n = s->layers - 1; n >= 0; n -= 2)
      for (int board = first; board < first + CHUNK && board < s->boards; board++) {
        unapply(s, layers, n, board, stream + board * size, n ? inner : 0, 0);
        if (n) unapply(s, layers, n - 1, board, inner, stream + board * size, 1);
      }
}
