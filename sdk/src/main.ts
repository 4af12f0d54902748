// Runs inside the artifact, before any of its own scripts. It picks, measures and marks;
// everything that a person types stays in the review page.

import { audit, onUnfold } from "./audit/audit.ts";
import { layBoards } from "./boards.ts";
import { guardFocus } from "./focus.ts";
import { takeAnswers } from "./forms/answers.ts";
import { reportStrayRequests, routeLinks } from "./links.ts";
import { readLegend } from "./mark/legend.ts";
import { trackMarks } from "./mark/marks.ts";
import { makePatcher } from "./patch/patch.ts";
import { reloadStylesheets } from "./patch/styles.ts";
import { Picker } from "./pick/picker.ts";
import { collectPositions } from "./positions.ts";
import { type FromPage, type Handlers, type Hello, type SDKConfig, senderOn, type ToPage } from "./protocol/index.ts";
import { trackView } from "./restore/view.ts";
import { runScripts } from "./scripts.ts";
import { outlinePage } from "./snapshot.ts";
import { lendStorage } from "./storage.ts";

declare const lavishConfig: SDKConfig;

// A page opened in its own tab, or framed by the artifact, has no review page to talk to.
const underReview = window !== top && parent === top;
const { port1: port, port2: theirs } = new MessageChannel();
const send = senderOn<FromPage>(port);

document.currentScript?.remove();
collectPositions(lavishConfig.large ?? false);
lendStorage((change) => underReview && send("stored", change));
if (underReview) connect();

function connect(): void {
  const focus = guardFocus();
  const view = trackView(send);
  const marks = trackMarks(send);
  const boards = layBoards(send);
  const patch = makePatcher();
  const scripts = runScripts(send);
  const answers = takeAnswers(send, () => scripts.areRunning);
  reportStrayRequests(send);
  routeLinks(send);
  const picker = new Picker(send, (target, picked) => {
    marks.remember(target, picked);
    focus.setTyping(true);
  });
  const about = () => ({
    title: document.title,
    mode: picker.defaultMode,
    legend: readLegend(),
    hasDiagrams: document.querySelector(".mermaid") !== null,
  });

  let lastAudit = 0;
  let folded: number[] = [];
  onUnfold(
    () => folded,
    () => send("unfolded", null),
  );

  const handlers: Handlers<ToPage> = {
    audit(call) {
      lastAudit = call;
      void audit(() => lastAudit !== call).then((found) => {
        if (lastAudit !== call) return;
        folded = found.folded;
        send("audited", { ...found, call });
      });
    },
    mode: (mode) => picker.setMode(mode),
    typing: focus.setTyping,
    marks: marks.set,
    reveal: marks.reveal,
    pickSelection: () => picker.pickSelection(),
    restore: view.restore,
    askSnapshot: () => send("snapshot", outlinePage()),
    restyle: reloadStylesheets,
    answers: answers.update,
    boards: boards.set,
    boardLayout: ({ slot, ...layout }) => boards.resize(slot, layout),
    pickBoard(slot) {
      const diagram = boards.diagramIn(slot);
      if (diagram) picker.pick(diagram);
    },
    include: answers.include,
    run({ scripts: each, replay }) {
      // What the person had typed in the fields that these add is restored once they are there.
      void scripts.run(each).then(() => replay && view.restoreAgain());
    },
    patch(sources) {
      // A save ends the agent's scripts, and only a fresh load undoes them.
      const applied = scripts.haveRun ? undefined : view.holdStill(() => patch(sources));
      if (applied) {
        marks.forget();
        answers.refresh();
      }
      send("patched", applied ? { ...about(), ...applied } : null);
    },
  };
  port.onmessage = <Name extends keyof ToPage>({ data: [name, payload] }: MessageEvent<[Name, ToPage[Name]]>) =>
    handlers[name](payload);

  parent.postMessage({ lavishNonce: lavishConfig.nonce } satisfies Hello, new URL(location.href).origin, [theirs]);
  addEventListener("DOMContentLoaded", () => send("ready", about()), { capture: true, once: true });
}
