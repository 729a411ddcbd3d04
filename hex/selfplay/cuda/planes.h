// The network's input, byte for byte as hex/internal/core makes it.
#pragma once
#include "board.h"

constexpr int FULL = 127, FAR = COLUMNS <= 11 && ROWS <= 11 ? 16 : 32, PLACES = (COLUMNS + 2) * (ROWS + 2);
__device__ const unsigned char NEARNESS[2 * FAR + 1] = {127, 100, 78, 61, 48, 38, 30, 24, 19, 15, 12, 10, 8, 6, 5, 4};
__device__ const unsigned char SLACK[2 * FAR + 1] = {127, 80, 50, 31, 19, 11, 6, 3, 1};
__device__ const unsigned char LENGTH[2 * FAR + 1] = {127, 127, 104, 86, 72, 60, 50, 42, 35, 29, 24, 20, 16, 13, 10, 8, 6, 4, 3, 2, 1};

enum Fact { EMPTY, MOVERS, OPPONENTS, VULNERABLE };

// Survey is in shared memory.
struct Survey {
  unsigned char from[2][2][2][CELLS]; // by whether it is the opponent's, whether it is plain distance, and the edge
  unsigned char facts[CELLS], liberties[CELLS];
  int shortest[2][2];
};

INLINE void put(unsigned char *byCell, Set cells, int number) {
  for (; cells; cells &= cells - 1) byCell[(lane() - 1) * COLUMNS + lowest(cells) - 1] = number;
}

// Routes holds what one player's paths can run through.
struct Routes {
  Set empty, stones[(CELLS + 2) / 2], liberties[(CELLS + 2) / 2];
  int groups = 0;

  INLINE Routes(const Board &b, int player, unsigned char *counts) : empty(b.empty()) {
    for (Set rest = b.stones(player); any(rest); groups++) {
      Set group = flood(first(rest), rest), free = beside(group) & empty;
      stones[groups] = group, liberties[groups] = free, rest ^= group;
      put(counts, group, min(8 * count(free), FULL));
    }
  }

  // Counts the empty cells from an edge to each cell. Without plain, a step needs two ways in.
  INLINE void measure(Set edge, bool plain, unsigned char *from) const {
    Set front = edge, crossed = 0, joined = 0, reached = 0;
    unsigned char ahead[(CELLS + 2) / 2];
    int left = 0;
    for (int g = 0; g < groups; g++) {
      if (any(stones[g] & edge)) front |= liberties[g], crossed |= stones[g];
      else ahead[left++] = g;
    }
    for (int steps = 0; steps < FAR; steps++) {
      put(from, crossed, steps), joined |= crossed, crossed = 0;
      Set fresh = front & empty & ~reached, once = 0, twice = 0;
      if (!any(fresh)) break;
      put(from, fresh, steps + 1), reached |= fresh;
      for (Set side : Ring(reached).sides) twice |= once & side, once |= side;
      front = plain ? once : twice;
      for (int i = left - 1; i >= 0; i--) {
        Set free = liberties[ahead[i]];
        if (int met = count(free & reached); met > !plain) front |= free, crossed |= stones[ahead[i]], ahead[i] = ahead[--left];
        else if (met) front |= free & once & ~beside(free & reached);
      }
    }
    put(from, inside() & ~reached & ~joined, FAR);
  }
};

INLINE void survey(const Board &b, Set vulnerable, Survey &s) {
  __syncwarp();
  put(s.facts, b.empty(), EMPTY), put(s.facts, vulnerable, VULNERABLE), put(s.liberties, b.empty(), 0);
#pragma unroll 1
  for (int other = 0; other < 2; other++) {
    Routes routes(b, b.turn ^ other, s.liberties);
    put(s.facts, b.stones(b.turn ^ other), MOVERS + other);
#pragma unroll 1
    for (int plain = 0; plain < 2; plain++) {
      auto &from = s.from[other][plain];
#pragma unroll 1
      for (int side = 0; side < 2; side++) routes.measure(edge(b.turn ^ other, side), plain, from[side]);
      int least = 2 * FAR;
      for (Set rest = routes.empty; rest; rest &= rest - 1) {
        int cell = (lane() - 1) * COLUMNS + lowest(rest) - 1;
        least = min(least, from[0][cell] + from[1][cell]);
      }
      s.shortest[other][plain] = __reduce_min_sync(ALL, least);
    }
  }
  __syncwarp();
}

// Returns a cell's index as the mover sees the board, perhaps rotated by 180 degrees.
INLINE int seen(int cell, int turn, bool rotated) {
  int index = turn == WHITE ? cell % COLUMNS * ROWS + cell / COLUMNS : cell;
  return rotated ? CELLS - 1 - index : index;
}

struct alignas(16) Place { unsigned char planes[16]; };

INLINE Place planesOf(const Survey &s, int cell, bool rotated) {
  Place p = {};
  bool stone = s.facts[cell] == MOVERS || s.facts[cell] == OPPONENTS;
  for (int other = 0; other < 2; other++) {
    p.planes[other] = s.facts[cell] == MOVERS + other ? FULL : 0;
    for (int side = 0; side < 2; side++) p.planes[2 + 2 * other + side] = NEARNESS[s.from[other][0][side ^ rotated][cell]];
    for (int plain = 0; plain < 2; plain++) {
      int a = s.from[other][plain][0][cell], b = s.from[other][plain][1][cell], shortest = s.shortest[other][plain];
      p.planes[6 + 4 * plain + other] = max(a, b) == FAR ? 0 : SLACK[max(a + b + stone - shortest, 0)];
      p.planes[8 + 4 * plain + other] = LENGTH[shortest];
    }
  }
  p.planes[14] = s.facts[cell] == VULNERABLE ? FULL : 0, p.planes[15] = s.liberties[cell];
  return p;
}

INLINE void writePlanes(const Board &b, Set vulnerable, bool rotated, Place *places) {
  Survey &s = *(Survey *)shared();
  survey(b, vulnerable, s);
  int columns = b.turn == WHITE ? ROWS : COLUMNS, rows = COLUMNS + ROWS - columns;
  for (int place = lane(); place < PLACES; place += 32) {
    int x = place % (columns + 2) - 1, y = place / (columns + 2) - 1, cell = b.turn == WHITE ? x * COLUMNS + y : y * COLUMNS + x;
    auto full = [](bool so) { return (unsigned char)(so * FULL); };
    Place p = {full(y < 0 || y == rows), full(x < 0 || x == columns), full(y < 0), full(y == rows), full(x < 0), full(x == columns)};
    places[place] = p.planes[0] | p.planes[1] ? p : planesOf(s, rotated ? CELLS - 1 - cell : cell, rotated);
  }
}
