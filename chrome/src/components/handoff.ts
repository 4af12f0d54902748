// The two ways to get notes to an agent that is not waiting for them.
import type { AgentPlan, Handoff, StartRequest } from "../../../sdk/src/protocol/index.ts";
import type { App } from "../app.ts";
import { unansweredOf } from "../store/tasks.ts";
import { showDialog } from "./dialogs.ts";
import { h, plural } from "./dom.ts";
import { copyField, showFailure } from "./sharing.ts";

/** Shows the command and the folder, and starts the agent once they are confirmed. */
export async function confirmStart(app: App): Promise<void> {
  const { api, store } = app;
  const failed = (error: unknown) => showFailure("The agent was not started", error);
  const plan = await api.get<AgentPlan>("agent").catch(failed);
  if (!plan) return;
  if (!plan.command) return handOff(app);
  const notes = unansweredOf(store.state);
  const through = notes.reduce((last, { id = 0 }) => Math.max(last, id), 0);
  const theirs = notes.filter((note) => note.author || note.from_page);
  const sources = new Set(theirs.map(({ author }) => (author ? `guest ${author}` : "the page")));
  const body = h(
    "div",
    { class: "sharing" },
    h("p", {}, `It gets ${plural(notes.length, "note")}, and can do whatever you can on this computer.`),
    h(
      "dl",
      { class: "plan" },
      h("dt", {}, "Command"),
      h("dd", {}, ...plan.command.flatMap((word) => [h("code", {}, word || "''"), " "])),
      h("dt", {}, "Folder"),
      h("dd", {}, h("code", {}, plan.folder)),
    ),
    theirs.length > 0 &&
      h(
        "p",
        { class: "omissions" },
        `${plural(theirs.length, "note")} came from ${new Intl.ListFormat("en").format(sources)}. `,
        `Read ${theirs.length === 1 ? "it" : "them"} first: an agent may do what a note says.`,
      ),
  );
  showDialog("Start the agent?", body, [
    ["quiet", "Cancel"],
    [
      "primary",
      "Start agent",
      () => void api.post("agent-start", { plan, through } satisfies StartRequest).catch(failed),
    ],
  ]);
}

export async function handOff({ api }: App): Promise<void> {
  const handoff = await api.post<Handoff>("handoff", {}).catch((error) => showFailure("Nothing was handed off", error));
  if (!handoff) return;
  const body = h(
    "div",
    { class: "sharing" },
    h("p", {}, "Ask any agent on this computer to run this line. It works once, within ten minutes."),
    copyField("Command", `lavish handoff ${handoff.id}`),
    h("p", {}, "Your notes stay queued until it does."),
  );
  showDialog("Hand off to an agent", body, [["", "Close"]]);
}
