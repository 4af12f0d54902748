import { Excalidraw, getCommonBounds, MainMenu } from "@excalidraw/excalidraw";
import type { AppState, ExcalidrawImperativeAPI, NormalizedZoomValue } from "@excalidraw/excalidraw/types";
import { useEffect, useMemo, useState } from "react";
import { assets } from "./assets.ts";
import { editOnDoubleClick, keepMessagesStill, widenForWords } from "./labels.ts";
import { kindOf } from "./mermaid.ts";
import type { Session, View } from "./session.ts";

interface Props {
  session: Session;
  opening: NonNullable<View["opening"]>;
  editing: boolean;
  theme: "light" | "dark";
  /** Hears, at each change, whether the editor has something open or under way that Escape would end. */
  onBusy(isBusy: boolean): void;
}

const offered = {
  canvasActions: { export: false, loadScene: false, saveToActiveFile: false, saveAsImage: false },
} as const;

/** The room around the diagram. While editing, the tools and the hint under them are above it, and buttons below. */
const margins = {
  resting: { side: 16, above: 16, below: 16 },
  editing: { side: 24, above: 124, below: 72 },
};

/** Excalidraw's own fitting rounds the zoom down to a tenth. */
function fit(api: ExcalidrawImperativeAPI, { width, height }: DOMRectReadOnly, editing: boolean): void {
  const [left, top, right, bottom] = getCommonBounds(api.getSceneElements());
  const { side, above, below } = editing ? margins.editing : margins.resting;
  const fitting = Math.min((width - 2 * side) / (right - left), (height - above - below) / (bottom - top));
  const zoom = Math.max(0.1, Math.min(1, fitting));
  api.updateScene({
    appState: {
      zoom: { value: zoom as NormalizedZoomValue },
      scrollX: (width / zoom - left - right) / 2,
      scrollY: ((height + above - below) / zoom - top - bottom) / 2,
    },
  });
}

function isBusy(state: AppState): boolean {
  // Escape does not close a sidebar that is docked.
  const sidebar = state.defaultSidebarDockedPreference ? null : state.openSidebar;
  const open = [state.openDialog, state.openMenu, state.openPopup, state.contextMenu, sidebar];
  const underWay = [state.newElement, state.multiElement, state.editingLinearElement, state.croppingElementId];
  return [...open, ...underWay].some(Boolean) || state.activeTool.type !== "selection";
}

function isMidGesture({ cursorButton, editingTextElement, multiElement }: AppState): boolean {
  return document.hasFocus() && Boolean(cursorButton === "down" || editingTextElement || multiElement);
}

export function Canvas({ session, opening, editing, theme, onBusy }: Props) {
  const [api, setApi] = useState<ExcalidrawImperativeAPI>();
  const [isDrawn, setDrawn] = useState(false);
  const initialData = useMemo(
    () => ({ elements: opening.elements, files: opening.files, libraryItems: session.view.items }),
    [opening, session],
  );

  // The whole diagram is kept in view as the frame changes size.
  useEffect(() => {
    if (!api || !isDrawn) return;
    const resizes = new ResizeObserver(([entry]) => entry && fit(api, entry.contentRect, editing));
    for (const canvas of document.querySelectorAll(".canvas")) resizes.observe(canvas);
    return () => resizes.disconnect();
  }, [api, isDrawn, editing]);

  useEffect(() => api && editOnDoubleClick(api), [api]);
  const kind = kindOf(session.view.drawing?.source ?? "");
  // In a chart, the width of a bar means something.
  useEffect(() => (api && kind !== "other" ? widenForWords(api, kind) : undefined), [api, kind]);
  useEffect(() => (api && kind === "sequence" ? keepMessagesStill(api) : undefined), [api, kind]);

  return (
    <Excalidraw
      excalidrawAPI={setApi}
      initialData={initialData}
      viewModeEnabled={!editing}
      theme={theme}
      aiEnabled={false}
      validateEmbeddable={false}
      UIOptions={offered}
      onChange={(elements, state, files) => {
        onBusy(isBusy(state));
        if (elements.length > 0) setDrawn(true);
        session.changed(opening.serial, { elements, files }, state.cursorButton === "down");
        session.gesture.follow(editing && isMidGesture(state));
      }}
    >
      <MainMenu>
        <MainMenu.DefaultItems.Help />
        <MainMenu.ItemLink href={`${assets}NOTICES.txt`}>Licences</MainMenu.ItemLink>
      </MainMenu>
    </Excalidraw>
  );
}
