// Recovery codes, which sign a player in on another device.

import { call, playerName, profile, recover, signIn, token } from "../api.js";
import { t } from "../text.js";
import { attempt, codeInput, confirmation, dialog, field, form } from "../widgets/controls.js";
import { fill, h } from "../widgets/dom.js";

/** @param {string} label Of the button. @param {string | null} note */
export function askRecoveryCode(label, note) {
  const input = codeInput({ maxlength: 100 });
  const enter = async () => {
    await recover(input.value);
    location.reload();
  };
  const fields = [note && h("p", { class: "quiet" }, note), field(t("web.recovery.code"), input)];
  dialog(t("recovery.enter"), form(label, enter, ...fields));
  input.focus();
}

const enterCode = () =>
  askRecoveryCode(t("web.recovery.sign_in"), token() && t("web.recovery.replaces", { name: playerName() }));

export async function showRecovery() {
  const me = await profile();
  const status = h(
    "div",
    { class: "stack", role: "status" },
    me?.has_recovery_code && h("p", {}, t("web.recovery.exists")),
  );
  const makeCode = async () => {
    await signIn();
    const { code } = await call("POST", "api/me/recovery");
    fill(status, h("p", { class: "code secret" }, code), h("p", {}, t("recovery.shown_once")));
    revoke.hidden = false;
  };
  const revokeCode = async () => {
    await call("DELETE", "api/me/recovery");
    fill(status, h("p", {}, t("recovery.revoked")));
    revoke.hidden = true;
  };
  const make = () => attempt(makeCode, (text) => fill(status, h("p", { class: "problem" }, text)));
  const askToRevoke = () =>
    confirmation(
      t("web.recovery.revoke.title"),
      t("web.recovery.revoke.question"),
      t("web.recovery.revoke"),
      revokeCode,
    );
  const revoke = h("button", { hidden: !me?.has_recovery_code, onclick: askToRevoke }, t("recovery.revoke"));
  dialog(
    t("recovery.title"),
    h("p", { class: "quiet" }, t("recovery.note")),
    status,
    h("button", { class: "primary", onclick: make }, t("recovery.make")),
    h("button", { onclick: enterCode }, t("recovery.enter")),
    revoke,
  );
}
