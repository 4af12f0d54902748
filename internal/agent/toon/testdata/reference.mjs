// For each line of JSON on stdin, prints that JSON as JavaScript orders it and the reference encoder's TOON.
import { createInterface } from "node:readline";
import { encode } from "@toon-format/toon";

for await (const line of createInterface({ input: process.stdin })) {
  const value = JSON.parse(line);
  console.log(JSON.stringify({ json: value, toon: encode(value) }));
}
