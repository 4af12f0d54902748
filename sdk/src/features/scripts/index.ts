// Runs the scripts that the agent puts in the page with `lavish run`.

import { clip } from "../../core/dom/text.ts";
import type { Feature } from "../../core/feature.ts";
import { type FromPage, MaxScriptOutput, type Script, type ScriptReport, type Sender } from "../../protocol/index.ts";

/** How long the next script waits for one that is still awaiting something. */
const scriptTimeout = 5000;

const AsyncFunction = (async () => {}).constructor as new (source: string) => () => Promise<unknown>;

export interface ScriptsNeeds {
  /** Called once the scripts from before this load have run again, since they may have added fields to restore. */
  afterReplay(): void;
}

export interface Scripts extends Feature<"run"> {
  readonly haveRun: boolean;
  readonly areRunning: boolean;
}

/** Runs the agent's scripts in order, each once, after the page's own. */
export function startScripts(send: Sender<FromPage>, needs: ScriptsNeeds): Scripts {
  let last = 0;
  let running = false;
  let queue: Promise<unknown> = new Promise((ready) => addEventListener("DOMContentLoaded", ready, { once: true }));
  return {
    handlers: {
      async run({ scripts, replay }) {
        for (const script of scripts.filter(({ id }) => id > last)) {
          last = script.id;
          queue = queue.then(async () => {
            running = true;
            const outcome = outcomeOf(script).then((report) => send("ran", report));
            await Promise.race([outcome, new Promise((next) => setTimeout(next, scriptTimeout))]);
            running = false;
          });
        }
        await queue;
        if (replay) needs.afterReplay();
      },
    },
    get areRunning() {
      return running;
    },
    get haveRun() {
      return last > 0;
    },
  };
}

async function outcomeOf({ id, source }: Script): Promise<ScriptReport> {
  try {
    return { id, result: clip(serialize(await new AsyncFunction(source)()), MaxScriptOutput) };
  } catch (error) {
    const line = lineOf(error);
    const message = error instanceof Error ? String(error) : serialize(error) || "undefined";
    return { id, error: clip(line > 0 ? `${message} (line ${line})` : message, MaxScriptOutput) };
  }
}

/** The line of the script at which an error was thrown, or 0 if its stack does not say. */
function lineOf(error: unknown): number {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const match = /(?:<anonymous>|AsyncFunction):(\d+):\d+/.exec(stack);
  // The script starts on the third line of the function that is made from it.
  return match ? Number(match[1]) - 2 : 0;
}

/** Replaces the values that JSON would write as an empty object. */
function toPlain(_key: string, value: unknown): unknown {
  if (value instanceof Element) return value.outerHTML;
  if (value instanceof Map || value instanceof Set || value instanceof NodeList) return [...value];
  return value;
}

function serialize(value: unknown): string {
  try {
    const whole = toPlain("", value);
    return typeof whole === "string" ? whole : (JSON.stringify(whole, toPlain) ?? "");
  } catch {
    return "a value that JSON cannot hold";
  }
}
