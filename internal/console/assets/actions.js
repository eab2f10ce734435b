// The changes that the console can make. Each asks first, and says how it went.

import * as api from "./api.js";
import { h, untrusted } from "./dom.js";
import { sentence } from "./format.js";

const toastTime = 6000;
let toastTimer;

export function toast(text) {
  const shown = document.getElementById("toast");
  shown.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => shown.replaceChildren(), toastTime);
}

/** Asks, and then does act, which returns what to say. A failure stays in the dialog. Resolves when that closes. */
function confirm({ title, text, verb, tone, act }) {
  const problem = h("p.problem", { role: "alert" });
  const go = h(`button.${tone}`, {
    async onclick() {
      go.disabled = true;
      try {
        toast(await act());
        dialog.close();
      } catch (error) {
        problem.replaceChildren(untrusted(sentence(error.message)));
        go.disabled = false;
      }
    },
  }, verb);
  const back = h("button", { autofocus: true, onclick: () => dialog.close() }, "Go back");
  const dialog = h("dialog", { "aria-labelledby": "question" },
    h("h2", { id: "question" }, title), h("p", {}, text), problem, h("div.buttons", {}, back, go));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}

/** A button that a key without the right can still reach, and that then says why it does nothing. */
function button(label, refusal, question, done) {
  const onclick = () => (refusal ? toast(refusal) : confirm(question).then(done));
  return h("button", { "aria-disabled": refusal && "true", title: refusal, onclick }, label);
}

export function pauseButton(key, sender, paused, done) {
  const name = sender.name || "the service";
  const question = paused
    ? { verb: "Resume", tone: "primary", text: "Every call that is waiting will be signed and sent." }
    : { verb: "Pause", tone: "danger", text: "No new call will be signed until an admin resumes, even after a restart. Calls are still accepted, and those that are signed still land." };
  const act = () => api.setPaused(sender, !paused).then(() => `${question.verb}d ${name}.`);
  const refusal = key.scope !== "admin" && `A ${key.scope} key cannot pause or resume. Sign in with an admin key.`;
  return button(question.verb, refusal, { ...question, title: `${question.verb} ${name}?`, act }, done);
}

export function cancelButton(key, sender, call, done) {
  return button("Cancel call", key.scope === "read" && "A read key cannot cancel. Sign in with an admin key.", {
    title: "Cancel this call?", verb: "Cancel call", tone: "danger",
    text: [h("code", {}, untrusted(call.id)), " will never run, unless it is signed and reaches the chain first. This cannot be undone."],
    act: async () => ((await api.cancel(sender, call)) ? "The call will not run." : "The call is signed, so it may still run. This page will show which."),
  }, done);
}
