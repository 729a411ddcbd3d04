import { HexBoard, SquareBoard, cellName, cellPlace } from "../../../bitboard/view/board.js";
import { byId } from "../../../bitboard/view/dom.js";
import { after, hexView, sgfValue } from "../../../bitboard/view/hex.js";
import { NOTATION, piecesView, slid, startingPieces } from "../../../bitboard/view/slides.js";
import { playerOf, report, sizeOf } from "./common.js";

/** @typedef {import("./common.js").Game} Game */
/**
 * @typedef {object} Replay
 * @property {(moves: string[], side: number) => string} colour of a side, after some moves
 * @property {(game: Game, move: string, tournament: boolean) => string} moveName
 * @property {(game: Game, moves: string[], tournament: boolean) => string | undefined} draw returns how the position is won, if it is
 * @property {(game: Game, moves: string[]) => string} [sgf]
 * @property {string} [key] to the notation
 */

/** @returns {Replay} */
function hexReplay() {
  const board = new HexBoard(byId("board"));
  const colour = (/** @type {string[]} */ moves, /** @type {number} */ side) => ["black", "white"][moves[1] === "swap-sides" ? 1 - side : side];
  const plain = (/** @type {string} */ move) => (/\d/.test(move) ? cellName(...cellPlace(move.toLowerCase())) : move);
  return {
    colour,
    moveName(game, move, tournament) {
      if (!tournament || !/\d/.test(move)) return move;
      const [column, row] = cellPlace(plain(move));
      return `${sizeOf(game)[0] - column} ${row + 1}`;
    },
    draw(game, moves, tournament) {
      const [width, height] = sizeOf(game);
      /** @type {import("../../../bitboard/view/hex.js").Position} */
      const start = { width, height, stones: {}, turn: "black" };
      const view = hexView(moves.reduce((position, move) => after(position, plain(move)), start));
      board.show({ ...view, tournament });
      return { black: "joins top and bottom", white: "joins left and right" }[view.stones[view.chain?.[0] ?? ""]];
    },
    sgf(game, moves) {
      const [width, height] = sizeOf(game);
      const letter = (/** @type {string[]} */ known, /** @type {number} */ side) => colour(known, side)[0].toUpperCase();
      const how = game.fault ? (game.fault === "overrun" ? "T" : "F") : game.reason.endsWith(" joins its edges") ? "" : "R";
      return (
        `(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[${width === height ? width : `${width}:${height}`}]GN${sgfValue(game.name)}` +
        [0, 1].map((side) => `P${letter(moves, side)}${sgfValue(playerOf(game, side).name)}`).join("") +
        `RE[${game.bothLose ? "Void" : `${letter(moves, game.winner)}+${how}`}]GC${sgfValue(game.reason)}\n` +
        moves.map((move, ply) => `;${letter(moves.slice(0, ply), ply % 2)}[${move.toLowerCase()}]`).join("") +
        ")\n"
      );
    },
  };
}

/** @returns {Replay} */
function dc3Replay() {
  const board = new SquareBoard(byId("board"));
  return {
    key: NOTATION,
    colour: (_, side) => ["white", "black"][side],
    moveName: (_, move) => move,
    draw(game, moves) {
      const view = piecesView(moves.reduce(slid, startingPieces(report.boards[game.board].start)));
      board.show(view);
      if (view.chain?.length) return "has three in a line";
      return !game.fault && game.reason.endsWith(" has no legal move") ? `leaves ${playerOf(game, 1 - game.winner).name} no legal move` : undefined;
    },
  };
}

export const rules = report.game === "hex" ? hexReplay() : dc3Replay();
