// The first screen: for each sender, whether it is all right, and the figures behind that.

import { pauseButton } from "./actions.js";
import * as api from "./api.js";
import { columnsOf, priceChart, queueChart, rateChart, rateOf, rateText } from "./charts.js";
import { causeOf, diagnose, isLow, notServing } from "./diagnosis.js";
import { h, render, untrusted } from "./dom.js";
import { clock, coins, count, duration, gwei, plural } from "./format.js";
import { callsLink } from "./links.js";
import { amount, badge, empty, failure, hex, loading, notice, shortHex } from "./parts.js";
import { poll } from "./poll.js";
import { watch } from "./watch.js";

const sendersInterval = 5000;
const spans = [{ seconds: 300, label: "5 min", start: "5 min ago" }, { seconds: 3600, label: "1 hour", start: "1 h ago" }];
let span = spans[0];

export function overview(root, { key, senders, signal }) {
  const states = senders.map((sender) => watch(key, sender, signal, draw));
  poll(signal, sendersInterval, async () => {
    if (states.every((state) => state.sender.serving && !state.error)) return;
    const latest = await api.senders(signal);
    for (const state of states) state.sender = latest.find((sender) => sender.name === state.sender.name) ?? state.sender;
  }, draw);

  function draw() {
    const verdicts = states.map(verdictOf);
    const troubled = verdicts.filter((notices) => notices && notices[0].tone !== "good").length;
    document.title = `${troubled ? `(${troubled}) ` : ""}Overview · lanes`;
    const spanButton = (each) => h("button", { "aria-pressed": String(each === span), onclick: () => ((span = each), draw()) }, each.label);
    render(root,
      h("div.heading", {}, h("h1", {}, "Overview"), key.scope !== "send" && h("div.choice", { role: "group", "aria-label": "Period of the charts" }, spans.map(spanButton))),
      states.length === 0 && empty("This key reaches no sender", "Sign in with another key."),
      states.length > 1 && h("div.summary", {}, states.map((state, i) => summary(state, verdicts[i], i))),
      states.map((state, i) => card(key, state, verdicts[i], i)));
  }
  draw();
}

/** The sender's notices, or null until it has been heard from. */
function verdictOf(state) {
  if (!state.sender.serving) return [notServing(state.sender)];
  if (state.error) return [failure(state.heard ? `No news since ${clock(state.heard)}` : "Cannot get the status", state.error)];
  return state.status && diagnose(state);
}

function summary({ sender }, notices, i) {
  const more = notices?.length > 1 ? `, and ${notices.length - 1} more` : "";
  return h(`button.${notices?.[0].tone ?? "quiet"}`, { onclick: () => document.getElementById(`sender-${i}`).focus() },
    h("strong", {}, sender.name), h("span", {}, (notices?.[0].title ?? "Asking…") + more));
}

function card(key, state, notices, i) {
  const { sender, status } = state;
  const leading = sender.serving && status?.role === "leader";
  return h("section.card.sender", { "aria-labelledby": `sender-${i}` },
    h("header", {},
      h("div", {},
        h("h2", { id: `sender-${i}`, tabindex: -1 }, sender.name || (status ? `Chain ${status.chain_id}` : "Sender")),
        status && h("p.meta", {}, sender.name && h("span", {}, `Chain ${status.chain_id}`), hex(status.account), leading && h("span", {}, `Block ${count(status.block ?? 0)}`))),
      h("div.buttons", {}, sender.serving && h("a.button", { href: callsLink(sender) }, "Calls"), leading && pauseButton(key, sender, status.paused, state.refresh))),
    // Only the titles are announced, since the figures change all the time.
    h("p.spoken", { role: "status" }, notices?.map((each) => each.title.replace(/ \d.*/, "")).join(". ")),
    h("div.notices", {}, notices ? notices.map(notice) : loading("Asking how it is…")),
    sender.serving && status && h(state.error ? "div.stale" : "div", {},
      leading && tiles(key, state),
      h("div.panels", {}, leading && fundsPanel(status), h("div.stack", {}, waitsPanel(state), endpointsPanel(status), leading && webhooksPanel(status)))));
}

function tiles(key, { status, samples, stepSeconds }) {
  const all = key.scope !== "send" && columnsOf(samples, stepSeconds, span.seconds);
  const tile = (title, figure, detail, chart) => h("div.tile", {}, h("h3", {}, title), h("p.figure", {}, figure), h("p.detail", {}, detail), chart);
  const total = (kind) => all.reduce((sum, column) => sum + (column?.[kind] ?? 0), 0);
  const latest = columnsOf(samples, stepSeconds, spans[0].seconds).at(-1);
  const { queue } = status;
  return h("div.tiles", {},
    all && tile("Rate", amount(rateText(latest ? rateOf(latest) : 0), "calls a second"),
      [h("span.legend.succeeded", {}, `${count(total("succeeded"))} succeeded`), h("span.legend.failed", {}, `${count(total("failed"))} failed`)], rateChart(all, span.start)),
    tile("Queue", amount(count(queue.calls), "waiting"),
      queue.calls ? `${count(queue.signed)} signed · the oldest for ${duration(queue.oldest_seconds)}` : `Room for ${plural(queue.limit_calls, "call")}`, all && queueChart(all, span.start)),
    tile("Gas price", amount(gwei(status.gas_price), "gwei"),
      h("span.legend.ceiling", {}, `Ceiling ${gwei(status.fee_ceiling)} gwei`), all && priceChart(all, span.start, BigInt(status.fee_ceiling))));
}

const panel = (title, rows, none) => h("div.panel", {}, h("h3", {}, title), rows.length ? h("ul.rows", {}, rows) : h("p.detail", {}, none));
const row = (name, value) => h("li", {}, h("span", {}, name), h("span", {}, value));

function fundsPanel(status) {
  const held = (wei) => amount(coins(wei), status.coin);
  const relayer = ({ address, balance }) => row(["Relayer ", shortHex(address), " ", isLow(balance, status) && badge("warn", "low")], held(balance));
  return panel("Funds", [row("Account", held(status.balance)), row("Deposit for gas", held(status.deposit)), ...status.relayers.map(relayer)]);
}

function waitsPanel({ waits, status }) {
  const sampled = waits.reduce((sum, wait) => sum + wait.calls, 0);
  const title = sampled < status.queue?.calls ? `What the newest ${count(sampled)} wait for` : "What calls wait for";
  return sampled > 0 && status.queue?.calls > 0 && panel(title, waits.map((wait) => row(`For ${causeOf(wait.cause).brief}`, plural(wait.calls, "call"))));
}

function endpointsPanel({ endpoints }) {
  const state = ({ healthy, error, round_trip_seconds }) =>
    healthy ? [h("span.detail", {}, duration(round_trip_seconds)), " ", badge("good", "answers")] : error ? badge("bad", "failing") : badge("quiet", "not asked yet");
  return panel("Endpoints", endpoints.map((endpoint) => row(untrusted(endpoint.host), state(endpoint))));
}

function webhooksPanel({ webhooks = [] }) {
  const state = ({ healthy, delivered }) => [h("span.detail", {}, `${count(delivered)} delivered`), " ", healthy ? badge("good", "working") : badge("bad", "failing")];
  return panel("Webhooks", webhooks.map((webhook) => row(webhook.name, state(webhook))), "None is set.");
}
