// Finds out who is signed in, and shows the screen that the address names.

import { toast } from "./actions.js";
import * as api from "./api.js";
import { calls } from "./calls.js";
import { h, render } from "./dom.js";
import { sentence } from "./format.js";
import { callsLink, here, overviewLink } from "./links.js";
import { overview } from "./overview.js";
import { badge, empty, failure, loading, notice } from "./parts.js";
import { poll } from "./poll.js";
import { signIn } from "./signin.js";
import { story } from "./story.js";

const retryInterval = 2000;
const screens = new Map([["", overview], ["calls", calls], ["call", story]]);
const root = document.getElementById("screen");
const menu = document.getElementById("menu");

let account = null; // the key and the senders that it reaches, while signed in
let shown = new AbortController();

/** Ends the present screen with its requests, and returns the next one's signal. */
function clear() {
  shown.abort();
  shown = new AbortController();
  document.querySelector("dialog")?.close();
  toast(""); // it spoke of the last screen
  root.replaceChildren();
  return shown.signal;
}

function start() {
  const signal = clear();
  render(root, loading("Loading…"));
  poll(signal, retryInterval, async () => {
    account = { key: await api.whoAmI(), senders: await api.senders(signal) };
  }, (error) => {
    if (!error) show();
    else if (error.status === 401) askForKey();
    else render(root, notice(failure("Cannot start the console", error)));
  });
}

function askForKey(reason) {
  account = null;
  clear();
  render(menu);
  signIn(root, reason, async () => {
    const kept = await api.whoAmI().catch(() => null);
    if (kept) start();
    else askForKey("The browser did not keep the session's cookie. Allow cookies for this site, and use HTTPS if it is behind a proxy.");
  });
}

function show() {
  const { screen, parameters } = here();
  const { key, senders } = account;
  const sender = parameters.sender ? senders.find(({ name }) => name === parameters.sender) : senders[0];
  const field = root.contains(document.activeElement) && document.activeElement.name;
  const signal = clear();

  const tab = (label, href, current) => h("a", { href, "aria-current": current && "page" }, label);
  const signOut = () => api.signOut().then(() => askForKey(), (error) => (error.status === 401 ? askForKey() : toast(sentence(error.message))));
  render(menu,
    h("nav", {}, tab("Overview", overviewLink, screen === ""), tab("Calls", callsLink(sender), screen !== "")),
    h("div.who", {}, h("span.name", {}, key.name), badge("quiet", key.scope), h("button", { onclick: signOut }, "Sign out")));

  if (screens.has(screen) && (sender || screen === "")) screens.get(screen)(root, { key, senders, sender, parameters, signal });
  else render(root, empty("There is no such page, or this key cannot reach its sender", h("a", { href: overviewLink }, "Go to the overview")));
  // A search keeps its place in the form. Any other move starts at the top of the new screen.
  (root.querySelector("form")?.elements[field] ?? root).focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", () => account && show());
api.session.addEventListener("ended", () => account && askForKey("The session has ended: it expired, its key was revoked, or the service restarted."));
start();
