// Trades a key for a session. The page keeps the key no longer than that takes.

import * as api from "./api.js";
import { h } from "./dom.js";
import { sentence } from "./format.js";
import { prose } from "./parts.js";

const wrongKey = "The service does not know this key. It may be mistyped or revoked.";

export function signIn(root, reason, done) {
  document.title = "Sign in · lanes";
  const input = h("input", { type: "password", name: "key", required: true, autocomplete: "current-password", "aria-describedby": "problem" });
  const problem = h("p.problem", { id: "problem", role: "alert" }, reason);
  const button = h("button.primary", {}, "Sign in");

  async function onsubmit(event) {
    event.preventDefault();
    const key = input.value.trim();
    button.disabled = true;
    try {
      if (!/^[ -~]+$/.test(key)) throw new Error(wrongKey); // no header could carry it
      done(await api.signIn(key));
    } catch (error) {
      problem.textContent = error.status === 401 ? wrongKey : sentence(error.message);
      button.disabled = false;
      input.select();
    }
  }

  root.append(h("form.card.signin", { onsubmit },
    h("h1", {}, "Sign in"),
    h("p.detail", {}, prose("Use `LANES_API_TOKEN`, or a key from `lanes api-key add`. A read key can watch, and an admin key can also pause and cancel.")),
    h("label.field", {}, h("span", {}, "API key"), input), problem, button));
  input.focus();
}
