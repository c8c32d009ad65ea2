// Keeps the screen on for a page that is looked at without being touched.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let wanted = false;

function renew() {
  lock?.then((held) => held?.release());
  // A plain-HTTP LAN address has no `wakeLock`, and a battery saver may refuse it.
  lock = wanted && !document.hidden ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}
// The browser lets go of it whenever the page is hidden.
document.addEventListener("visibilitychange", renew);

export function stayAwake(on = true) {
  if (on === wanted) return;
  wanted = on;
  renew();
}
