// Not a module, and in old syntax: it must run in a browser that cannot load the rest.

if (
  !(
    window.DecompressionStream &&
    window.CSS &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)")
  )
) {
  const notice = /** @type {HTMLElement} */ (document.querySelector(".too-old"));
  notice.hidden = false;
  notice.onclick = () => notice.remove();
}
