// The two ways to get notes to an agent that is not waiting for them.
import { Refusal } from "../../api/api.ts";
import type { App } from "../../app.ts";
import { type Child, h } from "../../core/dom.ts";
import { plural } from "../../core/text.ts";
import type { Note } from "../../protocol.ts";
import { copyField } from "../../ui/copy-field.ts";
import { showDialog, showFailure } from "../../ui/dialog.ts";
import { isFromOthers } from "../task.ts";

/** Shows the command and the folder, and starts the agent once they are confirmed. */
export async function confirmStart(app: App): Promise<void> {
  const { review, tasks } = app;
  const plan = await tasks.plan().catch(showNotStarted);
  if (!plan) return;
  if (!plan.command) return handOff(app);

  const notes = review.unanswered.value;
  const lastSeenId = notes.reduce((last, { id = 0 }) => Math.max(last, id), 0);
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
    caution(notes.filter(isFromOthers)),
  );
  showDialog("Start the agent?", body, [
    { label: "Cancel", look: "quiet" },
    { label: "Start agent", look: "primary", act: () => tasks.start(plan, lastSeenId).catch(showNotStarted) },
  ]);
}

function showNotStarted(error: unknown): void {
  const isUnsure = error instanceof Refusal && error.mayHaveHappened;
  showFailure(isUnsure ? "The agent may not have been started" : "The agent was not started", error);
}

export async function handOff({ tasks }: App): Promise<void> {
  const handoff = await tasks.handOff().catch((error) => showFailure("Nothing was handed off", error));
  if (!handoff) return;
  const body = h(
    "div",
    { class: "sharing" },
    h("p", {}, "Ask any agent on this computer to run this line. It works once, within ten minutes."),
    copyField("Command", `lavish handoff ${handoff.id}`),
    h("p", {}, "Your notes stay queued until it does."),
  );
  showDialog("Hand off to an agent", body);
}

/** Names the sources of the notes that the owner did not write. */
function caution(notes: Note[]): Child {
  if (notes.length === 0) return undefined;
  const sources = new Set(notes.map(({ author }) => (author ? `guest ${author}` : "the page")));
  return h(
    "p",
    { class: "omissions" },
    `${plural(notes.length, "note")} came from ${new Intl.ListFormat("en").format(sources)}. `,
    `Read ${notes.length === 1 ? "it" : "them"} first: an agent may do what a note says.`,
  );
}
