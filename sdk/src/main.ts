// Runs inside the page under review, before any of its own scripts. It starts the core and the features that
// the server has switched on, and is the only place where features meet. Notes are typed in the review page.

import { startCore } from "./core/index.ts";
import { collectPositions } from "./core/locate/positions.ts";
import { openPort } from "./core/port.ts";
import { guardPagePresses } from "./core/presses.ts";
import { startAudit } from "./features/audit/index.ts";
import { startBoards } from "./features/boards/index.ts";
import { startForms } from "./features/forms/index.ts";
import { startLinks } from "./features/links/index.ts";
import { startPatch } from "./features/patch/index.ts";
import { startRestore } from "./features/restore/index.ts";
import { startScripts } from "./features/scripts/index.ts";
import { startSnapshot } from "./features/snapshot/index.ts";
import { startStorage } from "./features/storage/index.ts";
import type { About, Feature as FeatureName, SDKConfig, ToPage } from "./protocol/index.ts";

declare const lavishConfig: SDKConfig;

// A page that is opened in its own tab, or framed by another page, has no review page to talk to.
const underReview = window !== top && parent === top;
const { send, connect } = openPort();

document.currentScript?.remove();
collectPositions(lavishConfig.large ?? false);
ifOn("storage", () => startStorage((change) => underReview && send("stored", change)));
if (underReview) startReview();

function ifOn<Started>(name: FeatureName, start: () => Started): Started | undefined {
  return lavishConfig.features?.includes(name) ? start() : undefined;
}

// Listeners run in the order in which they are added, so the order of starting matters.
function startReview(): void {
  const presses = guardPagePresses();
  const restore = ifOn("restore", () => startRestore(send));
  const boards = ifOn("boards", () => startBoards(send, { pick: (diagram) => core.pick(diagram) }));
  const scripts = ifOn("scripts", () => startScripts(send, { afterReplay: () => restore?.restoreAgain() }));
  const forms = ifOn("forms", () =>
    startForms(send, {
      isAgentRunning: () => scripts?.areRunning ?? false,
      isRestoring: () => restore?.isRestoring() ?? false,
      enteredIn: (scope) => restore?.enteredIn(scope) ?? [],
      spendPress: presses.spend,
    }),
  );
  ifOn("links", () => startLinks(send, { isOwnPath: (path) => path === boards?.framePath() }));
  const core = startCore(send, { turnTo: async (element) => restore?.turnTo(element) });
  const about = (): About => ({ ...core.about(), hasDiagrams: boards?.hasDiagrams() ?? false });
  const patch = ifOn("patch", () =>
    startPatch(send, {
      about,
      // A save ends the agent's scripts, and only a fresh load undoes what they did.
      mustReload: () => scripts?.haveRun ?? false,
      keepPlace: () => restore?.keepPlace(),
      keepAnswers: () => restore?.keepAnswers(),
      afterPatch() {
        core.forgetMarks();
        forms?.refresh();
      },
    }),
  );
  const audit = ifOn("audit", () => startAudit(send, { stylesSettled: async () => patch?.stylesSettled() }));
  const snapshot = ifOn("snapshot", () => startSnapshot(send));

  const handlers = {
    ...core.handlers,
    ...audit?.handlers,
    ...boards?.handlers,
    ...forms?.handlers,
    ...patch?.handlers,
    ...restore?.handlers,
    ...scripts?.handlers,
    ...snapshot?.handlers,
  };
  // This fails to compile if a message is handled neither by the core nor by a feature.
  handlers satisfies Record<Exclude<keyof ToPage, keyof typeof handlers>, never>;
  connect(lavishConfig.nonce, handlers);
  addEventListener("DOMContentLoaded", () => send("ready", about()), { capture: true, once: true });
}
