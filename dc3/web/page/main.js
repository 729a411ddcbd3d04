import { SquareBoard } from "../../../bitboard/view/board.js";
import { byId } from "../../../bitboard/view/dom.js";
import { gamesScreen, setUpOpening } from "../../../bitboard/view/library.js";
import { startApp } from "../../../bitboard/view/shell.js";
import { dc3Rules } from "./game.js";
import { playScreen } from "./play.js";
import { reviewScreen } from "./review.js";
import { studyScreen } from "./study.js";

const given = location.hash === "#given";
startApp(dc3Rules, new SquareBoard(byId("board")), { play: playScreen, study: studyScreen, review: reviewScreen, games: gamesScreen });
setUpOpening(given);
