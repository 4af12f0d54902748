import { getCommonBounds } from "@excalidraw/excalidraw";
import { useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import type { FromBoard, Sender } from "../../../sdk/src/protocol/index.ts";
import { Canvas } from "./canvas.tsx";
import { hasNews, isKept, isOutdated, type Session, type View } from "./session.ts";

const heights = { least: 155, editing: 515, most: 675, failed: 255 };

function canvasHeight({ opening }: View, editing: boolean): number {
  if (!opening) return heights.failed;
  const [left, top, right, bottom] = getCommonBounds(opening.elements);
  const fitted = (bottom - top) * Math.min(1, (innerWidth - 40) / (right - left)) + 48;
  return Math.round(Math.min(Math.max(fitted || 0, editing ? heights.editing : heights.least), heights.most));
}

const findBars = () => [...document.querySelectorAll<HTMLElement>("main > .choice, main > footer")];
const measureBars = () => findBars().reduce((sum, bar) => sum + bar.offsetHeight, 0);

/** The bars under the canvas wrap on a narrow screen, and must not take its room. */
function useBarsHeight(): number {
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setHeight(measureBars());
    const observer = new ResizeObserver(measure);
    measure();
    for (const bar of findBars()) observer.observe(bar);
    return () => observer.disconnect();
  });
  return height;
}

function statusOf(view: View, editing: boolean): string {
  const count = view.drawing?.edits.length ?? 0;
  const queued = view.standing.isQueued ? ", queued" : "";
  if (count > 0) return `${count} ${count === 1 ? "edit" : "edits"}${hasNews(view) ? queued : ", sent"}`;
  if (hasNews(view)) return `Sent edits undone${queued}`;
  if (view.readOnly) return "";
  if (editing) return "No edits yet";
  return `${matchMedia("(pointer: coarse)").matches ? "Tap" : "Click"} to edit`;
}

/** Stays for as long as the drawing is of another version than the file has. */
function OutdatedBar({ session, view }: { session: Session; view: View }) {
  const { error, readOnly } = view;
  const wouldDiscard = hasNews(view) && !readOnly;
  const isAsking = wouldDiscard && !isKept(view);
  const words = isAsking
    ? "This diagram has changed in the file since you drew on it"
    : "This is an earlier version. The diagram has changed in the file";
  return (
    <div className="choice" role="alert">
      <p title={error}>
        {words}
        {error && ", and no longer parses"}.
      </p>
      <button type="button" onClick={() => session.reconvert()}>
        {wouldDiscard ? "Re-convert and discard edits" : "Show the present diagram"}
      </button>
      {isAsking && (
        <button type="button" onClick={() => session.keep()}>
          Keep editing
        </button>
      )}
    </div>
  );
}

export function Board({
  session,
  send,
  theme,
}: {
  session: Session;
  send: Sender<FromBoard>;
  theme: "light" | "dark";
}) {
  const view = useSyncExternalStore(session.subscribe, () => session.view);
  const { unlocked, full } = view.mode;
  const setUnlocked = (unlocked: boolean) => session.setMode({ unlocked });
  const setFull = (full: boolean) => session.setMode({ full });
  const { diagram, drawing, opening, error, readOnly } = view;
  const edits = drawing?.edits ?? [];
  const canQueue = hasNews(view);
  const editing = (unlocked || full) && !readOnly && opening !== undefined;
  const bars = useBarsHeight();
  const height = opening || error ? canvasHeight(view, editing) : 0;
  session.isEditing = editing;

  // The bars are measured again, since the page scrolls to the first height that it hears of on unlocking.
  useEffect(() => {
    if (height > 0 && bars > 0) send("layout", { height: height + measureBars(), unlocked, full });
  }, [send, height, bars, unlocked, full]);
  useEffect(() => {
    // A save can unlock this frame while the person is typing somewhere else.
    const takesKeys = full || (editing && document.hasFocus());
    if (takesKeys) document.querySelector<HTMLElement>(".excalidraw")?.focus({ preventScroll: true });
  }, [editing, full]);

  // Escape ends one thing at a time, and fullscreen last. It is heard before the editor has acted on it.
  const isEditorBusy = useRef(false);
  useEffect(() => {
    function leave({ key, repeat, isComposing, target }: KeyboardEvent): void {
      const isTyping = isComposing || (target instanceof Element && target.matches("textarea, input[type=text]"));
      if (key === "Escape" && !repeat && !isTyping && !(editing && isEditorBusy.current))
        session.setMode({ full: false });
    }
    addEventListener("keydown", leave, true);
    return () => removeEventListener("keydown", leave, true);
  }, [editing, session]);

  function queue(): void {
    setFull(false);
    void session.queue();
  }

  return (
    <>
      <div className={editing ? "canvas" : "canvas locked"}>
        {opening && (
          <div inert={!editing}>
            <Canvas
              key={opening.serial}
              session={session}
              opening={opening}
              editing={editing}
              theme={theme}
              onBusy={(isBusy) => (isEditorBusy.current = isBusy)}
            />
          </div>
        )}
        {/* It also lets the wheel scroll the page. */}
        {opening && !editing && (
          <button
            type="button"
            className="cover"
            aria-label="Edit the diagram"
            disabled={readOnly}
            onClick={() => setUnlocked(true)}
          />
        )}
        {view.isBehind && (
          <p className="waiting" role="status">
            The file has changed. {view.isMidGesture ? "It is shown when you finish." : "This board has not caught up."}
          </p>
        )}
        {error && !opening && (
          <div className="failure">
            <strong>This diagram does not parse</strong>
            <pre className="error">{error}</pre>
            <pre>{diagram?.source}</pre>
          </div>
        )}
      </div>
      {isOutdated(view) && <OutdatedBar session={session} view={view} />}
      <footer>
        <p title={edits.join("\n")}>
          <strong>Whiteboard</strong> {opening && <span role="status">{statusOf(view, editing)}</span>}
        </p>
        {!readOnly && !full && (
          <button type="button" onClick={() => send("note", null)}>
            Add note
          </button>
        )}
        {editing && !full && (
          <button type="button" onClick={() => setUnlocked(false)}>
            Done
          </button>
        )}
        {(opening || full) && (
          <button type="button" onClick={() => setFull(!full)}>
            {full ? "Exit fullscreen" : "Fullscreen"}
          </button>
        )}
        {(editing || canQueue) && !readOnly && (
          <button type="button" className="primary" disabled={!canQueue} onClick={queue}>
            Queue feedback
          </button>
        )}
      </footer>
    </>
  );
}
