import { Excalidraw, getCommonBounds, MainMenu } from "@excalidraw/excalidraw";
import type { ExcalidrawImperativeAPI, NormalizedZoomValue } from "@excalidraw/excalidraw/types";
import { useEffect, useMemo, useState } from "react";
import { assets } from "./assets.ts";
import type { Session, View } from "./session.ts";

interface Props {
  session: Session;
  opening: NonNullable<View["opening"]>;
  editing: boolean;
  theme: "light" | "dark";
}

const offered = {
  canvasActions: { export: false, loadScene: false, saveToActiveFile: false, saveAsImage: false },
} as const;

/** Excalidraw's own fitting rounds the zoom down to a tenth. While editing, the tools take some of the room. */
function fit(api: ExcalidrawImperativeAPI, { width, height }: DOMRectReadOnly, editing: boolean): void {
  const [left, top, right, bottom] = getCommonBounds(api.getSceneElements());
  const [across, down] = editing ? [48, 150] : [32, 32];
  const zoom = Math.max(0.1, Math.min(1, (width - across) / (right - left), (height - down) / (bottom - top)));
  api.updateScene({
    appState: {
      zoom: { value: zoom as NormalizedZoomValue },
      scrollX: (width / zoom - left - right) / 2,
      scrollY: (height / zoom - top - bottom) / 2,
    },
  });
}

export function Canvas({ session, opening, editing, theme }: Props) {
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

  return (
    <Excalidraw
      excalidrawAPI={setApi}
      initialData={initialData}
      viewModeEnabled={!editing}
      theme={theme}
      aiEnabled={false}
      validateEmbeddable={false}
      UIOptions={offered}
      onChange={(elements, { cursorButton }, files) => {
        if (elements.length > 0) setDrawn(true);
        session.changed(opening.serial, { elements, files }, cursorButton === "down");
      }}
    >
      <MainMenu>
        <MainMenu.DefaultItems.Help />
        <MainMenu.ItemLink href={`${assets}NOTICES.txt`}>Licences</MainMenu.ItemLink>
      </MainMenu>
    </Excalidraw>
  );
}
