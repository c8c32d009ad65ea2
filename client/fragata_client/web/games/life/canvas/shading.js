// Turns cells into pixels, more opaque where there is more life.

const REACH = 3;
const MOST_NEARBY = 5;
const MOST_LONE = 400;

/**
 * Fills `image` with a pixel for each square of `block` cells a side, from row `top` and column `left`.
 * One live cell is enough to show, so that thin patterns do not vanish; more make it more opaque.
 * @param {ImageData} image @param {import("../types.js").BoardPicture} picture
 * @param {number} top @param {number} left A multiple of 8. @param {number} block A power of two.
 */
export function shadeBits({ data, width, height }, { bits, rows, cols }, top, left, block) {
  const stride = (cols + 7) >> 3;
  const bytes = Math.min(stride - left / 8, Math.ceil((width * block) / 8));
  // A byte's cells fall in up to 8 pixels. Their counts lie side by side in one word, to be added at once.
  const part = Math.min(block, 8);
  const [lane, mask] = [4 * part, part < 8 ? 2 ** (4 * part) - 1 : -1];
  const table = new Int32Array(256);
  for (let byte = 0; byte < 256; byte++) {
    for (let bit = 0; bit < 8; bit++) table[byte] += ((byte >> bit) & 1) << (lane * Math.floor(bit / part));
  }
  const [shift, bytesShift] = [Math.log2(8 / part), Math.log2(block / part)].map((value) => value | 0);
  const [sums, gain] = [new Int32Array(width), 220 / block ** 2];
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let row = top + y * block, end = Math.min(rows, row + block); row < end; row++) {
      const start = row * stride + (left >> 3);
      for (let at = 0; at < bytes; at++) sums[at >> bytesShift] += table[bits[start + at]];
    }
    for (let x = 0; x < width; x++) {
      const count = (sums[x >> shift] >> (lane * (x & ((1 << shift) - 1)))) & mask;
      data[(y * width + x) * 4 + 3] = Math.min(count, 1) * 130 + count * gain;
    }
  }
}

/**
 * As `shadeBits`, for a window on the plane. Life is seldom a third full, and mostly far less.
 * @param {ImageData} image @param {import("../types.js").WindowPicture} picture
 * @param {number} top @param {number} left @param {number} block
 */
export function shadeWindow({ data, width, height }, { shades, rows, cols }, top, left, block) {
  const [sums, shift, gain] = [new Int32Array(width), Math.log2(block) | 0, 3 / 255 / block ** 2];
  const across = Math.min(cols - left, width * block);
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let row = top + y * block, end = Math.min(rows, row + block); row < end; row++)
      for (let at = 0; at < across; at++) sums[at >> shift] += shades[row * cols + left + at];
    for (let x = 0; x < width; x++)
      data[(y * width + x) * 4 + 3] = sums[x] && 100 + 155 * Math.sqrt(sums[x] * gain);
  }
}

/**
 * The pixels with almost nothing round them, as rows and columns. None if there are so many that they form a texture.
 * @param {ImageData} image
 */
export function lonePixels({ data, width, height }) {
  /** @param {number} row @param {number} col */
  function isLone(row, col) {
    let nearby = 0;
    for (let y = Math.max(0, row - REACH); y <= row + REACH && y < height; y++) {
      for (let x = Math.max(0, col - REACH); x <= col + REACH && x < width; x++)
        if (data[(y * width + x) * 4 + 3] && ++nearby > MOST_NEARBY) return false;
    }
    return true;
  }
  const found = [];
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++)
      if (data[(row * width + col) * 4 + 3] && isLone(row, col) && found.push([row, col]) > MOST_LONE)
        return [];
  }
  return found;
}
