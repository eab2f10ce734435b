// Searches a sender's history. It holds one page at a time, however long that history is.

import { toast } from "./actions.js";
import * as api from "./api.js";
import { causeOf } from "./diagnosis.js";
import { h, render, untrusted } from "./dom.js";
import { fullMoment, moment, plural, sentence } from "./format.js";
import { callsLink, storyLink } from "./links.js";
import { empty, failure, loading, notice, payment, shortHex, statusBadge, statuses } from "./parts.js";
import { poll } from "./poll.js";

const pageLength = 50;
const interval = 3000;
const isAddress = (text) => /^0x[0-9a-f]{40}$/i.test(text.trim());

/** The API's parameters for a search. */
function filterOf({ q = "", as, status, batch, key }) {
  return { status, batch, key, ...(isAddress(q) && as !== "id" ? { [as === "to" ? "to" : "recipient"]: q.trim() } : { id: q }) };
}

/** Fills a page. The service bounds the work of each request, so a narrow search takes several. */
async function readPage(sender, filter, cursor, signal, progress) {
  const found = new Map();
  do {
    const page = await api.listCalls(sender, { ...filter, cursor, limit: pageLength - found.size }, signal);
    for (const call of page.calls) found.set(storyLink(sender, call), call);
    cursor = page.next;
    progress([...found.values()]);
  } while (cursor && found.size < pageLength);
  return { calls: [...found.values()], next: cursor };
}

export function calls(root, { key, senders, sender, parameters, signal }) {
  document.title = "Calls · lanes";
  const filter = filterOf(parameters);
  const results = h("div.card.results");
  const cursors = []; // of the pages after the first, up to the one shown
  let page, error, leave;

  const exportButton = h("button", { onclick: () => download(exportButton, sender, filter, signal) }, "Export CSV");
  root.append(h("div.heading", {}, h("h1", {}, "Calls"), exportButton), searchForm(key, senders, sender, parameters), results);

  // Rows must not move from under a reader who is about to open one.
  const isHeld = () => results.querySelector(matchMedia("(hover: hover)").matches ? "tbody:hover, tbody :focus-visible" : "tbody :focus-visible");

  function open() {
    leave?.abort();
    leave = new AbortController();
    const ended = AbortSignal.any([signal, leave.signal]);
    page = error = null;
    const progress = (calls) => {
      if (page && !page.partial) return;
      page = { calls, partial: true };
      draw();
    };
    poll(ended, interval, async () => {
      if (page && !page.partial && isHeld()) return;
      const latest = await readPage(sender, filter, cursors.at(-1), ended, progress);
      if (page.partial || !isHeld()) page = latest;
    }, (failed) => {
      error = failed;
      draw();
    });
    draw();
  }

  function turn(move) {
    move();
    open();
    root.focus();
  }

  function draw() {
    const searching = !error && (!page || page.partial);
    const pageButton = (label, possible, move) => h("button", { disabled: !possible, onclick: () => turn(move) }, label);
    render(results,
      h("div", {}, error && notice(failure("Cannot list the calls", error))),
      h("div", {}, page?.calls.length > 0 ? table(sender, page.calls) : !searching && !error && nothingFound(sender, parameters, filter)),
      searching && loading(page ? "Searching older calls…" : "Loading calls…"),
      !searching && (page?.calls.length > 0 || cursors.length > 0) && h("footer", {},
        h("span.detail", {}, `Page ${cursors.length + 1} · ${plural(page?.calls.length ?? 0, "call")}, pending first and then the newest`),
        h("div.buttons", {}, pageButton("Newer", cursors.length, () => cursors.pop()), pageButton("Older", page?.next, () => cursors.push(page.next)))));
  }
  open();
}

function searchForm(key, senders, sender, parameters) {
  const field = (label, control) => h(`label.field.${control.name}`, {}, h("span", {}, label), control);
  const input = (name, placeholder) => h("input", { name, placeholder, value: parameters[name], autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const select = (name, chosen, options) => h("select", { name }, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
  const role = field("As", select("as", parameters.as, [["", "Recipient"], ["to", "Contract called"], ["id", "Id"]]));
  const showRole = () => (role.hidden = !isAddress(form.elements.q.value));
  const form = h("form.search", {
    role: "search", oninput: showRole,
    onsubmit(event) {
      event.preventDefault();
      const search = Object.fromEntries(new FormData(form));
      location.hash = callsLink({ name: search.sender ?? sender.name }, { ...search, as: !role.hidden && search.as });
    },
  },
    senders.length > 1 && field("Sender", select("sender", sender.name, senders.map(({ name }) => [name, name]))),
    field("Id or address", input("q", "invoice-17 or 0x…")), role,
    field("Status", select("status", parameters.status, [["", "Any"], ...statuses.map((status) => [status, status])])),
    field("Batch", input("batch", "Any")),
    key.scope !== "send" && field("Sent by key", input("key", "Any")),
    h("button.primary", { name: "search" }, "Search"));
  showRole();
  return form;
}

function nothingFound(sender, parameters, filter) {
  if (!Object.values(filter).some(Boolean)) return empty("No calls yet", ["Each call that is posted to ", h("code", {}, sender.path + "/v1/calls"), " appears here."]);
  return empty("No call matches",
    filter.id && "An id must be given whole, with its capitals and spaces.",
    /^0x[0-9a-f]{64}$/i.test(filter.id) &&
      h("a", { href: callsLink(sender, { ...parameters, q: "tx-" + filter.id.toLowerCase() }) }, "Look for the transaction that /rpc gave this hash"),
    filter.batch && !filter.key && "Each send key has batches of its own. To find one of those, name the key too.",
    filter.recipient && h("a", { href: callsLink(sender, { ...parameters, as: "to" }) }, "Look for calls to a contract at this address"),
    h("a", { href: callsLink(sender) }, "Show all calls"));
}

function table(sender, listed) {
  const row = (call) => {
    const time = new Date(call.time);
    const address = call.recipient ?? call.targets?.[0];
    return h("tr", {},
      h("td.status", {}, statusBadge(call.status)),
      h("td.id", {}, h("a", { href: storyLink(sender, call) }, untrusted(call.id)),
        h("p.detail", {}, call.waiting_for ? `Waits for ${causeOf(call.waiting_for).brief}` : call.reason && untrusted(call.reason))),
      h("td.batch", {}, call.batch && untrusted(call.batch), call.key && h("p.detail", {}, `by ${call.key}`)),
      h("td.to", {}, address && shortHex(address)),
      h("td.pays", {}, payment(call)),
      h("td.time", {}, h("time", { datetime: call.time, title: fullMoment(time) }, moment(time))));
  };
  const columns = { status: "Status", id: "Id", batch: "Batch", to: "To", pays: "Amount", time: "Time" };
  return h("table.calls", {},
    h("thead", {}, h("tr", {}, Object.entries(columns).map(([name, label]) => h(`th.${name}`, { scope: "col" }, label)))), h("tbody", {}, listed.map(row)));
}

/** Saves every page of the search, as the service writes it for a spreadsheet. */
async function download(button, sender, filter, signal) {
  if (button.ariaBusy) return;
  const label = button.textContent;
  Object.assign(button, { ariaBusy: "true", textContent: "Exporting…" });
  try {
    const href = URL.createObjectURL(await api.exportCalls(sender, filter, signal));
    h("a", { href, download: `${sender.name || "lanes"}-calls.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    if (!signal.aborted) toast(sentence(error.message));
  }
  Object.assign(button, { ariaBusy: null, textContent: label });
}
