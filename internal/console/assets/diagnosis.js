// Decides whether a sender is all right, and words what is not. The thresholds are those of docs/alerts.yml.

import { coins, count, duration, gwei, plural } from "./format.js";
import { callsLink } from "./links.js";

/** Each value of waiting_for: a few words for a list, and the parts of a notice. */
const causes = {
  paused: {
    brief: "an admin to resume", tone: "warn", title: "Sending is paused",
    text: "An admin has paused it. Calls are accepted and wait, and nothing new is signed.",
    next: "Press Resume on the overview, with an admin key.",
  },
  node_unreachable: {
    brief: "the node", tone: "bad", title: "The node does not answer",
    text: "No endpoint of this chain can be reached, so nothing is sent. No call is lost.",
    next: "Bring the node back, and sending goes on by itself. Or add another endpoint to `LANES_RPC_URL` and restart.",
  },
  above_ceiling: {
    brief: "cheaper gas", tone: "warn", title: "Gas costs more than the ceiling",
    text: "Calls wait, and go by themselves once the price falls.",
    next: "Wait, or raise `MAX_FEE_GWEI` and send the process SIGHUP.",
  },
  delegate_changed: {
    brief: "the delegation", tone: "bad", title: "The account is no longer delegated to LaneAccount",
    text: "Only the account's own key can change that. Nothing is sent meanwhile.",
    next: "If you changed it, run `lanes delegate`. If not, the key is stolen: move the funds now.",
  },
  relayers_dry: {
    brief: "gas for the relayers", tone: "bad", title: "No relayer can pay for gas",
    text: "Relayers carry calls to the chain, and need coins of their own to do it.",
    next: "Send coins to the relayers' addresses, or run `lanes fund`.",
  },
  account_dry: {
    brief: "coins in the account", tone: "bad", title: "The account cannot pay for gas",
    text: "Its balance and its deposit do not cover a bundle.",
    next: "Send coins to the account. Sending then goes on by itself.",
  },
  turn: {
    brief: "its turn", tone: "busy", title: "Waiting for its turn",
    text: "It will be simulated and signed when there is room in a block.",
    next: "Nothing. If the queue keeps growing, slow the clients down or raise `RELAYER_COUNT`.",
  },
  order: {
    brief: "an earlier call", tone: "busy", title: "Waiting for an earlier call",
    text: "Calls that share an `order` key run one after another.",
    next: "Nothing, unless the earlier call is stuck. Then cancel that one.",
  },
  block: {
    brief: "a block", tone: "busy", title: "Waiting for a block",
    text: "It is signed, and is offered to the chain until a block takes it.",
    next: "Nothing. If the block number stands still, look at the node or the chain.",
  },
  safe_block: {
    brief: "a safe block", tone: "busy", title: "Waiting for a safe block",
    text: "An earlier try did not run it, and a reorganisation could still change that.",
    next: "Nothing. It goes again once that block is safe.",
  },
  funds: {
    brief: "a richer relayer", tone: "warn", title: "No relayer can afford this call",
    text: "It needs more gas than any relayer can pay for now. Other calls pass it.",
    next: "Raise `RELAYER_FUNDING` and run `lanes fund`, or cancel the call.",
  },
  simulation: {
    brief: "a simulation", tone: "warn", title: "The node will not simulate this call",
    text: "It is tried again, and is not sent unchecked.",
    next: "Run `lanes doctor` to see what the endpoint refuses, or cancel the call.",
  },
};

export const causeOf = (value) => causes[value] ?? { brief: value, tone: "busy", title: `Waiting for ${value}` };

const stuckSeconds = 300;
/** The gas of a modest bundle. Whoever cannot pay for it is about to run dry. */
const reserveGas = 2_000_000n;

export const isLow = (wei, status) => BigInt(wei) < reserveGas * BigInt(status.gas_price);

function* funds({ status, samples }) {
  const held = BigInt(status.balance) + BigInt(status.deposit);
  const lastHour = samples.reduce((sum, sample) => sum + BigInt(sample.fees), 0n);
  if (status.waiting_for !== "account_dry" && (isLow(held, status) || held < 24n * lastHour)) {
    yield {
      tone: "warn", title: "The account is low on coins", next: `Send coins to \`${status.account}\`.`,
      text: `It has ${coins(held)} ${status.coin} with its deposit, which ` +
        (isLow(held, status) ? "will pay for few more calls." : "is less than a day's fees at the last hour's rate."),
    };
  }
  const low = status.relayers.filter((relayer) => isLow(relayer.balance, status)).length;
  if (status.waiting_for !== "relayers_dry" && low > 0) {
    yield {
      tone: "warn", title: `${low} of ${plural(status.relayers.length, "relayer")} ${low === 1 ? "is" : "are"} low on gas`,
      text: "The service replaces only what relayers spend on its calls, and only while the account has coins.",
      next: "Run `lanes fund`. If a relayer's coins went elsewhere, its mnemonic is stolen: set a new one first.",
    };
  }
}

