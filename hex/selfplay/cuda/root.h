// The choice of a move and the policy's target, as search.go makes them.
#pragma once
#include "graph.h"

INLINE float merit(float value) { return atanhf(MERIT_STRETCH * value) / MERIT_STRETCH; }
INLINE float interest(float value) { return fminf(fmaxf((1 - value * value) / 0.3f, LEAST_INTEREST), 1); }

// Gives edges to about so many moves from a flattened policy. It returns the chance that the lane's edge had.
INLINE float drawMoves(Node &n, int draws, Key seed) {
  auto flattened = [](float prior) { return prior > 0 ? powf(prior, 1 / DRAW_TEMPERATURE) : 0; };
  float sum = flattened(n.edges[lane()].prior), chance = 1;
  for (int cell = lane(); cell < CELLS; cell += 32) sum += flattened(n.weight(n.behind[cell]) / n.mass);
  sum = total(sum);
  for (int cell = lane(); cell - lane() < CELLS; cell += 32) {
    float prior = cell < CELLS ? n.weight(n.behind[cell]) / n.mass : 0, own = fminf(draws * flattened(prior) / sum, 1);
    // A few lanes are left for PUCT.
    for (unsigned drawn = where(uniform(seed + cell) < own); drawn && __popc(where(n.edges[lane()].prior == 0)) > 6; drawn &= drawn - 1) {
      int from = lowest(drawn);
      float its = of(from, own);
      if (n.add({{}, of(from, prior), of(from, cell)}) == lane()) chance = its;
    }
  }
  return chance;
}

// Returns the lane of the move to visit next, or -1 once the moves have so many visits.
INLINE int mostUrgent(Node &n, int visits) {
  Edge e = n.edges[lane()];
  if (unsigned drawn = where(e.prior > 0 && e.visits == 0)) return lowest(drawn);
  int done = __reduce_add_sync(ALL, e.visits);
  if (done > 0 && (done >= visits || __popc(where(e.prior > 0)) + n.untried == 1)) return -1;
  float firstPlay = total(merit(e.mean) * e.visits) / max(done, 1) - FPU_REDUCTION * sqrtf(total(e.prior));
  return n.pick(e.prior > 0 && e.proof == 0, merit(e.mean), firstPlay, EXPLORATION * sqrtf(done));
}

// Target is a lane's part of the policy's target. Surprise is the whole target's.
struct Target {
  float share, surprise;
  int rank;
};

INLINE Target improved(const Node &n, float chance) {
  Edge e = n.edges[lane()];
  auto sharp = [](float prior) { return prior > 0 ? powf(prior, POLICY_TEMPERATURE) : 0; };
  float sharpMass = sharp(e.prior), standsFor = e.prior < n.next().prior ? 1 / chance : 1;
  for (int cell = lane(); cell < CELLS; cell += 32) sharpMass += sharp(n.weight(n.behind[cell]) / n.mass);
  float best = greatest(e.visits >= TRUSTED_SHARE * greatest(e.visits) ? merit(e.mean) : -1e9f), gap = fmaxf(best - merit(e.mean), 0);
  float pull = EXPLORATION / sqrtf(total(e.visits)) * e.prior * standsFor, low = 0, high = total(pull), sum = 0;
  Target t = {};
  for (int i = 0; i < 24; i++) {
    float level = (low + high) / 2;
    sum = total(t.share = pull / (level + gap));
    (sum > 1 ? low : high) = level;
  }
  for (int other = 0; other < 32; other++) {
    float its = of(other, t.share);
    t.rank += its > t.share || (its == t.share && other < lane());
  }
  t.share = t.rank < MOST_TRIED ? t.share / sum : 0, sharpMass = total(sharpMass);
  t.surprise = total(t.share > 0 ? t.share * logf(t.share * sharpMass / sharp(e.prior) / standsFor) : 0);
  return t;
}
