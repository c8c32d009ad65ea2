// What the host has done.

import { t } from "../text.js";
import { h } from "../widgets/dom.js";
import { date, PagedList, playerLink, roomLink } from "./parts.js";

/** @param {wire.admin.AuditEntry} entry */
function entryRow({ at, by, action, target, name, detail }) {
  const [before, after] = t(`host.did.${action}`, { target: "\0" }).split("\0");
  const whom = name ? playerLink(target, name) : action === "close" ? roomLink(target) : target;
  return h(
    "li",
    { class: "words" },
    h("strong", {}, before, whom, after),
    detail && h("bdi", {}, detail),
    h("small", {}, `${date(at)} · ${t(`host.by.${by}`)}`),
  );
}

/** @returns {import("./parts.js").Screen} */
export function auditScreen() {
  const list = new PagedList("audit", "entries", entryRow, t("host.no_audit"));
  const content = [h("section", { class: "panel" }, list.element)];
  return { title: t("host.audit"), content, refresh: list.refresh };
}