function* backlog({ sender, status: { queue, waiting_for }, samples, waits }) {
  const listing = (status, label) => ({ href: callsLink(sender, { status }), label });
  if (queue.unknown > 0) {
    yield {
      tone: "bad", title: `The outcome of ${plural(queue.unknown, "call")} is unknown`,
      text: "Such a call may have had an effect, and will not be sent again.", link: listing("unknown", "See the unknown calls"),
      next: "Look on the chain for what each did. Then stop the service, record it with `lanes journal resolve`, and start it again.",
    };
  }
  if (!waiting_for && queue.oldest_seconds > stuckSeconds) {
    const cause = waits[0] && causeOf(waits[0].cause);
    yield {
      tone: "warn", title: `A call has waited ${duration(queue.oldest_seconds)}`, link: listing("pending", "See the waiting calls"),
      text: cause && `The commonest wait is for ${cause.brief}.`, next: cause?.next ?? "See what each call waits for, and cancel those that are no longer wanted.",
    };
  }
  if (queue.calls > 0.8 * queue.limit_calls || queue.bytes > 0.8 * queue.limit_bytes) {
    yield {
      tone: "warn", title: "The queue is nearly full", text: "Once it is full, clients are refused with 429.",
      next: "Slow the clients down, or restart with a higher `--max-waiting` and `--max-waiting-mib`.",
    };
  }
  const recent = samples.filter((sample) => sample.time > samples.at(-1).time - 600);
  const [failed, succeeded] = ["failed", "succeeded"].map((kind) => recent.reduce((sum, sample) => sum + sample[kind], 0));
  if (failed >= 10 && failed > 0.1 * (failed + succeeded)) {
    yield {
      tone: "warn", title: `${count(failed)} of ${plural(failed + succeeded, "call")} failed in the last ten minutes`, link: listing("", "See the latest calls"),
      next: "Read their reasons. The usual ones are an empty token balance, a paused contract and short deadlines.",
    };
  }
}

function* connections({ status }) {
  for (const endpoint of status.waiting_for === "node_unreachable" ? [] : status.endpoints.filter((each) => each.error)) {
    yield {
      tone: "warn", title: `The endpoint ${endpoint.host} is failing`, quote: endpoint.error,
      text: status.endpoints.some((other) => other.healthy) && "The others take its load.", next: "Mend it, or replace it in `LANES_RPC_URL` and restart.",
    };
  }
  for (const webhook of (status.webhooks ?? []).filter((each) => !each.healthy)) {
    yield {
      tone: "warn", title: `The webhook of ${webhook.name} is failing`, quote: webhook.error,
      text: `Its outcomes are kept, and the oldest has waited ${duration(webhook.lag_seconds)}. Sending is not affected.`,
      next: "Mend the receiver. It then gets all that it missed.",
    };
  }
}

function* findings(state) {
  const { status } = state;
  if (status.role === "standby") {
    yield {
      tone: "warn", title: "This process is a standby", text: "It sends nothing, and takes over if the leader fails.",
      next: "Open the console of the process whose `/readyz` answers 200. If there is none, read the log: the journal is out of reach.",
    };
  } else {
    if (status.waiting_for) {
      yield { ...causeOf(status.waiting_for), quote: status.waiting_for === "node_unreachable" && status.endpoints[0].error };
    }
    yield* funds(state);
    yield* backlog(state);
  }
  yield* connections(state);
}

/** Returns at least one notice, and the worst first. */
export function diagnose(state) {
  const found = [...findings(state)].sort((a, b) => (b.tone === "bad") - (a.tone === "bad"));
  if (found.length > 0) return found;
  const { calls } = state.status.queue;
  return [{ tone: "good", title: "All is well", text: calls ? `${plural(calls, "call")} on the way, and nothing to do.` : "No call is waiting, and there is nothing to do." }];
}

export function notServing(sender) {
  return {
    tone: "bad", title: "This sender is not serving", quote: sender.problem,
    next: "Mend the cause, which the log gives in full. If the sender has stopped, then restart the process. Otherwise it joins by itself.",
  };
}
