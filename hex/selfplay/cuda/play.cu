// Self-play on a GPU. Each launch takes every game from one evaluation to the next. play.py defines the sizes,
// and served.go the parameters of the search.
#include "root.h"

using Word = unsigned short;
constexpr int DEEPEST = 64;
// A game that goes so many playouts without needing the network waits for the next launch, and holds no other up.
constexpr int MOST_PLAYOUTS = 6;

// Mail is in the processor's memory. From sides on, it is a game as file.go stores one, but for a gap after the moves.
struct Mail {
  Word started; // set with a new start, and cleared when its game has ended
  Word length;  // of turns
  Word sides, count, first, moves[CELLS], turns[(CELLS + 1) * (2 + 2 * MOST_TRIED)];
};

// State is each lane's own, and stays in its registers during a launch.
struct State {
  Board root;
  Key seed, salt, leafKey;
  Set leafMoves;
  unsigned now;
  int moves, length, depth, leafTurn;
  int visits;         // that the root's moves should have, or 0 before its search begins
  float last, chance; // the last search's value, and that of drawMoves
  bool playing, waiting, resigns, rotated;
};

struct Seat {
  State states[32];
  struct { short node, edge; } path[DEEPEST];
  Graph graph;
};

struct Table {
  Seat *seats;
  Mail *mail;
  Patterns patterns;
  Place *planes;
  struct { const float *logits, *odds; } black, white; // the answers, for the shape that each sees
  Key seed;
  long long *sizes;
};

struct Player : State {
  const Table &table;
  Seat &seat = table.seats[blockIdx.x];
  Mail &mail = table.mail[blockIdx.x];

  INLINE Key random() { return mixed(seed += 0x9e3779b97f4a7c15); }

  INLINE void start() {
    seed += mixed(table.seed + blockIdx.x), salt = random(), resigns = uniform(random()) < RESIGNING_SHARE;
    playing = true, moves = mail.count, length = visits = last = 0;
    Board stones = root = Board::blank();
    root.fill(inside(), table.patterns);
    for (int i = 0; i < moves; i++) {
      int cell = mail.moves[i];
      stones.place(stones.turn, only(cell)), stones.turn = !stones.turn;
      if (has(root.empty(), cell)) root.play(cell, table.patterns);
      else (root = stones).fill(inside(), table.patterns);
    }
  }

  INLINE void record(float value, float weight, int tried) {
    if (lane() == 0) mail.turns[length] = short(rintf(value * 32767)), mail.turns[length + 1] = int(rintf(weight * 64)) | tried << 8;
    length += 2;
  }

  INLINE void finish() {
    if (lane() == 0) mail.count = moves, mail.length = length, mail.started = 0;
    playing = false;
  }

  INLINE void finish(int proof, float weight) { record(proof, weight, 0x80), finish(); }

  // Ends a search, as player.go does.
  INLINE void move(const Node &n) {
    Edge e = n.edges[lane()];
    Target t = improved(n, chance);
    int best = lowest(where(t.rank == 0)), chosen = best, tried = __popc(where(t.share > 0));
    if (moves < COLUMNS) {
      float key = t.share / (1e-9f - logf(uniform(random() + lane())));
      chosen = lowest(where(key == greatest(key)));
    }
    float value = of(best, e.mean), weight = interest(n.own) * fminf(0.7f + 1.2f * fmaxf(t.surprise, 0), MOST_WEIGHT);
    bool resigned = resigns && value * last < 0 && fminf(fabsf(value), fabsf(last)) > RESIGNING_VALUE;
    record(resigned ? copysignf(1, value) : value, weight, tried);
    if (t.share > 0) {
      mail.turns[length + 2 * t.rank] = int(rintf(sqrtf(t.share) * 127)) << 9 | e.move;
      mail.turns[length + 2 * t.rank + 1] = (int(rintf(e.mean * 127)) & 255) | min(e.visits, 255) << 8;
    }
    length += 2 * tried, last = value, visits = 0;
    if (resigned) return finish();
    if (lane() == chosen) mail.moves[moves] = e.move;
    moves++, root.play(of(chosen, e.move), table.patterns);
  }

  INLINE void backUp(Outcome o) {
    while (depth > 0) depth--, o = seat.graph.nodes[seat.path[depth].node].learn(seat.path[depth].edge, o);
  }

  // Takes a playout from a node's edge to an outcome, or to a new position, which it returns in b.
  INLINE void descend(Board &b, int node, int edge) {
    for (;;) {
      Edge e = seat.graph.nodes[node].edges[lane()];
      seat.path[depth++] = {short(node), short(edge)};
      b.play(of(edge, e.move), table.patterns);
      if (int proof = b.proof()) return backUp(proved(proof));
      if (node = seat.graph.find(b.key(salt), now); node < 0) return void(waiting = true);
      Outcome o = seat.graph.nodes[node].outcome;
      if (o.visits > of(edge, e.visits) || o.proof || depth == DEEPEST) return backUp(o);
      if (edge = seat.graph.nodes[node].select(); edge < 0) return backUp(o);
    }
  }

  // Runs a playout, or makes a move.
  INLINE void step(Board &b) {
    now++, b = root;
    if (int proof = root.proof()) return finish(proof, 0);
    int node = seat.graph.find(root.key(salt), now);
    if (node < 0) return void(waiting = true);
    Node &n = seat.graph.nodes[node];
    if (n.outcome.proof) return finish(n.outcome.proof, interest(n.own));
    if (visits == 0) {
      visits = max(int(VISITS * fmaxf(interest(n.own), interest(last))), 1);
      chance = drawMoves(n, 1 + visits / VISITS_PER_DRAW, random());
    }
    if (int edge = mostUrgent(n, visits); edge >= 0) descend(b, node, edge);
    else move(n);
  }

  INLINE void advance() {
    if (waiting) {
      auto answers = leafTurn == WHITE ? table.white : table.black;
      Node &n = seat.graph.claim(leafKey, now);
      n.set(answers.odds[blockIdx.x], answers.logits + blockIdx.x * CELLS, leafMoves, leafTurn, rotated);
      backUp(n.outcome), waiting = false;
    }
    if (!playing && of(0, int(mail.started))) start();
    Board leaf;
#pragma unroll 1
    for (int i = 0; i < MOST_PLAYOUTS && playing && !waiting; i++) step(leaf);
    if (!waiting) return;
    // A random rotation keeps the network's errors from lining up.
    Set vulnerable = leaf.vulnerable(table.patterns);
    leafKey = leaf.key(salt), leafTurn = leaf.turn, leafMoves = leaf.empty() & ~vulnerable, rotated = random() & 1;
    writePlanes(leaf, vulnerable, rotated, table.planes + blockIdx.x * PLACES);
  }
};

KERNEL(advance, 32, Table) {
  State &kept = a.seats[blockIdx.x].states[lane()];
  Player player = {kept, a};
  player.advance();
  kept = player;
}

KERNEL(measure, 32, Table) { a.sizes[0] = sizeof(Seat), a.sizes[1] = sizeof(Mail), a.sizes[2] = sizeof(Survey); }
