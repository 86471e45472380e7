// The shapes that the page's modules and the server share. Nothing here is sent to the browser.

type Side = "black" | "white";
type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
type Foul = "overline" | "double-four" | "double-three";
/** Such as "h8". */
type Point = string;
/** Such as "15x15". */
type Size = string;

interface Setup {
  black: Point[];
  white: Point[];
  toMove: Side;
}

/** Moves from a starting position. */
interface Line {
  rule: Rule;
  size: Size;
  setup: Setup | null;
  moves: Point[];
}

interface Result {
  /** Null for a draw. */
  winner: Side | null;
  reason: "five" | "foul" | "full-board" | "resignation" | "time" | "recorded";
}

/** The referee's word on the position at the end of a line. */
interface Verdict {
  toMove: Side;
  result: Result | null;
  five: Point[];
  forbidden: { point: Point; foul: Foul }[];
  /** The only point that may be played, if there is just one. */
  required: Point | null;
}

interface Player {
  /** Null for a person. */
  level: number | null;
  name: string | null;
}

interface TimeLimit {
  totalMs: number;
  incrementMs: number;
}

/** What a file or the list of games tells about a game. */
interface Sheet {
  line: Line;
  /** Milliseconds for each move. */
  times: number[];
  players: Record<Side, Player>;
  result: Result | null;
}

interface Game extends Sheet {
  id: string;
  limit: TimeLimit | null;
  /** Moves taken back, the next to redo last. */
  undone: { point: Point; ms: number }[];
  /** Other lines from the same start, each whole. */
  variations: Point[][];
}

interface ListedGame extends Sheet {
  id: string;
  updated: number;
}

/** Tells the server whose copy a save continues, so that two tabs cannot overwrite each other. */
interface Lineage {
  editor: string;
  /** `updated` of the copy that the editor opened. */
  basis: number | null;
}

interface SavedGame extends Lineage {
  version: 1;
  updated: number;
  game: Game;
}

/** Everything that the board shows. */
interface Scene {
  game: Game;
  mode: "play" | "study" | "setup";
  /** In study, the index of the variation shown, or null for the game itself. */
  variation: number | null;
  /** In study, how many moves are shown. */
  ply: number;
  /** The position being set up. */
  draft: Setup;
  /** Why the clocks and the computer are stopped, if they are. */
  paused: "by-choice" | "no-engine" | null;
}

interface State extends Scene {
  verdict: Verdict;
}

type Job = { kind: "move"; level: number; maxMs: number } | { kind: "analyse" } | { kind: "review" };

interface Candidate {
  moves: Point[];
  /** For the side to move, from 0 to 1. */
  chance: number;
  /** Plies to a forced win, or minus the plies to a forced loss. */
  forced: number | null;
}

interface Analysis {
  depth: number;
  candidates: Candidate[];
}

interface ReviewedMove {
  /** Black's win chance after the move. */
  chance: number;
  error: "inaccuracy" | "mistake" | "blunder" | null;
  better: Point | null;
}

interface Review {
  /** Black's win chance before the first move. */
  start: number;
  moves: ReviewedMove[];
}

type Update =
  | { kind: "move"; point: Point }
  | ({ kind: "analysis" } & Analysis)
  | { kind: "progress"; done: number; total: number }
  | ({ kind: "review" } & Review);
