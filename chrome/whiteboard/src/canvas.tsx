import { Excalidraw, MainMenu } from "@excalidraw/excalidraw";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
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

export function Canvas({ session, opening, editing, theme }: Props) {
  const [api, setApi] = useState<ExcalidrawImperativeAPI>();
  const [isDrawn, setDrawn] = useState(false);
  const initialData = useMemo(
    () => ({ elements: opening.elements, files: opening.files, libraryItems: session.view.items }),
    [opening, session],
  );

  // The whole diagram is kept in view as the frame changes size. While editing, the tools take some of the room.
  useEffect(() => {
    if (!api || !isDrawn) return;
    const canvasOffsets = editing
      ? { top: 64, bottom: 56, left: 16, right: 16 }
      : { top: 12, bottom: 12, left: 12, right: 12 };
    const fit = () =>
      requestAnimationFrame(() => {
        api.refresh();
        requestAnimationFrame(() =>
          api.scrollToContent(undefined, { fitToViewport: true, viewportZoomFactor: 0.96, maxZoom: 1, canvasOffsets }),
        );
      });
    const resizes = new ResizeObserver(fit);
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
