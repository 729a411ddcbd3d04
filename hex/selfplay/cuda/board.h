// The filled-in board of hex/internal/core, which it follows stone for stone.
#pragma once
#include "warp.h"

constexpr int CELLS = COLUMNS * ROWS, BLACK = 0, WHITE = 1;

// Lane y+1 has a set's row y, and bit x+1 its column x, which leaves room for the edges.
using Set = unsigned;

INLINE Set inside() { return lane() >= 1 && lane() <= ROWS ? (2u << COLUMNS) - 2 : 0; }
INLINE bool any(Set s) { return where(s); }
INLINE int count(Set s) { return __reduce_add_sync(ALL, __popc(s)); }
INLINE Set only(int cell) { return lane() == cell / COLUMNS + 1 ? 2u << cell % COLUMNS : 0; }
INLINE bool has(Set s, int cell) { return of(cell / COLUMNS + 1, s) >> cell % COLUMNS & 2; }
INLINE Set first(Set s) { return lane() == lowest(where(s)) ? s & -s : 0; }

INLINE Set edge(int player, int side) {
  return inside() & (player == WHITE ? (side ? 1u << COLUMNS : 2) : lane() == (side ? ROWS : 1) ? ALL : 0);
}

// Ring has the cells whose neighbour is in a set, for each side clockwise from the east.
struct Ring {
  Set sides[6];
  INLINE Ring(Set s) {
    Set up = of(lane() - 1, s), down = of(lane() + 1, s);
    sides[0] = s >> 1, sides[1] = down >> 1, sides[2] = down, sides[3] = s << 1, sides[4] = up << 1, sides[5] = up;
  }
  INLINE int at(int bit) const {
    int ring = 0;
    for (int side = 0; side < 6; side++) ring |= (sides[side] >> bit & 1) << side;
    return ring;
  }
};

INLINE Set beside(Set s) {
  Ring r(s);
  return r.sides[0] | r.sides[1] | r.sides[2] | r.sides[3] | r.sides[4] | r.sides[5];
}

INLINE Set flood(Set s, Set within) {
  for (Set more = s & within;;) {
    s = more | (within & ~(within + more)); // the carry runs east along a row
    if (more = s | (beside(s) & within); !any(more ^ s)) return s;
  }
}

// A pattern has core.Pattern's killers for Black in its low byte and for White in the high, and then this.
constexpr int DEAD = 0x80;
using Patterns = const unsigned short *;

struct Board {
  Set black, white; // with the edges
  int turn;

  static INLINE Board blank() {
    return {lane() == 0 || lane() == ROWS + 1 ? (4u << COLUMNS) - 1 : 0, inside() ? 2u << COLUMNS | 1 : 0, BLACK};
  }

  INLINE Set stones(int player) const { return (player == WHITE ? white : black) & inside(); }
  INLINE Set empty() const { return inside() & ~(black | white); }
  INLINE void place(int player, Set s) { black |= player == WHITE ? 0 : s, white |= player == WHITE ? s : 0; }

  INLINE Key key(Key salt) const {
    Key row = mixed(salt ^ (Key(black) << 32 | white << 8 | lane() << 1 | turn));
    return Key(__reduce_xor_sync(ALL, row >> 32)) << 32 | __reduce_xor_sync(ALL, unsigned(row));
  }

  // Returns 1 if the mover has won, -1 if it has lost, or 0.
  INLINE int proof() const {
    if (any(empty())) return 0;
    return any(flood(edge(BLACK, 0), stones(BLACK)) & edge(BLACK, 1)) == (turn == BLACK) ? 1 : -1;
  }

  // Fills a cell if it is dead or captured, and returns what it filled.
  INLINE Set fillAt(Set cell, Patterns patterns) {
    Ring b(black), w(white);
    auto ringAt = [&](int y, int x) { return of(y, b.at(x) | w.at(x) << 6); };
    int y = lowest(where(cell)), x = lowest(of(y, cell)), ring = ringAt(y, x), pattern = patterns[ring];
    if (pattern & DEAD) return place(__popc(ring >> 6) > __popc(ring & 63), cell), cell;
    for (; pattern; pattern &= pattern - 1) {
      int player = lowest(pattern) / 8, side = lowest(pattern) % 8;
      int px = x + (side < 2) - (side == 3 || side == 4), py = y + (side == 1 || side == 2) - (side > 3);
      if (patterns[ringAt(py, px)] >> (8 * player + (side + 3) % 6) & 1) {
        cell |= lane() == py ? 1u << px : 0;
        return place(player, cell), cell;
      }
    }
    return 0;
  }

  INLINE void fill(Set changed, Patterns patterns) {
    do {
      while (any(changed &= empty())) {
        Set cell = first(changed);
        changed = (changed ^ cell) | beside(fillAt(cell, patterns));
      }
      for (int player = BLACK; player <= WHITE; player++) {
        Set dead = empty() & ~flood(edge(player, 1), flood(edge(player, 0), stones(player) | empty()));
        place(!player, dead), changed |= beside(dead);
      }
    } while (any(changed & empty()));
  }

  INLINE void play(int cell, Patterns patterns) {
    place(turn, only(cell)), turn = !turn;
    fill(beside(only(cell)), patterns);
  }

  INLINE Set vulnerable(Patterns patterns) const {
    Ring b(black), w(white);
    Set cells = 0;
    for (Set rest = empty(); rest; rest &= rest - 1)
      if (patterns[b.at(lowest(rest)) | w.at(lowest(rest)) << 6] >> 8 * !turn & 63) cells |= rest & -rest;
    return any(cells ^ empty()) ? cells : 0;
  }
};
