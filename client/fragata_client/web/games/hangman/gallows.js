// A gallows on a quay. It hoists a sailor by the back of his shirt, and he is only ever put out.

import { svg } from "../../kit.js";
import { shape } from "../../widgets/dom.js";

/** Each stroke's material and line, in the order in which they are drawn. */
const STROKES = [
  ["wood", "M34 143H86"],
  ["wood", "M58 143V16"],
  ["wood", "M50 18H146M58 46L86 18"],
  ["rope", "M136 14V44"],
  ["head", "M136 44a14 14 0 1 0 .01 0"],
  ["shirt", "M136 80V99"],
  ["limb", "M129 79Q118 84 114 97"],
  ["limb", "M143 79Q154 84 158 97"],
  ["limb", "M132 106L128 129H122"],
  ["limb", "M140 106L144 129H150"],
];

/** For each limit, the error that draws each stroke. @type {Record<number, number[]>} */
const DRAWN_AT = {
  10: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  7: [1, 1, 2, 3, 4, 5, 6, 6, 7, 7],
  5: [1, 1, 2, 2, 3, 4, 4, 4, 5, 5],
};

const HAT = "M122 51l-2-9q16-7 32 0l-2 9q-14-5-28 0z";
const EYES = "M131 58v1M141 58v1";
const STRIPES = "M129 83h14M129 90h14M129 97h14";
const MOUTHS = { calm: "M131 65q5 3 10 0", worried: "M132 66h8", lost: "M131 67q5-4 10 0" };

/** The sailor on his feet, once the word is found. */
const cheering = () =>
  svg(
    "g",
    { class: "cheering", transform: "translate(-14 16)" },
    shape("limb", `M129 80Q115 76 111 62M143 80Q157 76 161 62${STROKES[8][1]}${STROKES[9][1]}`),
    shape("shirt", STROKES[5][1]),
    shape("stripes", STRIPES),
    shape("head", STROKES[4][1]),
    shape("hat", HAT),
    shape("face", `${EYES}M130 63q6 8 12 0z`),
  );

export function gallows() {
  const strokes = STROKES.map(([kind, d]) =>
    svg("g", { class: "stroke" }, svg("path", { class: kind, d, pathLength: 1 })),
  );
  const face = shape("face", "");
  strokes[4].append(shape("hat", HAT), face);
  strokes[5].append(shape("stripes", STRIPES));
  const waves = "q10-6 20 0t20 0".repeat(40);
  const element = svg(
    "svg",
    {
      class: "hangman-gallows",
      viewBox: "10 0 190 180",
      preserveAspectRatio: "xMidYMax",
      "aria-hidden": true,
    },
    svg("circle", { class: "sun", cx: 177, cy: 28, r: 17 }),
    shape("gulls", "M16 62q5-5 9 0 4-5 9 0M172 84q4-4 7 0 3-4 7 0"),
    shape("posts", "M34 152v30M104 152v30M174 152v30"),
    shape("water", `M-700 166${waves}v20h-1600z`),
    shape("quay", "M20 148h168v8H20z"),
    shape("plan", STROKES.map(([, d]) => d).join("")),
    ...strokes.slice(0, 3),
    svg("g", { class: "hoisted" }, strokes[3], ...strokes.slice(6), strokes[5], strokes[4]),
    cheering(),
  );
  /** @param {number} errors @param {number} limit @param {boolean} solved */
  const show = (errors, limit, solved) => {
    for (const [place, stroke] of strokes.entries()) {
      stroke.classList.toggle("drawn", errors >= DRAWN_AT[limit][place]);
    }
    const mood = errors >= limit ? "lost" : errors >= limit - 2 ? "worried" : "calm";
    face.setAttribute("d", EYES + MOUTHS[mood]);
    element.classList.toggle("solved", solved);
  };
  return { element, show };
}
