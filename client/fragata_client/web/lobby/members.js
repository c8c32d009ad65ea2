// What a stranger sees of a members' server, and the ways in: an invitation link, its code, or a recovery code.

import { signIn } from "../api.js";
import { loadMoreTexts, t } from "../text.js";
import { attempt, field, form, nameInput, VERBATIM } from "../widgets/controls.js";
import { h, withDialogStyle } from "../widgets/dom.js";
import { showMessagePage } from "../widgets/message-page.js";

/** A whole link may be pasted. @param {string} typed */
const codeIn = (typed) => new URLSearchParams(typed.match(/#(members=.*)/)?.[1]).get("members") ?? typed;

/** @param {string} code @param {string} [name] */
async function join(code, name) {
  await signIn(name, code);
  location.reload();
}

async function alreadyMember() {
  const { askRecoveryCode } = await withDialogStyle(import("./recovery.js"));
  askRecoveryCode(t("members.join"), t("members.recovery", { recovery: t("recovery.title") }));
}

/** @param {string} code @param {string} why */
function showForm(code, why) {
  const name = nameInput();
  const input = h("input", { value: code, required: true, maxlength: 1000, ...VERBATIM });
  const fields = [field(t("members.code"), input), field(t("name.title"), name)];
  const entry = form(t("members.join"), () => join(codeIn(input.value), name.value), ...fields);
  const already = h("button", { onclick: alreadyMember }, t("members.already"));
  showMessagePage(t("members.title"), h("p", { class: "quiet" }, t("members.how")), entry, already);
  entry.querySelector(".problem")?.append(why);
  document.querySelector("main a.button")?.remove(); // the way home leads here again
}

/** @param {() => string | null} takeInvitation */
export async function showMembersOnly(takeInvitation) {
  await loadMoreTexts("members");
  const arrive = async () => {
    const code = takeInvitation();
    if (!code) return showForm("", "");
    await attempt(
      () => join(code),
      (why) => showForm(code, why),
    );
  };
  addEventListener("hashchange", arrive); // a link opened in this tab loads no new page
  await arrive();
}
