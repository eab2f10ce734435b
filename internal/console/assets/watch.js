// Keeps what the overview knows of one sender up to date.

import * as api from "./api.js";
import { poll } from "./poll.js";

const statusInterval = 2000;
const activityInterval = 5000;
const keptSeconds = 3600;
/** A queue that moves faster than this is not asked what it waits for. */
const slowSeconds = 5;
const callsSampled = 100;

/** Counts the causes among the newest pending calls, the commonest first. */
async function sampleWaits(sender, signal) {
  const { calls } = await api.listCalls(sender, { status: "pending", limit: callsSampled }, signal);
  return [...Map.groupBy(calls, (call) => call.waiting_for)].map(([cause, some]) => ({ cause, calls: some.length })).sort((a, b) => b.calls - a.calls);
}

/** Returns a state that changes in place, and calls changed each time. Set its sender as that changes. */
export function watch(key, sender, signal, changed) {
  const state = { sender, status: null, heard: null, error: null, samples: [], stepSeconds: 0, waits: [] };

  state.refresh = poll(signal, statusInterval, async () => {
    if (!state.sender.serving) return;
    state.status = await api.status(sender, signal);
    state.heard = new Date();
  }, (error) => {
    state.error = error;
    changed();
  });

  // A failure here leaves the charts as they were. The status reports whatever caused it.
  poll(signal, activityInterval, async () => {
    if (!state.sender.serving) return;
    if (key.scope !== "send") {
      const { samples, step_seconds } = await api.activity(sender, state.samples.at(-1)?.time, signal);
      const all = [...state.samples, ...samples];
      state.samples = all.filter((sample) => sample.time > all.at(-1).time - keptSeconds);
      state.stepSeconds = step_seconds;
    }
    state.waits = state.status?.queue?.oldest_seconds > slowSeconds ? await sampleWaits(sender, signal) : [];
  }, () => state.status && changed());

  return state;
}
