
// Each game gives the colour of a side after some moves, a move's name, and a drawing.
// Drawing returns how the position is won, if it is.
function hexRules(svg) {
  const board = new HexBoard(svg);
  const colour = (moves, side) => ["black", "white"][moves[1] === "swap-sides" ? 1 - side : side];

  function stonesAfter(moves) {
    let stones = {};
    let last;
    moves.forEach((move, ply) => {
      if (move === "swap-pieces") {
        last = HexBoard.cell(...HexBoard.place(last).reverse());
        stones = { [last]: "white" };
      } else if (move === "pass") {
        last = undefined;
      } else if (move !== "swap-sides") {
        last = HexBoard.cell(...HexBoard.place(move.toLowerCase()));
        stones[last] = colour(moves.slice(0, ply), ply % 2);
      }
    });
    return { stones, last };
  }

  return {
    colour,
    moveName(game, move, tournament) {
      if (!tournament || !/\d/.test(move)) return move;
      const [column, row] = HexBoard.place(move.toLowerCase());
      return `${sizeOf(game)[0] - column} ${row + 1}`;
    },
    draw(game, moves, tournament) {
      const [width, height] = sizeOf(game);
      const view = { width, height, tournament, ...stonesAfter(moves) };
      board.show(view);
      return { black: "joins top and bottom", white: "joins left and right" }[view.stones[HexBoard.chain(view)[0]]];
    },
    sgf(game) {
      const moves = movesOf(game);
      const [width, height] = sizeOf(game);
      const letter = (known, side) => colour(known, side)[0].toUpperCase();
      const text = (value) => `[${value.replace(/[\\\]]/g, "\\$&")}]`;
      const how = game.fault ? (game.fault === "overrun" ? "T" : "F") : game.reason.endsWith(" joins its edges") ? "" : "R";
      return (
        `(;FF[4]GM[11]CA[UTF-8]AP[bitply:1]SZ[${width === height ? width : `${width}:${height}`}]GN${text(game.name)}` +
        [0, 1].map((side) => `P${letter(moves, side)}${text(playerOf(game, side).name)}`).join("") +
        `RE[${game.bothLose ? "Void" : `${letter(moves, game.winner)}+${how}`}]GC${text(game.reason)}\n` +
        moves.map((move, ply) => `;${letter(moves.slice(0, ply), ply % 2)}[${move.toLowerCase()}]`).join("") +
        ")\n"
      );
    },
  };
}

function dc3Rules(svg) {
  const colour = (_, side) => ["white", "black"][side];
  const centre = ([column, row]) => ({ x: 30 * column, y: 30 * row });
  svg.classList.add("squares");

  // A square is [column, row], counted from 1. As a key it is "column,row".
  function piecesAfter(start, moves) {
    const pieces = new Map();
    let from, to;
    start.split("/").forEach((row, y) => [...row].forEach((mark, x) => mark !== "." && pieces.set(`${x + 1},${y + 1}`, +mark)));
    moves.forEach((move, ply) => {
      const [column, row, direction] = move.toUpperCase().replace(/\s/g, "");
      const [across, down] = { N: [0, -1], S: [0, 1], E: [1, 0], W: [-1, 0] }[direction];
      [from, to] = [[+column, +row], [+column + across, +row + down]];
      pieces.delete(`${from}`);
      pieces.set(`${to}`, ply % 2);
    });
    return { pieces, from, to };
  }

  /** @returns {number[][] | undefined} the two ends of three in a line */
  function lineOf(pieces) {
    for (const [key, side] of pieces) {
      const [column, row] = key.split(",").map(Number);
      for (const [across, down] of [[1, 0], [0, 1], [1, 1], [1, -1]]) {
        const ends = [-1, 1].map((way) => [column + way * across, row + way * down]);
        if (ends.every((end) => pieces.get(`${end}`) === side)) return ends;
      }
    }
  }

  return {
    colour,
    moveName: (_, move) => move,
    draw(game, moves) {
      const [width, height] = sizeOf(game);
      const { pieces, from, to } = piecesAfter(report.boards[game.board].start, moves);
      const disc = (square, r, classes) => draw(svg, "circle", { cx: centre(square).x, cy: centre(square).y, r, class: classes, "data-on": square });
      svg.replaceChildren();
      svg.setAttribute("viewBox", `-4 -4 ${30 * width + 23} ${30 * height + 23}`);
      for (let column = 1; column <= width; column++) draw(svg, "text", centre([column, 0.2]), column);
      for (let row = 1; row <= height; row++) {
        draw(svg, "text", centre([0.2, row]), row);
        for (let column = 1; column <= width; column++) {
          draw(svg, "rect", { ...centre([column - 0.5, row - 0.5]), width: 30, height: 30, class: "cell" });
          if (pieces.has(`${column},${row}`)) disc([column, row], 11, `stone ${colour(moves, pieces.get(`${column},${row}`))}`);
        }
      }
      const line = lineOf(pieces)?.map(centre);
      if (line) draw(svg, "line", { x1: line[0].x, y1: line[0].y, x2: line[1].x, y2: line[1].y, class: "chain" });
      if (from) disc(from, 11, "left");
      if (to) disc(to, 3, "last");
      if (line) return "has three in a line";
      if (!game.fault && game.reason.endsWith(" has no legal move")) return `leaves ${playerOf(game, 1 - game.winner).name} no legal move`;
    },
  };
}

const rules = { hex: hexRules, dc3: dc3Rules }[report.game](byId("board"));
