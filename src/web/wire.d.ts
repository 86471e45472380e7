// Made from src/web/wire/ by `UPDATE_WIRE=1 cargo test --test web wire`. Do not edit.

export type Action = { "kind": "place", point: Point, } | { "kind": "pass" } | { "kind": "swap" } | { "kind": "stay" } | { "kind": "detour" } | { "kind": "count", count: number, } | { "kind": "offer", point: Point, } | { "kind": "withdraw", point: Point, } | { "kind": "keep", point: Point, } | { "kind": "resign" } | { "kind": "propose", proposal: Proposal, } | { "kind": "accept" } | { "kind": "decline" };

export type AdminQuery = {
/**
 * Part of a name.
 */
search?: string,
/**
 * Counts from 0.
 */
page?: number, };

export type Analysis = { node: NodeId, depth: number, candidates: Array<Candidate>, finished: boolean, };

export type Audience = "lobby" | "link" | "person";

/**
 * A position, with the referee's word on it.
 */
export type Board = { line: Line, stones: Array<PlacedStone>, last: Point | null, toMove: Side, over: boolean,
/**
 * The winning row, which may be longer than five.
 */
five: Array<Point>, forbidden: Array<Forbidden>, pattern: Pattern | null,
/**
 * In Reversi, where the side to move may play.
 */
legal: Array<Point>, };

/**
 * For the side that plays the move.
 */
export type BookValue = { chance: number, proven: Proven | null, };

export type Branch = { node: NodeId,
/**
 * Null for a node that only sets up stones or holds notes.
 */
move: Move | null, side: Side, hasComment: boolean,
/**
 * The next few moves of its main line.
 */
preview: Array<Move>, };

export type Candidate = { moves: Array<Point>,
/**
 * For the side to move.
 */
chance: number,
/**
 * Plies to a forced win, or minus the plies to a forced loss.
 */
forced: number | null,
/**
 * In Reversi, by how many discs the side to move should win.
 */
discs: number | null, };

export type ChatLine = { id: number, seat: Seat, text: string, };

export type Command = { "kind": "act", version: number, action: Action, } | { "kind": "resign", seat: Seat, } | { "kind": "undo", version: number, } | { "kind": "redo", version: number, } | { "kind": "pause" } | { "kind": "resume" } | { "kind": "edit", edit: Edit, } | { "kind": "look", node: NodeId | null, } | { "kind": "analyse", on: boolean, } | { "kind": "review", node: NodeId | null, } | { "kind": "table", command: TableCommand, };

export type Credentials = { name: string, password: string, };

/**
 * A swap, a stay, a detour, a count, an offer or the keeping of one.
 */
export type Decided = { seat: Seat,
/**
 * How many moves came before it.
 */
moves: number, action: Action, };

export type Decision = { "kind": "place", stone: Side, zone: Zone, } | { "kind": "swap", detour: Detour | null, } | { "kind": "count", most: number, } | { "kind": "offer", count: number, } | { "kind": "keep" };

/**
 * A third way, besides swapping and staying.
 */
export type Detour = "two-stones" | "ten-offers";

export type Edit = { "kind": "add", node: NodeId, move: Move, } | { "kind": "comment", node: NodeId, basis: string, text: string, } | { "kind": "label", node: NodeId, point: Point, text: string, } | { "kind": "mark", node: NodeId, point: Point, mark: Shape | null, } | { "kind": "promote", node: NodeId, } | { "kind": "delete", node: NodeId, } | { "kind": "undo", version: number, };

/**
 * The address of a game or study: 16 hexadecimal digits.
 */
export type EntryId = string;

export type EntryKind = "game" | "study";

export type Explored = {
/**
 * The most played first.
 */
moves: Array<ExploredMove>,
/**
 * The latest few.
 */
games: Array<ExploredGame>, };

export type ExploredGame = { summary: Summary,
/**
 * The position stands after this many moves. A socket takes it as `?ply=`.
 */
ply: number, };

/**
 * It stands for its mirror images too.
 */
export type ExploredMove = { point: Point, tally: Tally, book: BookValue | null, };

export type FileFormat = "sgf" | "lib" | "psq" | "pos" | "txt" | "ggf";

export type Forbidden = { point: Point, foul: Foul, };

/**
 * Why renju forbids a black move.
 */
export type Foul = "overline" | "double-four" | "double-three";

export type GameEnd = {
/**
 * Null for a draw.
 */
winner: Side | null, reason: Reason, };

