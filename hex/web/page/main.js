import { HexBoard } from "../../../bitboard/view/board.js";
import { byId } from "../../../bitboard/view/dom.js";
import { gamesScreen, setUpOpening } from "../../../bitboard/view/library.js";
import { startApp } from "../../../bitboard/view/shell.js";
import { hexRules } from "./game.js";
import { openingsScreen } from "./openings.js";
import { playScreen } from "./play.js";
import { puzzlesScreen } from "./puzzles.js";
import { reviewScreen } from "./review.js";
import { studyScreen } from "./study.js";

const given = location.hash === "#given";
startApp(hexRules, new HexBoard(byId("board")), { play: playScreen, study: studyScreen, review: reviewScreen, openings: openingsScreen, puzzles: puzzlesScreen, games: gamesScreen });
setUpOpening(given);
