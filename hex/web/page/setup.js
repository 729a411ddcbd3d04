// Setting up stones, which starts a new game and leaves the old one as it was.
import { hexView } from "../../../bitboard/view/hex.js";
import { app, enter } from "../../../bitboard/view/shell.js";
import { button, buttons, card, chips } from "../../../bitboard/view/widgets.js";
import { emptyBoard, gameFrom, positionOf, sizeName } from "./game.js";
import { sizeField } from "./parts.js";

/** @typedef {import("../../../bitboard/view/hex.js").Position} Position */

/** @type {{draft?: Position, tool: string}} */
export const setUp = { tool: "black" };

/** @param {Position | undefined} draft */
function redraft(draft) {
  setUp.draft = draft;
  app.render();
}

export const startSetUp = () => redraft({ ...positionOf(app.game.at), last: undefined });

/** @param {Position} draft @returns {import("../../../bitboard/view/shell.js").Drawing} */
export function drawSetUp(draft) {
  const colour = setUp.tool === "black" || setUp.tool === "white" ? setUp.tool : undefined;
  return {
    view: { ...hexView(draft), ghost: colour },
    status: ["Click a cell to place a stone, and again to remove it."],
    pick(cell) {
      const { [cell]: there, ...stones } = draft.stones;
      redraft({ ...draft, stones: colour && there !== colour ? { ...stones, [cell]: colour } : stones });
    },
    panel: [card("Set up", "",
      chips("Place", ["black", "white", "erase"], setUp.tool, (tool) => (setUp.tool = tool)),
      chips("To move", ["black", "white"], draft.turn, (turn) => (draft.turn = turn === "white" ? "white" : "black")),
      sizeField(draft.width === draft.height ? `${draft.width}` : sizeName(draft), (size) => (setUp.draft = emptyBoard(size))),
      buttons(button("done", "Study this", () => enter("study", gameFrom(draft)), "primary"),
        button("clear", "Clear", () => redraft(emptyBoard(sizeName(draft)))), button("abandon", "Cancel", () => redraft(undefined))))],
  };
}
