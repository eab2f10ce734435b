// Repeats a task without becoming a load: never twice at once, not in a hidden tab, and less often if it is slow or fails.

const longestBackoff = 15_000;
const restPerWork = 10;

/**
 * Runs task now, and then about every interval until signal aborts. After each run, done gets its error or null.
 * Returns a function that asks for a run at once.
 */
export function poll(signal, interval, task, done) {
  let wake = () => {};
  let asked = false;
  const now = () => {
    asked = true;
    wake();
  };
  document.addEventListener("visibilitychange", () => document.hidden || now(), { signal });
  signal.addEventListener("abort", now);

  (async () => {
    for (let failures = 0; !signal.aborted; ) {
      asked = false;
      const began = performance.now();
      const error = await task().then(() => null, (error) => error);
      if (signal.aborted) return;
      done(error);
      failures = error ? failures + 1 : 0;
      const rest = error ? Math.min(interval * failures, longestBackoff) : Math.max(interval, restPerWork * (performance.now() - began));
      if (asked) continue;
      await new Promise((resolve) => {
        wake = resolve;
        setTimeout(() => document.hidden || resolve(), rest);
      });
    }
  })();
  return now;
}
