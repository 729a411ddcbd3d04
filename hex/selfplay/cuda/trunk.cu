// The trunk of a network of 64 channels, in half precision on Hopper's tensor cores. Layer 0 is the stem, and
// each block has the next two. A board stays on the chip from its planes to its logits.
#include "tile.h"

// Arrays go by layer, and then by board. Inputs, slopes and marks are only for training.
struct Trunk {
  long long boards, layers;
  const Eight *weights, *pools; // for backward, transposed
  const float *biases, *policy;
  const Eight *planes;
  float *logits;
  float *pooled;   // each channel's mean, then its maximum: for each block that sees them, and at the end
  Eight *inputs;   // of each layer, and of the heads
  unsigned *marks; // which of those are above 0, and which are their channel's maximum
  const Pair *logitSlopes;
  const float *pooledSlopes;
  Eight *slopes; // of each layer's outputs
  float *sums;   // of those, by channel
  float *gradients;
  long long shares; // of the boards, for which gradients has the layer's

  INLINE long long at(int layer, const Group &g) const { return layer * boards + g.board; }
  INLINE unsigned *marksOf(int layer, const Group &g, int maxima) const { return marks + (2 * at(layer, g) + maxima) * Marks::WORDS * GROUP; }
};

INLINE bool pools(int layer) { return layer % 4 == 3; }

// The border is left out. Four more planes say which edges a cell is on, and the stem's weights make up for it.
INLINE void readPlanes(const Group &g, const Eight *planes) {
  for (int cell = member(); cell < CELLS; cell += GROUP) {
    int x = cell % COLUMNS, y = cell / COLUMNS, place = y * STRIDE + x;
    const Eight *from = planes + 2 * ((g.board * (ROWS + 2) + y + 1) * (COLUMNS + 2) + x + 1);
    g.sheet[place] = from[0], g.sheet[PITCH + place] = from[1];
    g.sheet[2 * PITCH + place] = {pair(y == 0, y == ROWS - 1), pair(x == 0, x == COLUMNS - 1)};
  }
}

template <bool training> INLINE void pool(const Trunk &a, const Group &g, const Tile &tile, int layer) {
  float *pooled = a.pooled + a.at(layer / 4, g) * 2 * CHANNELS;
  Marks maxima;
  EACH(which, 2) {
    Pair most = highest(tile, which);
    float mean = sum(tile, which) / CELLS;
    int i = channel(which) + quarter() % 2 * CHANNELS;
    g.vector[i] = pooled[i] = quarter() % 2 ? half(most, 0) : mean;
    if (training) EACH(j, PAIRS / 2) maxima.put(2 * j + which, equal(tile[2 * j + which], most));
  }
  if (training) maxima.store(a.marksOf(layer, g, 1));
}

// Makes a tile the input of a layer.
template <bool training> INLINE void activate(const Trunk &a, const Group &g, Tile &tile, int layer) {
  EACH(i, PAIRS) tile[i] = onBoard(higher(tile[i], 0), i);
  g.write(tile);
  if (training) {
    Marks active;
    EACH(i, PAIRS) active.put(i, above(tile[i], 0));
    active.store(a.marksOf(layer, g, 0));
  }
}

template <bool training> INLINE void forward(const Trunk &a) {
  Group g(a.boards);
  Tile stream = {}, tile = {};
  int layers = a.layers;
  g.fetch(a.weights, 0);
  readPlanes(g, a.planes);
#pragma unroll 1
  for (int layer = 0; layer < layers; layer++) {
    publish<0>();
    if (layer + 1 < layers) g.fetch(a.weights, layer + 1);
    g.convolve(tile, layer);
    if (training) g.store(a.inputs + a.at(layer, g) * STORED);
    Pair biases[2];
    EACH(which, 2) {
      float bias = a.biases[layer * CHANNELS + channel(which)];
      if (pools(layer)) bias += total(dense(a.pools + layer / 4 * 16 * CHANNELS, g.vector, which));
      biases[which] = pair(bias, bias);
    }
    g.await(tile);
    EACH(i, PAIRS) tile[i] = plus(tile[i], biases[i % 2]);
    if (layer % 2 == 0) EACH(i, PAIRS) tile[i] = stream[i] = plus(stream[i], tile[i]);
    activate<training>(a, g, tile, layer + 1);
    if (pools(layer + 1) || layer + 1 == layers) pool<training>(a, g, tile, layer + 1);
  }
  syncGroup();
  if (training) g.store(a.inputs + a.at(layers, g) * STORED);
  for (int cell = member(); cell < CELLS; cell += GROUP) {
    float logit = 0;
    EACH(chunk, CHUNKS) logit += dot(g.sheet[chunk * PITCH + cell + cell / COLUMNS], a.policy + 8 * chunk);
    a.logits[g.board * CELLS + cell] = logit;
  }
}

