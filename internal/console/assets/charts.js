// Draws a sender's recent activity. Each chart has the same columns, with the newest on the right.

import { h, svg } from "./dom.js";
import { clock, count, gwei, plural } from "./format.js";

const columns = 60;
const height = 100;

/** Sums samples into columns that cover a span of seconds. A column with no sample is undefined. */
export function columnsOf(samples, stepSeconds, span) {
  const width = span / columns;
  const last = Math.floor(samples.at(-1)?.time / width);
  const all = Array.from({ length: columns });
  for (const sample of samples) {
    const at = columns - 1 - (last - Math.floor(sample.time / width));
    if (at < 0 || at >= columns) continue;
    const column = (all[at] ??= { time: new Date(sample.time * 1000), seconds: 0, succeeded: 0, failed: 0, queue: 0, price: 0n });
    column.seconds += stepSeconds;
    column.succeeded += sample.succeeded;
    column.failed += sample.failed;
    column.queue = Math.max(column.queue, sample.queue);
    if (BigInt(sample.gas_price) > column.price) column.price = BigInt(sample.gas_price);
  }
  return all;
}

export const rateOf = (column) => (column.succeeded + column.failed) / column.seconds;
export const rateText = (rate) => count(Number(rate.toFixed(rate < 100 ? 1 : 0)));

/** The least of 1, 2, 5, 10, 20... that is at least value. */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= value);
}

function chart({ label, top, all, describe, start }, ...marks) {
  const tips = all.map((column, x) => column && svg("rect", { class: "tip", x, y: 0, width: 1, height }, svg("title", {}, `${clock(column.time)}: ${describe(column)}`)));
  return h("div.chart", {},
    h("div.axis", {}, h("span", {}, top)),
    svg("svg", { viewBox: `0 0 ${columns} ${height}`, preserveAspectRatio: "none", role: "img", "aria-label": label }, marks, tips),
    h("div.axis", {}, h("span", {}, start), h("span", {}, all.some(Boolean) ? "now" : "collecting…")));
}

/** A stepped line with the area under it. Share gives a column's height, from 0 to 1. */
function steps(all, share) {
  const y = (column) => height * (1 - share(column));
  const line = all.map((column, x) => (column ? `${all[x - 1] ? "L" : "M"}${x} ${y(column)}h1` : ""));
  const area = all.map((column, x) => (column ? `M${x} ${y(column)}h1V${height}h-1z` : ""));
  return [svg("path", { class: "area", d: area.join("") }), svg("path", { class: "line", d: line.join("") })];
}

export function rateChart(all, start) {
  const peak = Math.max(0, ...all.filter(Boolean).map(rateOf));
  const top = roundUp(peak);
  const bars = (kind, from, to) => svg("path", {
    class: kind,
    d: all.map((c, x) => (c ? `M${x + 0.14} ${height * (1 - from(c) / top)}h0.72V${height * (1 - to(c) / top)}h-0.72z` : "")).join(""),
  });
  const succeeded = (column) => column.succeeded / column.seconds;
  const describe = (column) => `${count(column.succeeded)} succeeded and ${count(column.failed)} failed in ${column.seconds} s`;
  return chart({ label: `The rate peaked at ${rateText(peak)} calls a second`, top: `${count(top)} a second`, all, describe, start },
    bars("succeeded", () => 0, succeeded), bars("failed", succeeded, rateOf));
}

export function queueChart(all, start) {
  const peak = Math.max(0, ...all.filter(Boolean).map((column) => column.queue));
  const top = roundUp(Math.max(peak, 10));
  const describe = (column) => `${plural(column.queue, "call")} waiting`;
  return chart({ label: `The queue peaked at ${plural(peak, "call")}`, top: plural(top, "call"), all, describe, start }, steps(all, (column) => column.queue / top));
}

export function priceChart(all, start, ceiling) {
  const peak = all.reduce((most, column) => (column?.price > most ? column.price : most), 0n);
  const top = (peak > ceiling ? peak : ceiling) || 1n;
  const share = (wei) => Number((wei * 1000n) / top) / 1000;
  const describe = (column) => `${gwei(column.price)} gwei`;
  return chart({ label: `The price peaked at ${gwei(peak)} gwei`, top: `${gwei(top)} gwei`, all, describe, start },
    steps(all, (column) => share(column.price)), svg("path", { class: "ceiling", d: `M0 ${height * (1 - share(ceiling))}h${columns}` }));
}
