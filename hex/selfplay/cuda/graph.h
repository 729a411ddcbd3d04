// One game's graph search, with the rules of search/mcts. Each lane has one of a node's edges.
#pragma once
#include "planes.h"

// A move's prior is stored by how far its logit is behind the best, until it has an edge.
constexpr int STEPS_PER_NAT = 16, TAKEN = 255;
constexpr float USUAL_DEVIATION = 0.25f, USUAL_WEIGHT = 2;

// Outcome is what is known of a position for its mover, or of a move for its player.
struct Outcome {
  float mean, square;
  int visits, proof;
};

INLINE Outcome proved(int proof) { return {float(proof), 1, 1, proof}; }

struct Edge : Outcome {
  float prior; // 0 in a spare lane
  int move;
};

// Every lane writes the same to a node's first fields, and has its own share of its arrays.
struct Node {
  Outcome outcome;
  float own, mass; // the network's value, and the sum of the moves' weights
  int untried;
  unsigned char behind[CELLS];
  Edge edges[32];

  static INLINE float weight(int behind) { return behind == TAKEN ? 0 : expf(-behind / float(STEPS_PER_NAT * POLICY_TEMPERATURE)); }

  INLINE void set(float odds, const float *logits, Set open, int turn, bool rotated) {
    float logit[(CELLS + 31) / 32], best = -1e9f, sum = 0;
    for (int i = 0; i < (CELLS + 31) / 32; i++) {
      int cell = 32 * i + lane();
      best = fmaxf(best, logit[i] = has(open, cell) ? logits[seen(cell, turn, rotated)] : -1e9f);
    }
    best = greatest(best);
    for (int i = 0, cell = lane(); i < (CELLS + 31) / 32; i++, cell += 32)
      if (cell < CELLS) sum += weight(behind[cell] = logit[i] == -1e9f ? TAKEN : int(fminf((best - logit[i]) * STEPS_PER_NAT + 0.5f, TAKEN - 1)));
    float value = tanhf(odds / 2);
    mass = total(sum), untried = count(open), own = value, outcome = {value, value * value, 1, 0}, edges[lane()] = {};
  }

  // Returns the likeliest move that has no edge, with a prior of 0 if there is none.
  INLINE Edge next() const {
    unsigned best = ALL;
    for (int cell = lane(); cell < CELLS; cell += 32) best = min(best, unsigned(behind[cell] << 16 | cell));
    best = __reduce_min_sync(ALL, best);
    return {{}, weight(best >> 16) / mass, int(best & 0xffff)};
  }

  // Returns the new edge's lane. There must be a spare one.
  INLINE int add(Edge e) {
    int left = untried - 1, spare = lowest(where(edges[lane()].prior == 0));
    if (lane() == spare) edges[spare] = e;
    if (lane() == e.move % 32) behind[e.move] = TAKEN;
    untried = left;
    return spare;
  }

  // Returns the lane of the highest score, where the likeliest untried move has a first-play value. It is -1 if no move is left.
  INLINE int pick(bool live, float value, float firstPlay, float exploration) {
    Edge e = edges[lane()], fresh = next();
    float score = live ? value + exploration * e.prior / (1 + e.visits) : -1e9f, best = greatest(score);
    bool room = where(e.prior == 0);
    if (room && fresh.prior > 0 && firstPlay + exploration * fresh.prior > best) return add(fresh);
    return lowest(where(live && score == best));
  }

  INLINE int select() {
    Edge e = edges[lane()];
    Outcome o = outcome;
    bool live = e.prior > 0 && e.proof == 0;
    float scale = 1 / fmaxf(1 - total(live ? 0 : e.prior), 1e-3f), visits = __reduce_add_sync(ALL, live ? e.visits : 0);
    float variance = fmaxf(o.square - o.mean * o.mean, 0) * o.visits + USUAL_DEVIATION * USUAL_DEVIATION * USUAL_WEIGHT;
    float deviation = sqrtf(variance / (o.visits - 1 + USUAL_WEIGHT)) / USUAL_DEVIATION;
    float firstPlay = o.mean - FPU_REDUCTION * sqrtf(total(live ? e.prior : 0) * scale);
    return pick(live, e.mean, firstPlay, EXPLORATION * (1 + VARIANCE_SCALING * (deviation - 1)) * sqrtf(visits + 1) * scale);
  }

  // Gives an edge a visit and its child's outcome, and returns the node's own afresh.
  INLINE Outcome learn(int which, Outcome child) {
    Edge e = edges[lane()];
    if (lane() == which) edges[which] = e = {{-child.mean, child.square, e.visits + 1, -child.proof}, e.prior, e.move};
    bool live = e.prior > 0 && e.proof == 0, won = where(e.proof > 0), open = where(live) || untried > 0;
    float most = greatest(live ? fmaxf(e.visits, 1) : 1), weight = e.proof < 0 ? 1 : e.visits;
    weight *= 1 - VALUE_WEIGHTING * (1 - weight / most);
    float all = total(weight) + 1;
    Outcome o = {(total(weight * e.mean) + own) / all, (total(weight * e.square) + own * own) / all, 1 + int(__reduce_add_sync(ALL, e.visits))};
    return outcome = won || !open ? proved(won ? 1 : -1) : o;
  }
};

// Graph keeps the nodes that were last used, in sets of 32.
struct Graph {
  Key keys[32 * SETS];
  unsigned used[32 * SETS];
  Node nodes[32 * SETS];

  // Returns the key's node, or -1.
  INLINE int find(Key key, unsigned now) {
    int slot = unsigned(key) % SETS * 32 + lane();
    bool found = keys[slot] == key;
    if (found) used[slot] = now;
    unsigned lanes = where(found);
    return lanes ? slot - lane() + lowest(lanes) : -1;
  }

  INLINE Node &claim(Key key, unsigned now) {
    int slot = unsigned(key) % SETS * 32 + lane();
    int oldest = lowest(where(used[slot] == __reduce_min_sync(ALL, used[slot])));
    if (lane() == oldest) keys[slot] = key, used[slot] = now;
    return nodes[slot - lane() + oldest];
  }
};
