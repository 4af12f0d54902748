// Each line on stdin holds a value, or TOON for the reference decoder to read. For each, this prints the value as
// JavaScript orders it, and the reference encoder's TOON.
import { createInterface } from "node:readline";
import { decode, encode } from "@toon-format/toon";

for await (const line of createInterface({ input: process.stdin })) {
  const { value, toon } = JSON.parse(line);
  const json = toon === undefined ? value : decode(toon);
  console.log(JSON.stringify({ json, toon: encode(json) }));
}
