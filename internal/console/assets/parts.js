// The small pieces that several screens show.

import { h, untrusted } from "./dom.js";
import { decimal, sentence } from "./format.js";

const tones = { pending: "busy", succeeded: "good", reverted: "bad", rejected: "bad", unknown: "warn", expired: "quiet", cancelled: "quiet" };

export const statuses = Object.keys(tones);
export const toneOf = (status) => tones[status] ?? "quiet";
export const badge = (tone, label) => h(`span.badge.${tone}`, {}, label);
export const statusBadge = (status) => badge(toneOf(status), status);

export const hex = (text) => h("span.hex", {}, text);
export const shortHex = (text) => h("span.hex.short", { title: text }, `${text.slice(0, 8)}…${text.slice(-6)}`);

/** Shows all of an amount, with its small digits fainter. */
export function amount(digits, unit) {
  const [, large, small] = digits.match(/^(0\.0*\d{1,4}|[\d,]+(?:\.\d{1,4})?)(\d*)$/);
  return h("span.amount", {}, large, small && h("span.faint", {}, small), " ", h("span.unit", {}, unit));
}

/** What a listed call pays, or null if it is no payment. */
export function payment(call) {
  if (!call.recipient) return null;
  const symbol = call.symbol ? untrusted(call.symbol) : "tokens";
  if (call.token_id) return amount(decimal(call.amount), [symbol, " #", call.token_id]);
  return call.base_units ? amount(decimal(call.base_units), "base units") : amount(decimal(call.amount), symbol);
}

/** Shows the console's own words, with what is between backticks as code. */
export const prose = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));

/** Says how something stands, and what to do next. Quote is the only part that may be somebody else's text. */
export function notice({ tone, title, text, quote, next, link }) {
  return h(`div.notice.${tone}`, {},
    h("span.mark", { "aria-hidden": "true" }, { good: "✓", bad: "!", warn: "!" }[tone] ?? "i"),
    h("div", {},
      h("p.title", {}, title),
      text && h("p", {}, prose(text)),
      quote && h("p.quote", {}, untrusted(quote)),
      next && h("p", {}, h("strong", {}, "What to do: "), prose(next)),
      link && h("p", {}, h("a", { href: link.href }, link.label))));
}

/** A notice for a request that failed. */
export function failure(title, error) {
  if (error.code !== "no_answer") return { tone: "bad", title, quote: sentence(error.message) };
  return {
    tone: "bad", title, text: "The service does not answer.",
    next: "Check your connection, and that `lanes serve` is running. This page keeps trying.",
  };
}

export const empty = (title, ...more) => h("div.empty", {}, h("p.title", {}, title), more.filter(Boolean).map((line) => h("p", {}, line)));
export const loading = (label) => h("div.loading", { role: "status" }, h("p", {}, label), h("div"), h("div"), h("div"));

/** A list of names and values. A pair with no value is left out. */
export function facts(pairs) {
  return h("dl.facts", {}, pairs.filter(([, value]) => value || value === 0).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))));
}