KERNEL(evaluate, BOARDS * GROUP, Trunk) { forward<false>(a); }
KERNEL(forwardKeeping, BOARDS * GROUP, Trunk) { forward<true>(a); }

// Adds the slopes that reach a channel through its mean and its maximum.
INLINE void unpool(Tile &tile, const Marks &maxima, int which, float mean, float most) {
  float ties = 0;
  EACH(w, Marks::WORDS) ties += __popc(maxima.words[w] & 0x55555555u << which);
  mean /= CELLS, most /= total(ties);
  Pair all = pair(mean, mean), few = pair(most, most);
  EACH(j, PAIRS / 2) tile[2 * j + which] = plus(plus(tile[2 * j + which], all), few & maxima[2 * j + which]);
}

KERNEL(backward, BOARDS * GROUP, Trunk) {
  Group g(a.boards);
  Tile stream = {}, tile;
  Marks marks;
  int layers = a.layers;
  g.fetch(a.weights, layers - 1);
  marks.load(a.marksOf(layers, g, 1));
  EACH(which, 2) {
    Pair policy = pair(a.policy[channel(which)], a.policy[channel(which)]);
    EACH(j, PAIRS / 2) tile[2 * j + which] = times(a.logitSlopes[g.board * PLACES / 2 + 4 * j + quarter()], policy);
    const float *slopes = a.pooledSlopes + g.board * 2 * CHANNELS + channel(which);
    unpool(tile, marks, which, slopes[0], slopes[CHANNELS]);
  }
  marks.load(a.marksOf(layers, g, 0));
#pragma unroll 1
  for (int layer = layers - 1;; layer--) {
    EACH(i, PAIRS) tile[i] &= marks[i];
    if (layer % 2 == 0) EACH(i, PAIRS) tile[i] = stream[i] = plus(stream[i], tile[i]);
    g.write(tile);
    EACH(which, 2) g.vector[channel(which) + quarter() % 2 * CHANNELS] = a.sums[a.at(layer, g) * CHANNELS + channel(which)] = sum(tile, which);
    publish<0>();
    if (layer == 0) break;
    if (layer > 1) g.fetch(a.weights, layer - 1);
    g.convolve(tile, layer);
    g.store(a.slopes + a.at(layer, g) * STORED);
    marks.load(a.marksOf(layer, g, 0));
    float slopes[2] = {};
    if (pools(layer)) EACH(which, 2) slopes[which] = dense(a.pools + layer / 4 * 16 * CHANNELS, g.vector, which);
    g.await(tile);
    if (pools(layer)) {
      Marks maxima;
      maxima.load(a.marksOf(layer, g, 1));
      EACH(which, 2) {
        // Two quarters have the mean's, and two the maximum's.
        float slope = slopes[which] + __shfl_xor_sync(ALL, slopes[which], 1);
        int first = threadIdx.x % 32 - quarter();
        unpool(tile, maxima, which, __shfl_sync(ALL, slope, first), __shfl_sync(ALL, slope, first + 2));
      }
    }
  }
  g.store(a.slopes + a.at(0, g) * STORED);
}

// A block finds one layer's gradient over a share of the boards, with a group for each tap.
KERNEL(differentiate, TAPS * GROUP, Trunk) {
  int shares = a.shares, layer = blockIdx.x / shares, share = blockIdx.x % shares, tap = group();
  int first = share * a.boards / shares, count = (share + 1) * a.boards / shares - first;
  auto sheet = [](int i, int which) { return shared() + (i % STAGES * 2 + which) * SHEET + HALO; };
  auto fetch = [&](int i) {
    long long start = (layer * a.boards + first + i) * STORED;
    for (int k = threadIdx.x; k < STORED && i < count; k += TAPS * GROUP) {
      copyLater(sheet(i, 0) + k + k / PLACES * HALO, a.slopes + start + k);
      copyLater(sheet(i, 1) + k + k / PLACES * HALO, a.inputs + start + k);
    }
    closeCopies();
  };
  clearShared(shared(), 2 * STAGES * SHEET);
  for (int i = 0; i < STAGES - 1; i++) fetch(i);
  float sums[32] = {};
#pragma unroll 1
  for (int i = 0; i < count; i++) {
    publish<STAGES - 2>();
    fetch(i + STAGES - 1);
    Matrix slopes = matrix(sheet(i, 0), 8, PITCH), inputs = matrix(sheet(i, 1) + offset(tap), 8, PITCH);
    EACH(k, 32) pin(sums[k]);
    beginProducts();
    EACH(k, (PLACES + 15) / 16) multiplyTransposed(sums, slopes + 16 * k, inputs + 16 * k, 1);
    closeProducts();
    awaitProducts();
    EACH(k, 32) pin(sums[k]);
  }
  EACH(k, 32) a.gradients[((blockIdx.x * CHANNELS + channel(k / 2 % 2)) * TAPS + tap) * CHANNELS + k / 4 * 8 + 2 * quarter() + k % 2] = sums[k];
}
