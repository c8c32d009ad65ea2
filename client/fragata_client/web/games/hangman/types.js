// The shell's types, with Hangman's view in them.

/** @typedef {import("../../types.js").State<wire.hangman.View>} State */
/** @typedef {Omit<import("../../kit.js").Room, "state"> & {state: State}} Room */

export {};