export type GameView = {
/**
 * Grows with every change but a pause or a proposal. A command names the version that it is meant for.
 */
version: number, board: Board, first: SeatView, second: SeatView,
/**
 * Null once the game is over.
 */
prompt: Prompt | null,
/**
 * Whose clock is counting now.
 */
running: Seat | null, paused: Pause | null,
/**
 * The number of fifth moves that was named.
 */
count: number | null,
/**
 * The fifth moves on offer now.
 */
offers: Array<Point>, decisions: Array<Decided>,
/**
 * Milliseconds for each move.
 */
times: Array<number>, canUndo: boolean, canRedo: boolean,
/**
 * The game's last move in the tree.
 */
node: NodeId, };

export type Imported = { first: EntryId, added: number,
/**
 * Games that were stored already.
 */
known: number, warnings: Array<Warning>, };

/**
 * Where an invitation link leads. With neither, it has lapsed or was taken by someone else.
 */
export type Invitation = { offer: Offer | null, game: EntryId | null, };

export type Judgement = "inaccuracy" | "mistake" | "blunder";

export type Label = { point: Point, text: string, };

export type Leader = { name: string, rating: Rating,
/**
 * The rated ones.
 */
games: number, };

/**
 * Alternating moves from a starting position: what a position link holds.
 */
export type Line = { rule: Variant, size: Size, setup: Setup | null, moves: Array<Move>, };

export type ListQuery = {
/**
 * On a site: this user's public games, in place of one's own entries.
 */
user?: string,
/**
 * Words that must all occur in the names, the title or the date.
 */
search?: string, kind?: EntryKind, rule?: Variant, result?: ResultFilter,
/**
 * Counts from 0.
 */
page?: number, };

export type Listing = {
/**
 * Newest first.
 */
entries: Array<Summary>, total: number, page: number, pageSize: number,
/**
 * Names the JSON games in the folder that could not be taken in.
 */
warnings: Array<Warning>, };

/**
 * What `/api/lobby/socket` tells, at first and whenever it changes. The page sends nothing.
 */
export type LobbyNews = { "kind": "mine", offers: Array<Offer>, playing: EntryId | null, } | { "kind": "lobby", offers: Array<Offer>, games: Array<RunningGame>, online: number, };

export type Mark = "very-good" | "good" | "interesting" | "dubious" | "bad" | "very-bad";

export type MarkedPoint = { point: Point, mark: Shape, };

export type Me = {
/**
 * Null for a guest.
 */
name: string | null, role: Role, suspended: boolean, };

/**
 * A point, or "pass".
 */
export type Move = string;

export type NewGame = {
/**
 * Empty, under an opening rule.
 */
line: Line, opening: OpeningRule,
/**
 * Holds black at the start.
 */
first: Player, second: Player, limit: TimeLimit | null, };

export type NewOffer = { audience: Audience,
/**
 * The name of the one who is challenged.
 */
to: string | null, terms: OfferTerms, };

/**
 * The same line opens the same study again.
 */
export type NewStudy = { line: Line,
/**
 * Without it, the study is listed only once it is edited.
 */
keep: boolean, };

/**
 * Names a node for as long as its tree lives, whatever is added, promoted or deleted.
 * Reading a file numbers the nodes afresh.
 */
export type NodeId = number;

export type Offer = {
/**
 * The game will have the same.
 */
id: EntryId, from: Person, audience: Audience, to: string | null, terms: OfferTerms, };

export type OfferTerms = { rule: Variant, size: Size, opening: OpeningRule, limit: TimeLimit | null,
/**
 * The offerer's. Null draws lots.
 */
seat: Seat | null, rated: boolean,
/**
 * Whether others may watch, and find the game on the players' profiles.
 */
public: boolean, };

export type Opened = { id: EntryId, node: NodeId, };

export type OpeningRule = "free" | "centre" | "rif" | "yamaguchi" | "soosorv-8" | "taraguchi-10" | "swap" | "swap2" | "pro" | "long-pro";

export type Password = { password: string, };

export type PasswordChange = { old: string, new: string, };

export type Pattern = {
/**
 * White's stone is beside the centre, not diagonal to it.
 */
direct: boolean,
/**
 * From 1 to 13, among the direct or the indirect patterns.
 */
number: number,
/**
 * The Japanese name in Latin letters, which is the one used in English.
 */
english: string, chinese: string, };

export type Pause = "by-choice" | "away" | "no-engine";

/**
 * A proposal that waits for its answer.
 */
export type Pending = { by: Seat, proposal: Proposal, };

export type Person = {
/**
 * Null for a guest, and once an account is deleted.
 */
name: string | null,
/**
 * Under the rule in question. Null without a name.
 */
rating: Rating | null, };

/**
 * What a table tells one tab alone. It comes before the first snapshot, and whenever it changes.
 */
