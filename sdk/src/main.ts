// Runs inside the artifact, before any of its own scripts. It picks, measures and marks;
// everything that a person types stays in the review page.
import { guardFocus } from "./focus.ts";
import { openOutsideLinksInTabs } from "./links.ts";
import { trackMarks } from "./mark/marks.ts";
import { Picker } from "./pick/picker.ts";
import { collectPositions } from "./positions.ts";
import { type FromPage, type Handlers, type Hello, type SDKConfig, senderOn, type ToPage } from "./protocol/index.ts";
import { outlinePage } from "./snapshot.ts";
import { trackView } from "./view.ts";

declare const lavishConfig: SDKConfig;

document.currentScript?.remove();
collectPositions();
// A page opened in its own tab, or framed by the artifact, has no review page to talk to.
if (window !== top && parent === top) connect();

function connect(): void {
  const { port1: port, port2: theirs } = new MessageChannel();
  const send = senderOn<FromPage>(port);
  const focus = guardFocus();
  const view = trackView(send);
  const marks = trackMarks(send);
  openOutsideLinksInTabs();
  const picker = new Picker(send, (target, picked) => {
    marks.remember(target, picked);
    focus.setTyping(true);
  });

  const handlers: Handlers<ToPage> = {
    mode: (mode) => picker.setMode(mode),
    typing: focus.setTyping,
    marks: marks.set,
    reveal: marks.reveal,
    pickSelection: () => picker.pickSelection(),
    restore: view.restore,
    askSnapshot: () => send("snapshot", outlinePage()),
  };
  port.onmessage = <Name extends keyof ToPage>({ data: [name, payload] }: MessageEvent<[Name, ToPage[Name]]>) =>
    handlers[name](payload);

  parent.postMessage({ lavishNonce: lavishConfig.nonce } satisfies Hello, new URL(location.href).origin, [theirs]);
  addEventListener("DOMContentLoaded", () => send("ready", { title: document.title, mode: picker.defaultMode }), true);
}
