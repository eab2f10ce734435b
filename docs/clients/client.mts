// Pays once and prints the outcome. Usage: node client.mjs ID RECIPIENT, once compiled.
import { setTimeout as sleep } from "node:timers/promises";

type Call = { id: string; to: string; value: string };
type Result = { id: string; status: string; reason: string; tx: string | null };

// Repeats the request until the call has an outcome. The id makes that safe.
async function send(call: Call): Promise<Result> {
  for (; ; await sleep(1000)) {
    let status: number, answer: string;
    try {
      const response = await fetch(`${process.env.LANES_URL}/v1/calls?wait=true&timeout=30`, {
        method: "POST",
        headers: { Authorization: `Bearer ${process.env.LANES_API_TOKEN}`, "Content-Type": "application/json" },
        body: JSON.stringify(call),
        signal: AbortSignal.timeout(60_000),
      });
      [status, answer] = [response.status, await response.text()];
    } catch (error) {
      console.error(error);
      continue;
    }
    if (status === 200) return JSON.parse(answer) as Result;
    if (status !== 202 && status !== 429 && status < 500) throw new Error(`refused: ${answer}`);
  }
}

const [id, to] = process.argv.slice(2);
const outcome = await send({ id, to, value: "0.01 ether" });
console.log(outcome.id, outcome.status, outcome.tx, outcome.reason);
