// The service's HTTP API. The session's cookie goes with each request, and scripts cannot read it.

const root = new URL("..", import.meta.url);
const sessionPath = "/console/session";
const patience = 20_000;

/** A refusal, or with the status 0, no answer. */
export class ApiError extends Error {
  constructor(status, code, detail) {
    super(detail);
    Object.assign(this, { status, code });
  }
}

/** Has the event "ended" when the service no longer accepts the session. */
export const session = new EventTarget();

async function send(method, path, { query = {}, headers, signal, timeout = patience } = {}) {
  const url = new URL("." + path, root);
  url.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  let response;
  try {
    response = await fetch(url, { method, headers, signal: AbortSignal.any([AbortSignal.timeout(timeout), ...(signal ? [signal] : [])]) });
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(0, "no_answer", "the service did not answer");
  }
  if (response.ok) return response;
  if (response.status === 401 && path !== sessionPath) session.dispatchEvent(new Event("ended"));
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.code, problem.detail ?? `the answer was HTTP ${response.status}`);
}

const json = async (...request) => (await send(...request)).json();

export const signIn = (key) => json("POST", sessionPath, { headers: { Authorization: "Bearer " + key } });
export const signOut = () => send("DELETE", sessionPath);
export const whoAmI = () => json("GET", sessionPath);
export const senders = async (signal) => (await json("GET", "/v1/senders", { signal })).senders;

export const status = (sender, signal) => json("GET", sender.path + "/v1/status", { signal });
export const activity = (sender, after, signal) => json("GET", sender.path + "/v1/activity", { query: { after }, signal });
export const setPaused = (sender, paused) => json("POST", sender.path + (paused ? "/v1/pause" : "/v1/resume"));
export const listCalls = (sender, query, signal) => json("GET", sender.path + "/v1/calls", { query, signal });

export async function exportCalls(sender, query, signal) {
  return (await send("GET", sender.path + "/v1/export", { query, signal, timeout: 10 * patience })).blob();
}

/** Reports whether the cancellation is final. */
export async function cancel(sender, { id, batch, key }) {
  if (id === "." || id === "..") throw new ApiError(0, "bad_id", "a browser cannot put this id in a URL; cancel the call from a program");
  return (await send("DELETE", `${sender.path}/v1/calls/${encodeURIComponent(id)}`, { query: { batch, key } })).status === 200;
}
