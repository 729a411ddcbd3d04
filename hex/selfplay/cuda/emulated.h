// Runs the kernels on a processor, slowly, so that they can be tested without a GPU. Each thread is a
// coroutine that runs until it must wait for the others, so a missing barrier shows.
#pragma once

#include <algorithm>
#include <cmath>
#include <csetjmp>
#include <cstring>
#include <ucontext.h>

#define INLINE inline
#define __device__ static
#define KERNEL(name, threads, Arguments)                                                                \
  static void name##Thread(const Arguments &a);                                                         \
  extern "C" void name(int blocks, const Arguments &a) { run(blocks, threads, [&] { name##Thread(a); }); } \
  static void name##Thread(const Arguments &a)

using std::max, std::min;
using Pair = unsigned;
struct alignas(16) Eight { Pair pairs[4]; };

static struct { unsigned x; } threadIdx, blockIdx, blockDim;
static struct Thread { jmp_buf place; bool started, ended; char stack[1 << 15]; } threads[1024];
static jmp_buf scheduler;

static void yield() {
  if (!_setjmp(threads[threadIdx.x].place)) _longjmp(scheduler, 1);
}

template <class Work> static void run(unsigned blocks, unsigned count, Work given) {
  static Work *work;
  work = &given, blockDim.x = count;
  for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) {
    for (unsigned i = 0; i < count; i++) threads[i].started = threads[i].ended = false;
    while (!std::all_of(threads, threads + count, [](Thread &t) { return t.ended; }))
      for (threadIdx.x = 0; threadIdx.x < count; threadIdx.x++) {
        Thread &t = threads[threadIdx.x];
        if (t.ended || _setjmp(scheduler)) continue;
        if (t.started) _longjmp(t.place, 1);
        ucontext_t start;
        getcontext(&start);
        t.started = true, start.uc_stack.ss_sp = t.stack, start.uc_stack.ss_size = sizeof t.stack;
        makecontext(&start, [] { (*work)(), threads[threadIdx.x].ended = true, _longjmp(scheduler, 1); }, 0);
        setcontext(&start);
      }
  }
}

struct Barrier {
  unsigned long arrived;
  void wait(unsigned count) {
    for (unsigned long all = (arrived++ / count + 1) * count; arrived < all;) yield();
  }
};
static Barrier warps[32], groups[8], blocks[33];

INLINE void __syncwarp() { warps[threadIdx.x / 32].wait(32); }
INLINE void syncGroup() { groups[threadIdx.x / 128].wait(128); }
INLINE void __syncthreads() { blocks[blockDim.x / 32].wait(blockDim.x); }

// Returns every lane's value. Two sets take turns, since a lane may be one exchange ahead.
template <class T> INLINE T *gather(T own) {
  static T all[32][2][32];
  T *lanes = all[threadIdx.x / 32][warps[threadIdx.x / 32].arrived / 32 % 2];
  lanes[threadIdx.x % 32] = own;
  __syncwarp();
  return lanes;
}

template <class Join> INLINE unsigned reduce(unsigned own, Join join) {
  unsigned *lanes = gather(own), all = lanes[0];
  for (int i = 1; i < 32; i++) all = join(all, lanes[i]);
  return all;
}

template <class T> INLINE T __shfl_sync(unsigned, T own, int lane) { return gather(own)[lane & 31]; }
template <class T> INLINE T __shfl_xor_sync(unsigned, T own, int mask) { return gather(own)[threadIdx.x % 32 ^ mask]; }
INLINE unsigned __reduce_add_sync(unsigned, unsigned own) { return reduce(own, [](unsigned a, unsigned b) { return a + b; }); }
INLINE unsigned __reduce_xor_sync(unsigned, unsigned own) { return reduce(own, [](unsigned a, unsigned b) { return a ^ b; }); }
INLINE unsigned __reduce_min_sync(unsigned, unsigned own) { return reduce(own, [](unsigned a, unsigned b) { return min(a, b); }); }
INLINE unsigned __ballot_sync(unsigned, bool own) { return __reduce_add_sync(0, unsigned(own) << threadIdx.x % 32); }
INLINE int __popc(unsigned x) { return __builtin_popcount(x); }
INLINE int __ffs(unsigned x) { return __builtin_ffs(x); }

INLINE Eight *shared() {
  static Eight memory[227 * 1024 / sizeof(Eight)];
  return memory;
}

INLINE Pair pair(float low, float high) {
  _Float16 halves[] = {_Float16(low), _Float16(high)};
  return __builtin_bit_cast(Pair, halves);
}

INLINE float half(Pair p, int high) { return __builtin_bit_cast(_Float16, (unsigned short)(p >> 16 * high)); }
INLINE float half(const Eight &e, int i) { return half(e.pairs[i / 2], i % 2); }
INLINE Pair plus(Pair a, Pair b) { return pair(half(a, 0) + half(b, 0), half(a, 1) + half(b, 1)); }
INLINE Pair times(Pair a, Pair b) { return pair(half(a, 0) * half(b, 0), half(a, 1) * half(b, 1)); }
INLINE Pair higher(Pair a, Pair b) { return pair(max(half(a, 0), half(b, 0)), max(half(a, 1), half(b, 1))); }
INLINE Pair above(Pair a, Pair b) { return 0xffffu * (half(a, 0) > half(b, 0)) | 0xffff0000u * (half(a, 1) > half(b, 1)); }
INLINE Pair equal(Pair a, Pair b) { return 0xffffu * (half(a, 0) == half(b, 0)) | 0xffff0000u * (half(a, 1) == half(b, 1)); }

INLINE void copyLater(Eight *to, const Eight *from) { *to = *from; }
INLINE void closeCopies() {}
template <int pending> INLINE void publish() { __syncthreads(); }

INLINE void storeColumns(Eight *column, Pair first, Pair second) {
  Eight **columns = gather(column);
  for (int i = 0, lane = threadIdx.x % 32; i < 4; i++) {
    unsigned short bits = (i < 2 ? first : second) >> 16 * (i % 2);
    memcpy((char *)columns[i / 2 * 8 + lane % 4 * 2 + i % 2] + lane / 4 * 2, &bits, 2);
  }
}

struct Matrix {
  const Eight *start;
  int along, across;
  Matrix operator+(int eights) const { return {start + eights, along, across}; }
  float at(int i, int k, bool transposed) const {
    return half(start[i / 8 * across + k / 8 * along + (transposed ? k : i) % 8], (transposed ? i : k) % 8);
  }
};

INLINE Matrix matrix(const Eight *start, int along, int across) { return {start, along, across}; }
INLINE void beginProducts() {}
INLINE void closeProducts() {}
INLINE void awaitProducts() {}
template <class T> INLINE void pin(T &) {}

// Returns a thread's part of a product, by its number among the thread's.
INLINE float product(Matrix a, Matrix b, int i, bool transposed) {
  int t = threadIdx.x % 128, row = t / 32 * 16 + t % 32 / 4 + i / 2 % 2 * 8, column = i / 4 * 8 + t % 4 * 2 + i % 2;
  float sum = 0;
  for (int k = 0; k < 16; k++) sum += a.at(row, k, transposed) * b.at(column, k, transposed);
  return sum;
}

#ifdef SPAN
INLINE void multiply(Pair *sums, Matrix a, Matrix b, int adding) {
  for (int i = 0; i < SPAN / 4; i++) {
    Pair old = adding ? sums[i] : 0;
    sums[i] = pair(half(old, 0) + product(a, b, 2 * i, false), half(old, 1) + product(a, b, 2 * i + 1, false));
  }
}

INLINE void multiplyTransposed(float *sums, Matrix a, Matrix b, int adding) {
  for (int i = 0; i < 32; i++) sums[i] = (adding ? sums[i] : 0) + product(a, b, i, true);
}
#endif
