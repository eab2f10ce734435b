// Verifies deliveries, read from standard input, with the reference library of Standard Webhooks.
const { Webhook } = require("standardwebhooks");

const webhook = new Webhook(process.env.SECRET);
const deliveries = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
for (const { body, headers } of deliveries) {
  const { type, timestamp, data } = webhook.verify(body, headers);
  if (type !== "calls.finished" || Number.isNaN(Date.parse(timestamp)) || !Array.isArray(data)) {
    throw new Error(`not a message of outcomes: ${body}`);
  }
}
console.log(`verified ${deliveries.length}`);