export type Place = {
/**
 * Null for a watcher.
 */
seat: Seat | null,
/**
 * Empty for a watcher. While `muted`, it leaves out the opponent's lines.
 */
chat: Array<ChatLine>, muted: boolean, };

export type PlacedStone = { point: Point, side: Side,
/**
 * Null for a set-up stone.
 */
number: number | null, };

export type Player = {
/**
 * Null for a person.
 */
level: number | null, name: string | null, };

export type Players = { black: Player, white: Player, };

/**
 * A point of the largest board: `a1` is column 0, row 0.
 */
export type Point = string;

/**
 * A chat message, as an administrator sees it.
 */
export type Posted = { id: number, game: EntryId,
/**
 * Null for a guest.
 */
name: string | null, at: number, text: string, };

export type Profile = { name: string, joined: number, ratings: Array<Standing>, };

export type Progress = { done: number, total: number, };

export type Prompt = { seat: Seat,
/**
 * The colour that this seat holds now.
 */
side: Side, decision: Decision,
/**
 * The number of the next move, from 1. Set-up stones and passes count.
 */
moveNumber: number, mayPass: boolean,
/**
 * False once the opening rule has nothing more to say.
 */
inOpening: boolean, };

export type Proposal = "draw" | "take-back";

export type Proven = "win" | "loss";

/**
 * The side to move has a forced win.
 */
export type Puzzle = { id: number, board: Board,
/**
 * The game in which the win was missed.
 */
entry: EntryId | null, solved: boolean, total: number, solvedTotal: number, };

export type PuzzleTry = {
/**
 * The solver's moves and the replies so far, ending with the move to judge.
 */
moves: Array<Point>, };

export type PuzzleVerdict = { verdict: TryResult, board: Board,
/**
 * A winning move, after a miss.
 */
solution: Point | null, };

export type Rating = { rating: number,
/**
 * Too few recent games stand behind it.
 */
provisional: boolean, };

export type RatingPoint = {
/**
 * Milliseconds since 1970.
 */
at: number, rating: number, };

export type Reason = "five" | "foul" | "full-board" | "length" | "passes" | "discs" | "agreement" | "resignation" | "aborted" | "abandoned" | "adjudication" | "recorded" | "time" | "crash" | "illegal-move" | "flood" | "error";

export type Refusal = { code: RefusalCode,
/**
 * The details, in English.
 */
message: string,
/**
 * The point at fault, if there is one.
 */
point: Point | null,
/**
 * The number of the move at fault, if there is one.
 */
number: number | null, };

/**
 * The page words a refusal in the user's language by its code.
 */
export type RefusalCode = "invalid" | "too-large" | "busy" | "no-engine" | "storage" | "foreign" | "no-such-entry" | "damaged" | "stale" | "not-your-turn" | "not-now" | "game-over" | "off-board" | "occupied" | "outside-zone" | "double-three" | "double-four" | "overline" | "no-pass" | "bad-count" | "mirror-offers" | "not-offered" | "nothing-to-undo" | "wrong-opening-rule" | "bad-setup" | "node-gone" | "played-move" | "too-long" | "tree-full" | "nothing-to-review" | "not-a-game-file" | "wrong-encoding" | "bad-file" | "no-moves" | "cannot-hold" | "no-flip" | "sign-in" | "forbidden" | "suspended" | "too-fast" | "too-many" | "bad-name" | "name-taken" | "bad-password" | "wrong-password" | "registration-closed" | "no-such-user" | "offer-gone" | "own-offer" | "in-game" | "rated-game";

export type Registration = { open: boolean, };

export type ResultFilter = "black" | "white" | "draw" | "unfinished";

export type Review = {
/**
 * Black's win chance before the first move.
 */
start: number, moves: Array<ReviewedMove>, decisions: Array<ReviewedDecision>, lostAt: NodeId | null, };

export type ReviewedDecision = { decision: Decided, judgement: Judgement | null, };

export type ReviewedMove = { node: NodeId,
/**
 * Black's, after the move.
 */
chance: number, judgement: Judgement | null,
/**
 * What to play in its place, from the node before.
 */
better: Point | null, };

export type Role = "guest" | "user" | "admin";

export type Rule = "freestyle" | "standard" | "renju" | "caro-overline" | "caro";

export type RunningGame = { id: EntryId, first: Person, second: Person, terms: OfferTerms, };

export type Seat = "first" | "second";

export type SeatView = { player: Player, side: Side,
/**
 * What is left under a limit, else what was used, at the moment of sending.
 */
clockMs: number, };

