// Who a visitor is in a room, before they sit and after.

import { keepUnsentName, playerName, signIn, token, unsentName } from "../api.js";
import { t } from "../text.js";
import { dialog, field, form, nameInput, quietly } from "../widgets/controls.js";
import { pause } from "../widgets/dom.js";

const ENTRY_PATIENCE = 2000;
/** Each new name counts against the limit on chat, so one is sent only when the typing has stopped. */
const TYPED_AFTER = 2000;

/** @param {string} [name] */
const signInQuietly = (name) => quietly(() => signIn(name));

/**
 * A watcher is a player too: only then can the owner tell who they are, and a lock or a removal hold past a reload.
 * If the server will not make one now, they come in with no name.
 */
export async function ensurePlayer() {
  if (token() && !unsentName()) return;
  // A typed name that is refused is dropped, so a second try goes by the one before it.
  const typed = unsentName();
  const signing = signInQuietly().then((done) => done || (Boolean(typed) && signInQuietly()));
  await Promise.race([signing, pause(ENTRY_PATIENCE)]);
}

/** A field whose name the room learns even if its form is never sent. The form reports a bad one. */
export function nameField() {
  const input = nameInput();
  let timer = 0;
  const send = () => {
    clearTimeout(timer);
    if (input.value.trim()) signInQuietly(input.value);
  };
  input.addEventListener("change", send);
  input.addEventListener("input", () => {
    keepUnsentName(input.value);
    clearTimeout(timer);
    timer = setTimeout(send, TYPED_AFTER);
  });
  return field(t("name.title"), input);
}

export function showRenaming() {
  const input = nameInput();
  const rename = async () => {
    await signIn(input.value);
    for (const other of document.querySelectorAll("input"))
      if (other.name === "name") other.value = playerName();
  };
  dialog(t("name.change"), form(t("web.save"), rename, field(t("name.title"), input)));
  input.focus();
}
