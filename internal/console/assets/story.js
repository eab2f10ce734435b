// One call: what it asked for, how far it has come, and what it did.

import { cancelButton } from "./actions.js";
import * as api from "./api.js";
import { causeOf } from "./diagnosis.js";
import { h, render, untrusted } from "./dom.js";
import { coins, count, decimal, fullMoment } from "./format.js";
import { callsLink } from "./links.js";
import { amount, empty, facts, failure, hex, loading, notice, payment, statusBadge, toneOf } from "./parts.js";
import { poll } from "./poll.js";

const interval = 1000;
/** An outcome changes only in a reorganisation or by a person's hand, so it is asked for less often. */
const settledInterval = 15_000;

const outcomes = {
  succeeded: { title: "It ran and succeeded" },
  reverted: { title: "It ran and reverted", text: "It had no effect but its fee.", next: "Mend the cause, and send the call again." },
  rejected: { title: "It failed in simulation", text: "It was not sent.", next: "Mend the cause, and repeat the same request." },
  expired: { title: "Its deadline passed", text: "It had no effect.", next: "If it is still wanted, send it with a new id and a later deadline." },
  cancelled: { title: "It was cancelled", text: "It had no effect." },
  unknown: {
    title: "Its outcome is unknown", text: "It may have had an effect, and will not be sent again.",
    next: "Look on the chain for what it did. Then stop the service, record that with `lanes journal resolve`, and start it again.",
  },
};

export function story(root, { key, sender, parameters: { id = "", batch = "", key: owner = "" }, signal }) {
  document.title = "Call · lanes";
  let call, coin, error;
  let asked = -Infinity;

  const poke = poll(signal, interval, async () => {
    if (call?.status !== "pending" && performance.now() - asked < settledInterval) return;
    coin ??= (await api.status(sender, signal)).coin;
    const { calls } = id ? await api.listCalls(sender, { id, batch, key: owner, limit: 1000 }, signal) : { calls: [] };
    call = calls.find((each) => each.batch === batch && (each.key ?? "") === owner) ?? null;
    asked = performance.now();
  }, (failed) => {
    error = failed;
    draw();
  });

  function draw() {
    render(root,
      h("p.back", {}, h("a", { href: callsLink(sender) }, sender.name ? `← Calls of ${sender.name}` : "← Calls")),
      h("div.heading", {}, h("div.named", {}, h("h1", {}, untrusted(id)), h("span", { role: "status" }, call && statusBadge(call.status))),
        call?.status === "pending" && cancelButton(key, sender, call, poke)),
      h("div.notices", {}, error && notice(failure("Cannot get this call", error)), call && notice(verdictOf(call))),
      call === undefined && !error && loading("Loading the call…"),
      call === null && h("div.card", {}, empty("There is no such call", "It was never accepted in this batch, or it has been pruned.",
        h("a", { href: callsLink(sender, { q: id }) }, "Look for this id in every batch"))),
      call && h("div.story", {}, section("Progress", progress(call)), section("Details", details(sender, call, coin))),
      call && effects(call));
  }
  draw();
}

const section = (title, ...content) => h("section.card", {}, h("h2", {}, title), content);

function verdictOf(call) {
  const words = call.status === "pending" ? causeOf(call.waiting_for) : { tone: toneOf(call.status), ...outcomes[call.status] };
  return { ...words, quote: call.reason };
}

function progress(call) {
  const pending = call.status === "pending";
  const signed = call.user_op_hash != null;
  const landed = call.tx != null;
  const time = h("p", {}, fullMoment(new Date(call.time)));
  const step = (tone, title, ...lines) => h(`li.${tone}`, {}, h("p.title", {}, title), lines);
  const explorer = call.url?.startsWith("https://") &&
    h("p", {}, h("a", { href: call.url, target: "_blank", rel: "noreferrer" }, `Open on ${new URL(call.url).host} ↗`));
  return h("ol.steps", {},
    step("good", "Accepted", h("p", {}, call.key ? `From the key ${call.key}` : "From an admin key or a file"), pending && !signed && time),
    signed ? step("good", "Signed", h("p", {}, `On lane ${call.lane}, at sequence ${call.sequence}`), h("p", {}, "Operation ", hex(call.user_op_hash)))
      : pending && step("ahead", "Signed"),
    landed ? step("good", `In block ${count(call.block)}`, h("p", {}, "Transaction ", hex(call.tx)), explorer) : pending && step("ahead", "In a block"),
    pending ? step("ahead", "Outcome") : step(toneOf(call.status), call.status[0].toUpperCase() + call.status.slice(1), time));
}

function details(sender, call, coin) {
  const search = (text, parameters) => h("a", { href: callsLink(sender, parameters) }, text);
  const isToken = call.recipient && call.asset?.startsWith("0x");
  return facts([
    ["Amount", payment(call)],
    ["Received", call.received && call.received !== call.amount && amount(decimal(call.received), untrusted(call.symbol))],
    ["Recipient", call.recipient && search(hex(call.recipient), { q: call.recipient })],
    ["Token", isToken && search(hex(call.asset), { q: call.asset, as: "to" })],
    ["Paid from", call.from && hex(call.from)],
    ["Contract", call.targets?.map((target) => h("p", {}, search(hex(target), { q: target, as: "to" })))],
    ["Batch", call.batch && search(untrusted(call.batch), { batch: call.batch, key: call.key })],
    ["Gas", call.gas != null && count(call.gas)],
    ["Fee", call.fee != null && amount(coins(call.fee), coin)],
    ["Returned", call.output_size > 0 && [hex(call.output), call.output_truncated && `… of ${count(call.output_size)} bytes`]],
    ...Object.entries(call.notes ?? {}).map(([name, text]) => [untrusted(name), text && untrusted(text)]),
  ]);
}

function effects(call) {
  if (call.status !== "succeeded") return null;
  if (!call.logs) return section("Events", h("p.detail", {}, "This call did not ask for its logs to be kept."));
  const value = (content) => h("span.hex", {}, untrusted(typeof content === "string" ? content : JSON.stringify(content)));
  const event = (log) => h("li", {},
    h("p", {}, h("strong", {}, log.event ? untrusted(log.event) : "An event that no ABI declares"), h("span.detail", {}, " emitted by ", hex(log.address))),
    facts(log.event
      ? Object.entries(log.args ?? {}).map(([name, content]) => [untrusted(name), value(content)])
      : [...log.topics.map((topic, i) => [`Topic ${i}`, hex(topic)]), ["Data", hex(log.data)]]));
  return section("Events", call.logs.length ? h("ol.events", {}, call.logs.map(event)) : h("p.detail", {}, "It caused none."));
}