export type Setup = { black: Array<Point>, white: Array<Point>, toMove: Side, };

export type Shape = "circle" | "square" | "triangle" | "cross";

export type Side = "black" | "white";

export type Site = {
/**
 * Null for a stranger.
 */
me: Me | null, registrationOpen: boolean, };

/**
 * The width and height of a board.
 */
export type Size = string;

/**
 * All that a tab shows.
 */
export type Snapshot = { summary: Summary,
/**
 * Null for a study.
 */
game: GameView | null,
/**
 * Null unless two people play the game on a site.
 */
table: TableView | null, study: StudyView, review: Review | null, reviewing: Progress | null, };

/**
 * How someone has done against people under one rule.
 */
export type Standing = { rule: Variant, rating: Rating, wins: number, draws: number, losses: number,
/**
 * After each of the latest rated games, oldest first.
 */
history: Array<RatingPoint>, };

/**
 * One node of the line on show.
 */
export type Step = { node: NodeId, move: Move | null, side: Side, number: number, hasComment: boolean, annotation: Mark | null,
/**
 * It is part of the game, and so cannot be deleted.
 */
played: boolean,
/**
 * All children of its parent, the main one first. Empty for an only child.
 */
siblings: Array<Branch>, };

export type StudyView = {
/**
 * Grows with every edit.
 */
version: number,
/**
 * The tab's cursor. The root is 1, and a node keeps its number over a restart.
 */
node: NodeId, board: Board,
/**
 * From the root's child through the cursor, and on along the main continuation.
 */
steps: Array<Step>, children: Array<Branch>, comment: string, labels: Array<Label>, marks: Array<MarkedPoint>, twins: Array<Twin>, nodeCount: number, canUndo: boolean, };

/**
 * What the list tells about an entry.
 */
export type Summary = { id: EntryId, kind: EntryKind,
/**
 * Milliseconds since 1970.
 */
updated: number, title: string | null, date: string | null, players: Players,
/**
 * The game, or a study's main line.
 */
line: Line, opening: OpeningRule, limit: TimeLimit | null, result: GameEnd | null,
/**
 * Null unless two people play it on a site.
 */
table: TableTerms | null,
/**
 * In Reversi, the discs at the end of the line.
 */
discs: Array<PlacedStone> | null, };

export type TableCommand = { "kind": "abort" } | { "kind": "claim", draw: boolean, } | { "kind": "rematch", on: boolean, } | { "kind": "chat", text: string, } | { "kind": "mute", on: boolean, };

export type TableSeat = {
/**
 * With the rating from before the game.
 */
person: Person,
/**
 * What the game did to that rating.
 */
change: number | null, present: boolean,
/**
 * While this seat is away and to act: how long until the other may claim the game, at the moment of sending.
 */
claimInMs: number | null, };

/**
 * What two people on a site have agreed, besides the rules and the clock.
 */
export type TableTerms = { rated: boolean, public: boolean, };

export type TableView = { first: TableSeat, second: TableSeat, proposal: Pending | null, mayAbort: boolean, rematchBy: Seat | null,
/**
 * The next game, once both have asked for it.
 */
rematch: EntryId | null, watchers: number, };

export type Tally = { black: number, white: number, draws: number, unfinished: number, };

export type TimeLimit = { totalMs: number, incrementMs: number, };

export type ToPage = { "kind": "snapshot" } & Snapshot | { "kind": "done", id: string, } | { "kind": "refused", id: string | null, refusal: Refusal, } | { "kind": "analysis" } & Analysis | { "kind": "place" } & Place | { "kind": "beat" };

export type ToServer = {
/**
 * Random. A command that is sent again under the same id is carried out once.
 */
id: string, command: Command, };

export type TryResult = "solved" | "wins" | "fails" | "unknown";

/**
 * Another node with the same position, by another order of moves or as a mirror image.
 */
export type Twin = { node: NodeId, moves: Array<Move>, mirrored: boolean, };

export type User = { name: string, role: Role, suspended: boolean, joined: number, };

/**
 * What is left out stays as it is.
 */
export type UserChange = { suspended?: boolean, admin?: boolean, };

export type Users = { users: Array<User>, total: number, page: number, pageSize: number, };

/**
 * What is played: five in a row under one of its rules, or Reversi.
 */
export type Variant = Rule | "reversi";

export type Warning = { code: WarningCode, message: string, };

export type WarningCode = "encoding" | "file" | "left-out" | "damaged";

/**
 * Where a stone may go. A width is that of a square about the centre.
 */
export type Zone = { "kind": "anywhere" } | { "kind": "within", width: number, } | { "kind": "outside", width: number, };
