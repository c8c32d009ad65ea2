// One room as a live board to watch, with every turn at a pace that a person can follow.

import { call } from "../api.js";
import { logFailure } from "../games.js";
import { Link } from "../room/connection.js";
import { explain, t } from "../text.js";
import { fill, h, pause, redraw } from "../widgets/dom.js";
import { Picture } from "./picture.js";
import { SHORTEST_TURN, TurnQueue } from "./turn-queue.js";

/** @typedef {import("../types.js").State} State */

/** In milliseconds: how long the result stays before the caller is told. */
const RESULT_FOR = 3000;
/** A game that ends this soon after the watcher came is shown from its start. */
const JUST_MISSED = 2000;

/**
 * Put `element` in a box with a width and a height, or only a width, and `close` it when done.
 * `onEnd` is called once: when the last turn and the result have been shown, or the room cannot be watched.
 */
export class WatchedRoom {
  #skip = h("button", { class: "watched-skip", disabled: true, onclick: () => this.skip() });
  element = h("div", { class: "watched-room" });
  /** The newest, which may be ahead of what is shown. @type {State | undefined} */
  state;
  /** @type {Picture | undefined} */
  #picture;
  /** @type {TurnQueue<any> | undefined} */
  #turns;
  /** When something was last drawn, by `performance.now()`. */
  movedAt = performance.now();
  #cameAt = 0;
  #playing = false;
  #skips = 0;
  #ending = false;
  #closed = false;

  /** @param {string} code @param {() => void} [onEnd] */
  constructor(code, onEnd) {
    this.code = code;
    this.onEnd = onEnd;
    this.link = new Link(code, {
      message: (message) => this.#receive(message),
      link: () => {},
      ended: (problem) => this.#fail(explain(problem)),
    });
  }

  /** How many turns have yet to be shown. */
  get behind() {
    return this.#turns?.behind ?? 0;
  }

  /** Goes to the present. */
  skip() {
    this.#skips++;
    this.#turns?.skip();
    this.#picture?.board.turns?.hurry();
  }

  close() {
    this.#closed = true;
    this.link.close();
    this.skip();
  }

  /** @param {any} message */
  async #receive(message) {
    try {
      if (message.type !== "state") return;
      const first = !this.state;
      this.state = message;
      // Nothing more will happen, and playing it back may take minutes.
      if (message.result) this.link.close();
      if (first) await this.#enter(message);
      await this.#show();
    } catch (error) {
      logFailure(String(this.state?.game), error);
      this.#fail(t("web.board_failed"));
    }
  }

  /** @param {State} state */
  async #enter(state) {
    const picture = await Picture.of(state.game);
    const { turns } = picture.board;
    if (turns) {
      const askAll = async () =>
        turns.all(await call("GET", `api/rooms/${state.code}/ask/${turns.question}`));
      this.#turns = new TurnQueue(askAll, turns.number);
      this.#turns.add(turns.latest(state));
      this.#turns.skip();
    }
    this.#cameAt = performance.now();
    this.#picture = picture;
    fill(this.element, picture.element, this.#skip);
  }

  async #show() {
    const [picture, queue, turns] = [this.#picture, this.#turns, this.#picture?.board.turns];
    if (!picture || !this.state || this.#ending) return;
    queue?.add(turns?.latest(this.state) ?? []);
    if (this.state.result && performance.now() < this.#cameAt + JUST_MISSED) queue?.rewind();
    this.#offerSkip();
    if (this.#playing) return;
    this.#playing = true;
    while (queue?.behind && turns) {
      picture.name(this.state);
      const [skips, turn] = [this.#skips, await queue.next()];
      this.#offerSkip();
      if (!turn || skips !== this.#skips) continue;
      await Promise.all([turns.play(turn, this.state, queue.speed), pause(SHORTEST_TURN / queue.speed)]);
    }
    this.#playing = false;
    this.#offerSkip();
    picture.draw(this.state);
    if (this.state.result) this.#end();
  }

  #offerSkip() {
    const count = this.behind;
    this.movedAt = performance.now();
    this.#skip.disabled = count < 2;
    redraw(this.#skip, count, () => [t("watch.catch_up", { count })]);
  }

  /** @param {string} why */
  #fail(why) {
    this.link.close();
    this.skip();
    fill(this.element, h("p", { class: "quiet" }, why));
    this.#end();
  }

  async #end() {
    if (this.#ending) return;
    this.#ending = true;
    await pause(RESULT_FOR);
    if (!this.#closed) this.onEnd?.();
  }
}
