// The instructions that the kernels need beyond CUDA's built-in functions. emulated.h has them all for a processor.
#pragma once

#define INLINE __device__ __forceinline__
#define KERNEL(name, threads, Arguments) extern "C" __global__ void __launch_bounds__(threads) name(const Arguments a)

using Pair = unsigned; // of halves
struct alignas(16) Eight { Pair pairs[4]; };

INLINE Eight *shared() {
  extern __shared__ __align__(128) Eight memory[];
  return memory;
}

INLINE Pair pair(float low, float high) {
  Pair p;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(p) : "f"(high), "f"(low));
  return p;
}

INLINE float half(Pair p, int high) {
  float x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"((unsigned short)(p >> 16 * high)));
  return x;
}

#define PAIRWISE(name, instruction)                            \
  INLINE Pair name(Pair a, Pair b) {                           \
    asm(instruction " %0, %0, %1;" : "+r"(a) : "r"(b));        \
    return a;                                                  \
  }
PAIRWISE(plus, "add.f16x2")
PAIRWISE(times, "mul.f16x2")
PAIRWISE(higher, "max.f16x2")
// These give a half of all ones, or of zeros.
PAIRWISE(above, "set.gt.u32.f16x2")
PAIRWISE(equal, "set.eq.u32.f16x2")

// The rest needs Hopper.

INLINE unsigned address(const Eight *inShared) { return __cvta_generic_to_shared(inShared); }

INLINE void syncGroup() { asm volatile("bar.sync %0, 128;" ::"r"(1 + threadIdx.x / 128) : "memory"); }

INLINE void copyLater(Eight *to, const Eight *from) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address(to)), "l"(from) : "memory");
}

INLINE void closeCopies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Lets the tensor cores see the block's writes, and all its closed copies but the last so many.
template <int pending> INLINE void publish() {
  asm volatile("cp.async.wait_group %0; fence.proxy.async;" ::"n"(pending) : "memory");
  __syncthreads();
}

// Stores two 8x8 matrices by their columns, whose places lanes 0 to 15 give.
INLINE void storeColumns(Eight *column, Pair first, Pair second) {
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" ::"r"(address(column)), "r"(first), "r"(second) : "memory");
}

// A Matrix is made of blocks of eight Eights, which are so far apart along the product's sum, and across it.
// Adding to it moves it by so many Eights.
using Matrix = unsigned long long;

INLINE Matrix matrix(const Eight *start, int along, int across) { return address(start) >> 4 & 0x3fff | along << 16 | Matrix(across) << 32; }

INLINE void beginProducts() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
INLINE void closeProducts() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }
INLINE void awaitProducts() { asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory"); }

// Keeps the compiler from moving a sum's uses past those three.
INLINE void pin(Pair &sum) { asm volatile("" : "+r"(sum)::"memory"); }
INLINE void pin(float &sum) { asm volatile("" : "+f"(sum)::"memory"); }

// fused.py writes out the two products, since they name every register.
