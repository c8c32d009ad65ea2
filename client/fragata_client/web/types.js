// What the shell asks of a game. What the server sends is in the namespace `wire`.
/// <reference path="wire.d.ts" />

/** @typedef {Pick<wire.messages.Error, "code" | "message" | "cause" | "details">} Problem */

/**
 * @template [View=any]
 * @typedef {Omit<wire.messages.State, "view"> & {view: View}} State
 */

/**
 * One way to start a game from the lobby.
 * @typedef {object} Start
 * @property {string} label A text's key.
 * @property {(form: FormData) => Record<string, unknown> | Promise<Record<string, unknown>>} options
 * @property {() => Node[] | Promise<Node[]>} [fields] Without fields it starts in one tap.
 * @property {(form: FormData) => boolean} [seated] Whether its owner takes a seat, as is usual.
 * @property {boolean} [shared] Whether the form asks if the room is listed.
 */

/**
 * A game's quick match. The lobby adds its button, and the shell does the waiting.
 * @typedef {object} Quick
 * @property {() => Node[] | Promise<Node[]>} fields
 * @property {(form: FormData) => Record<string, unknown>} options For `POST /api/quick`.
 * @property {(options: Record<string, unknown>) => Record<string, unknown>} [computer] Given those options, the
 *   options of a room against the computer, for when nobody comes.
 */

/**
 * A game in a room. `show` is called for each state and each presence, and `frame` for each frame, in order.
 * One of its `actions` with the id `record`, `resign`, `stand` or `offer` takes the place of the shell's in the menu.
 * While it is `behind`, a watcher is not taken to a rematch. A `sidelined` player is out of a game that goes on.
 * @typedef {HTMLElement & {
 *   show(): void,
 *   sidelined?(): boolean,
 *   frame?(data: ArrayBuffer): void,
 *   window?(frame: wire.messages.WindowFrame): unknown,
 *   behind?(): boolean,
 *   actions?(): import("./widgets/header.js").Action[],
 * }} Board
 */

/**
 * A game for watchers, in the lobby or on a projector. It fills a box of any size, and takes no input.
 * @typedef {object} SmallBoard
 * @property {Element} element
 * @property {(state: State) => void} draw
 * @property {(seat: string) => Element} [mark] Goes before that player's name.
 * @property {Turns} [turns]
 */

/**
 * How a small board shows every turn, however fast they were played.
 * @typedef {object} Turns
 * @property {(state: State) => any[]} latest The turns that a state holds.
 * @property {string} question For `ask/`, when some were missed.
 * @property {(answer: any) => any[]} all The turns in its answer.
 * @property {(turn: any) => number} number From 1.
 * @property {(turn: any, state: State, speed: number) => Promise<void>} play
 * @property {() => void} hurry Cuts `play` short.
 */

/** How to play. Each topic is the keys of a title and a text. @typedef {{picture?: Node, topics: string[][]}} Help */

/**
 * The default export of a game's `card.js`. What it leaves out is as for a game with no card.
 * @typedef {object} Card
 * @property {string | (() => Element)} [picture]
 * @property {Start[]} [starts]
 * @property {Quick} [quick]
 * @property {(view: any) => string[]} [terms] How the room was set up, in a few words each, for the waiting room.
 * @property {Required<Pick<Start, "fields" | "options">>} [tournament] The options of a tournament's games.
 * @property {() => Promise<{show(): Promise<unknown>}>} [puzzles] Loads what draws the page `puzzles/GAME`.
 * @property {() => Promise<{smallBoard(): SmallBoard, styles?: string[]}>} [watch]
 * @property {string} [style]
 * @property {() => Promise<{board(room: import("./room/room.js").Room): Board, help?(): Help}>} [load] Called
 *   when a room or the help needs it.
 */

/** @typedef {Card & Required<Pick<Card, "picture" | "starts">>} FullCard */

export {};
