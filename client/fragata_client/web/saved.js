// What the browser remembers. Where storage is blocked, it lasts as long as the page.

const PREFIX = "fragata.v1.";

/** @param {"localStorage" | "sessionStorage"} area */
function shelf(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      try {
        window[area].setItem(PREFIX + key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const saved = shelf("localStorage");
export const savedInTab = shelf("sessionStorage");
