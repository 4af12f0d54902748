import { type FromPage, MaxScriptOutput, type Script, type ScriptReport, type Sender } from "./protocol/index.ts";
import { clip } from "./text.ts";

/** How long the next script waits for one that is still awaiting something. */
const patience = 5000;

const AsyncFunction = (async () => {}).constructor as new (source: string) => () => Promise<unknown>;

export interface Scripts {
  run(scripts: Script[]): Promise<void>;
  readonly haveRun: boolean;
  readonly areRunning: boolean;
}

/** Runs the agent's scripts in order, each once, when the page's own have run. */
export function runScripts(send: Sender<FromPage>): Scripts {
  let last = 0;
  let running = false;
  let turn: Promise<unknown> = new Promise((ready) => addEventListener("DOMContentLoaded", ready, { once: true }));
  return {
    async run(scripts) {
      for (const script of scripts.filter(({ id }) => id > last)) {
        last = script.id;
        turn = turn.then(async () => {
          running = true;
          const outcome = outcomeOf(script).then((report) => send("ran", report));
          await Promise.race([outcome, new Promise((next) => setTimeout(next, patience))]);
          running = false;
        });
      }
      await turn;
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
    return { id, result: clip(written(await new AsyncFunction(source)()), MaxScriptOutput) };
  } catch (error) {
    // The body starts on the third line of the function that is made from it.
    const line =
      Number(/(?:<anonymous>|AsyncFunction):(\d+):\d+/.exec(error instanceof Error ? (error.stack ?? "") : "")?.[1]) -
      2;
    const message = error instanceof Error ? String(error) : written(error) || "undefined";
    return { id, error: clip(line > 0 ? `${message} (line ${line})` : message, MaxScriptOutput) };
  }
}

function written(value: unknown): string {
  const plain = (_: string, each: unknown) =>
    each instanceof Element
      ? each.outerHTML
      : each instanceof Map || each instanceof Set || each instanceof NodeList
        ? [...each]
        : each;
  try {
    const whole = plain("", value);
    return typeof whole === "string" ? whole : (JSON.stringify(whole, plain) ?? "");
  } catch {
    return "a value that JSON cannot hold";
  }
}
