// One board's activations, which a group of 128 threads keeps in its registers from layer to layer.
//
// A board's places are its cells by rows, with a zero after each row. A kernel's tap is then an offset, and
// a layer is seven products of 64 outputs by all the places. fused.py defines the sizes:
//
//	COLUMNS, ROWS   of the board
//	SPAN, SPANS     the places in one product, and the products that cover the board
//	HALO            the zeros before and after the places, in shared memory
//	BOARDS          in a block
//	STAGES          the boards that the weights' gradient has in shared memory
#pragma once

#define EACH(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)

constexpr unsigned ALL = ~0u;
constexpr int GROUP = 128, CHANNELS = 64, CHUNKS = CHANNELS / 8, TAPS = 7, CELLS = COLUMNS * ROWS;
constexpr int STRIDE = COLUMNS + 1, PLACES = SPAN * SPANS, PITCH = PLACES + HALO;
// These count Eights, each of which has eight channels. Shared memory has a sheet for each board: all the
// places of one chunk of channels, then the next. A layer's weights go by tap, chunk of inputs, and output.
constexpr int SHEET = CHUNKS * PITCH + HALO + 8, STORED = CHUNKS * PLACES, LAYER = TAPS * CHUNKS * CHANNELS;

INLINE int offset(int tap) { return tap < 2 ? tap - STRIDE - 1 : tap < 5 ? tap - 3 : tap + STRIDE - 5; }

// A thread has two channels, and two places in every eight. Its pair i is of channel(i % 2).
constexpr int PAIRS = PLACES / 4;
using Tile = Pair[PAIRS];

// The shuffle tells the compiler that a warp's lanes agree, which keeps addresses out of their registers.
INLINE int group() { return __shfl_sync(ALL, threadIdx.x / GROUP, 0); }
INLINE int member() { return threadIdx.x % GROUP; }
INLINE int quarter() { return threadIdx.x % 4; }
INLINE int channel(int which) { return member() / 32 * 16 + member() % 32 / 4 + 8 * which; }
INLINE bool isCell(int place) { return place < ROWS * STRIDE && place % STRIDE < COLUMNS; }

// Returns a pair with zeros where its places are not cells.
INLINE Pair onBoard(Pair p, int i) {
  unsigned cells = 0;
  EACH(k, 8) cells |= isCell(i / 2 * 8 + k) << (k / 2 + k % 2 * 16);
  return cells == 0x000f000f ? p : p & (cells >> quarter() & 0x00010001) * 0xffff;
}

// Marks has a bit for each half of a tile.
struct Marks {
  static constexpr int WORDS = (PAIRS + 15) / 16;
  unsigned words[WORDS] = {};

  INLINE void put(int i, Pair mask) { words[i / 16] |= mask & 0x00010001u << i % 16; }
  INLINE Pair operator[](int i) const { return (words[i / 16] >> i % 16 & 0x00010001) * 0xffff; }
  INLINE void store(unsigned *to) const { EACH(w, WORDS) to[w * GROUP + member()] = words[w]; }
  INLINE void load(const unsigned *from) { EACH(w, WORDS) words[w] = from[w * GROUP + member()]; }
};

// Adds up the four threads that share a channel.
INLINE float total(float x) {
  x += __shfl_xor_sync(ALL, x, 1);
  return x + __shfl_xor_sync(ALL, x, 2);
}

INLINE float sum(const Tile &tile, int which) {
  Pair both = 0;
  EACH(j, PAIRS / 2) both = plus(both, tile[2 * j + which]);
  return total(half(both, 0) + half(both, 1));
}

INLINE Pair highest(const Tile &tile, int which) {
  Pair most = 0;
  EACH(j, PAIRS / 2) most = higher(most, tile[2 * j + which]);
  most = higher(most, most << 16 | most >> 16);
  most = higher(most, __shfl_xor_sync(ALL, most, 1));
  return higher(most, __shfl_xor_sync(ALL, most, 2));
}

INLINE float dot(Eight e, const float *x) {
  float sum = 0;
  EACH(k, 8) sum += half(e.pairs[k / 2], k % 2) * x[k];
  return sum;
}

// Returns the thread's quarter of a channel's row of a 64x128 matrix, times a vector.
INLINE float dense(const Eight *rows, const float *vector, int which) {
  float sum = 0;
#pragma unroll 1
  for (int i = 4 * quarter(); i < 4 * quarter() + 4; i++) sum += dot(rows[16 * channel(which) + i], vector + 8 * i);
  return sum;
}

INLINE void clearShared(Eight *from, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) from[i] = {};
  __syncthreads();
}

// Group is a board's threads. A block's groups share each layer's weights, which arrive during the layer before.
struct Group {
  Eight *sheet = shared() + 2 * LAYER + group() * SHEET + HALO;
  float *vector = (float *)(shared() + 2 * LAYER + BOARDS * SHEET) + group() * 2 * CHANNELS;
  int board;

  // Spare groups repeat the last board.
  INLINE Group(int boards) : board(min(int(blockIdx.x * BOARDS + group()), boards - 1)) {
    clearShared(shared() + 2 * LAYER, BOARDS * SHEET);
  }

  INLINE void fetch(const Eight *weights, int layer) const {
    for (int i = threadIdx.x; i < LAYER; i += BOARDS * GROUP) copyLater(shared() + layer % 2 * LAYER + i, weights + layer * LAYER + i);
    closeCopies();
  }

  INLINE void write(const Tile &tile) const {
    Eight *first = sheet + (member() / 32 * 2 + member() / 8 % 2) * PITCH + member() % 8;
    EACH(j, PAIRS / 2) storeColumns(first + 8 * j, tile[2 * j], tile[2 * j + 1]);
  }

  // Copies the sheet to the GPU's memory.
  INLINE void store(Eight *to) const {
    int chunk = member() / 16;
#pragma unroll 2
    for (int place = member() % 16; place < PLACES; place += 16) to[chunk * PLACES + place] = sheet[chunk * PITCH + place];
  }

  // Starts the convolution of the sheet.
  INLINE void convolve(Tile &sums, int layer) const {
    Matrix weights = matrix(shared() + layer % 2 * LAYER, CHANNELS, 8), inputs = matrix(sheet - HALO, PITCH, 8);
    EACH(i, PAIRS) pin(sums[i]);
    beginProducts();
    EACH(tap, TAPS) EACH(k, CHUNKS / 2) EACH(s, SPANS) {
      multiply(sums + s * SPAN / 4, weights + (tap * CHUNKS + 2 * k) * CHANNELS, inputs + (HALO + offset(tap) + 2 * k * PITCH + s * SPAN), tap + k > 0);
    }
    closeProducts();
  }

  // After this the sums are ready, and the sheet and the vector may be written.
  INLINE void await(Tile &sums) const {
    awaitProducts();
    EACH(i, PAIRS) pin(sums[i]);
    syncGroup();
  }
};
