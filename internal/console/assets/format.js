// Numbers and times in words. Amounts are decimal strings or BigInts throughout, and are never rounded.

export const count = (n) => n.toLocaleString("en-US");
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Groups the digits of a decimal string. */
export function decimal(text) {
  const [whole, fraction] = text.split(".");
  return count(BigInt(whole)) + (fraction ? "." + fraction : "");
}

function scaled(baseUnits, decimals) {
  const digits = BigInt(baseUnits).toString().padStart(decimals + 1, "0");
  return decimal(digits.slice(0, -decimals) + "." + digits.slice(-decimals).replace(/0+$/, ""));
}

export const coins = (wei) => scaled(wei, 18);
export const gwei = (wei) => scaled(wei, 9);

export function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  for (const [size, unit] of [[86400, "days"], [3600, "h"], [60, "min"]]) {
    if (seconds >= 2 * size) return `${Math.floor(seconds / size)} ${unit}`;
  }
  return `${Math.floor(seconds)} s`;
}

export const clock = (date) => date.toLocaleTimeString("en-GB");

/** A time in the reader's zone, with its date unless that is today. */
export function moment(date) {
  const today = date.toDateString() === new Date().toDateString();
  return today ? clock(date) : `${date.toLocaleDateString("en-GB", { dateStyle: "medium" })}, ${clock(date)}`;
}

export const fullMoment = (date) => date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });

/** Makes a sentence of one of the service's messages. */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
