// A room's code, link and QR code.

import { call, roomLink, root, server } from "../api.js";
import { t } from "../text.js";
import { announce, attempt, selectAll } from "../widgets/controls.js";
import { fill, h } from "../widgets/dom.js";
import { icon } from "../widgets/icons.js";

/** @param {string} code @param {"r" | "t"} [page] */
export function qrImage(code, page, alt = "web.qr") {
  const path = `api/qr?link=${encodeURIComponent(roomLink(code, page))}`;
  if (!server.members_only) return h("img", { class: "qr", src: new URL(path, root).href, alt: t(alt) });
  // An image's own request would carry no token.
  const image = h("img", { class: "qr", alt: t(alt) });
  image.onload = () => URL.revokeObjectURL(image.src);
  attempt(async () => (image.src = URL.createObjectURL(await call("GET", path, undefined, "blob"))));
  return image;
}

/** For copying and sharing the link in a field. @param {HTMLInputElement} input */
export function linkButtons(input) {
  const label = h("span", {}, t("web.copy"));
  const copy = () => {
    // The clipboard API does not exist on a plain-HTTP LAN address; this works everywhere.
    input.select();
    const said = t(document.execCommand("copy") ? "web.copied" : "web.copy_by_hand");
    fill(label, said);
    announce(said);
  };
  const share = () => navigator.share({ url: input.value }).catch(() => {});
  return [
    h("button", { onclick: copy }, icon("copy"), label),
    "share" in navigator && h("button", { onclick: share }, icon("share"), t("web.share")),
  ];
}

/** @param {string} code @param {"r" | "t"} [page] */
export function invitation(code, page, texts = { code: "room.code", link: "web.link", qr: "web.qr" }) {
  const url = roomLink(code, page);
  const input = h("input", {
    value: url,
    readonly: true,
    "aria-label": t(texts.link),
    onfocus: selectAll,
  });
  input.style.setProperty("--letters", String(url.length));
  return h(
    "div",
    { class: "invitation" },
    qrImage(code, page, texts.qr),
    h(
      "div",
      { class: "stack" },
      h("p", {}, h("small", {}, t(texts.code)), h("strong", { class: "code" }, code)),
      ...linkButtons(input),
    ),
    input,
  );
}
