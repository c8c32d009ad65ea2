// Finds cut text, covered text and controls out of reach, on the page or in the dialog on top of it.
// `atHand` selects what must be on the screen without scrolling. `names` may end in an ellipsis.
({ atHand, names }) => {
  const scope = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const faults = new Set();
  const style = (element) => getComputedStyle(element);
  const nameOf = (element) =>
    `${element.localName}${[...element.classList].map((name) => `.${name}`).join("")} ` +
    `“${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}”`;
  const report = (fault, element, by) =>
    faults.add(`${fault}: ${nameOf(element)}${by ? ` by ${nameOf(by)}` : ""}`);
  const lineage = (element) => (element === scope ? [scope] : [element, ...lineage(element.parentElement)]);
  const shown = (element) =>
    element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }) &&
    !lineage(element).some((each) => style(each).clipPath === "inset(50%)");
  const screen = new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight);
  const across = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  const down = (inner, outer, slack = 1) =>
    inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;

  /** Scrolls only what a finger can. */
  function bringIntoView(element, boxOf) {
    for (const each of lineage(element)) {
      const [box, frame] = [boxOf(), each.getBoundingClientRect()];
      const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
      if (scrolls(style(each).overflowY) && !down(box, frame))
        each.scrollTop += box.top + box.height / 2 - frame.top - frame.height / 2;
      if (scrolls(style(each).overflowX) && !across(box, frame) && !each.matches(".stage, dialog"))
        each.scrollLeft += box.left - frame.left;
    }
    if (scope === document.body && !down(boxOf(), screen)) scrollBy(0, boxOf().top - innerHeight / 2);
    return boxOf();
  }

  const paints = (element) =>
    style(element).backgroundColor !== "rgba(0, 0, 0, 0)" ||
    element.matches("button") ||
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

  function coverAt(element, x, y) {
    const pile = document.elementsFromPoint(x, y);
    const own = pile.findIndex((each) => each.contains(element) || element.contains(each));
    return pile.slice(0, Math.max(0, own)).find((each) => shown(each) && paints(each));
  }

  const clippedBy = (element, box, slack) =>
    lineage(element).find((each) => {
      const [{ overflowX, overflowY }, frame] = [style(each), each.getBoundingClientRect()];
      const bounds = each.matches("button, .button, .tag");
      return (
        ((bounds || overflowX !== "visible") && !across(box, frame)) ||
        ((bounds || overflowY !== "visible") && !down(box, frame, slack))
      );
    });

  function checkText(node) {
    const element = node.parentElement;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) {
        if (word.length < 20) report("word broken", element);
        continue;
      }
      const box = bringIntoView(element, () => range.getBoundingClientRect());
      const slack = box.height / 4; // a line's box is taller than its letters
      const clip = clippedBy(element, box, slack);
      if (
        clip &&
        style(clip).textOverflow === "ellipsis" &&
        names.some((name) => clip.textContent.includes(name))
      ) {
        if (index === 0 && box.left + 20 > clip.getBoundingClientRect().right) report("text cut", element);
        return;
      }
      if (clip || !across(box, screen) || !down(box, screen, slack)) return report("text cut", element);
      for (const [x, y] of [
        [box.left + 2, box.top + slack],
        [box.right - 2, box.bottom - slack],
      ]) {
        const cover = coverAt(element, x, y);
        if (cover) return report("text covered", element, cover);
      }
    }
  }

  const ruler = document.createElement("canvas").getContext("2d");
  /** A field draws its own text, which has no box to measure. */
  function checkField(field) {
    const { font, letterSpacing, paddingLeft, paddingRight, textTransform } = style(field);
    Object.assign(ruler, { font, letterSpacing: letterSpacing === "normal" ? "0px" : letterSpacing });
    const arrow = field.options ? 20 : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    for (const text of field.options
      ? [...field.options].map((option) => option.label)
      : [field.placeholder]) {
      const drawn = textTransform === "uppercase" ? text.toUpperCase() : text;
      if (ruler.measureText(drawn).width > room + 1) faults.add(`text cut: ${field.localName} “${text}”`);
    }
  }

  function checkControl(control, box) {
    if (!across(box, screen) || !down(box, screen) || clippedBy(control.parentElement, box, 1))
      return report("out of reach", control);
    const cover = coverAt(control, box.left + box.width / 2, box.top + box.height / 2);
    if (cover) report("control covered", control, cover);
  }

  function checkBoard(board) {
    const { left, top, width, height } = bringIntoView(board, () => board.getBoundingClientRect());
    if (Math.min(width, height) < 120) report("board too small", board);
    for (let x = left + 4; x < left + width; x += width / 8) {
      for (let y = top + 4; y < top + height; y += height / 8) {
        const cover = coverAt(board, x, y);
        if (cover) report("board covered", board, cover);
      }
    }
  }

  // What lets taps through can still hide things.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    "* { pointer-events: auto !important } .tapped ::after { pointer-events: none !important }",
  );
  document.adoptedStyleSheets = [sheet];
  const all = (selector) => [...scope.querySelectorAll(selector)].filter(shown);
  const rewind = () => {
    for (const each of [document.documentElement, scope, ...scope.querySelectorAll(".stage, .stage *")])
      if (each.scrollTop) each.scrollTop = 0;
  };

  rewind();
  for (const control of atHand ? all(atHand) : []) checkControl(control, control.getBoundingClientRect());
  if (atHand && !all(atHand).length) faults.add(`missing: ${atHand}`);
  for (const control of all("button, a[href], input, select, textarea, summary"))
    checkControl(
      control,
      bringIntoView(control, () => control.getBoundingClientRect()),
    );
  all("select, input[placeholder]").forEach(checkField);
  all(".stage canvas, .stage .chart").forEach(checkBoard);
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (data.trim() && !parentElement.closest("svg, select, textarea") && shown(parentElement))
      checkText(texts.currentNode);
  }
  rewind();
  document.adoptedStyleSheets = [];
  return [...faults];
};
