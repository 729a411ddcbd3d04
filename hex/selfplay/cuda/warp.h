// A warp plays one game. Its 32 lanes take every branch together, and each holds a row of the board or a move.
#pragma once

constexpr unsigned ALL = ~0u;
using Key = unsigned long long;

INLINE int lane() { return threadIdx.x; }
INLINE unsigned where(bool so) { return __ballot_sync(ALL, so); }
INLINE int lowest(unsigned bits) { return __ffs(bits) - 1; }
template <class T> INLINE T of(int other, T own) { return __shfl_sync(ALL, own, other & 31); }

INLINE float total(float x) {
  for (int mask = 16; mask; mask /= 2) x += __shfl_xor_sync(ALL, x, mask);
  return x;
}

INLINE float greatest(float x) {
  for (int mask = 16; mask; mask /= 2) x = fmaxf(x, __shfl_xor_sync(ALL, x, mask));
  return x;
}

// The finaliser of SplitMix64.
INLINE Key mixed(Key x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// Returns a number between 0 and 1 that a seed decides.
INLINE float uniform(Key seed) { return ((mixed(seed) >> 41) + 0.5f) / (1 << 23); }
