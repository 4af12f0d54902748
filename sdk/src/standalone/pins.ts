// Draws the pins of an export with notes, and puts its conversation beside the page where there is room.

import { rangeAt } from "../core/dom/text.ts";
import { allElements } from "../core/dom/tree.ts";
import { elementOf, onMovement, outlineOf, type Picked } from "../core/mark/geometry.ts";

const pinSize = 22;

function show(host: Element, root: ShadowRoot): void {
  // Out of the body, whose layout is the author's.
  document.documentElement.append(host);
  const wide = matchMedia("screen and (min-width: 1000px)");
  const arrange = () =>
    (document.documentElement.style.marginRight = host.toggleAttribute("beside", wide.matches) ? "360px" : "");
  wide.addEventListener("change", arrange);
  arrange();

  const pins = [...allElements(document)].flatMap((element) =>
    (element.getAttribute("data-lavish-pins")?.split(" ") ?? []).map((mark) => {
      const [id = 0, offset = 0, length = 0] = mark.split(":").map(Number);
      return makePin(root, id, (length > 0 && rangeAt(element, offset, length)) || element);
    }),
  );
  const marks = root.appendChild(document.createElement("div"));
  function place(): void {
    const taken = new Set<string>();
    marks.replaceChildren();
    for (const { pin, target } of pins) {
      const { parts } = outlineOf(target);
      const [first] = parts;
      pin.hidden = !first;
      if (!first) continue;
      const y = Math.round(first.y - (target instanceof Range ? pinSize : pinSize / 2) + 2);
      let x = Math.round(
        Math.min(first.x + first.width - (target instanceof Range ? 2 : pinSize), innerWidth - 2 * pinSize),
      );
      while (taken.has(`${x} ${y}`)) x -= pinSize + 2;
      taken.add(`${x} ${y}`);
      Object.assign(pin.style, { left: `${x}px`, top: `${y}px` });
      for (const part of target instanceof Range ? parts : []) {
        const mark = marks.appendChild(Object.assign(document.createElement("div"), { className: "mark" }));
        Object.assign(mark.style, {
          left: `${part.x}px`,
          top: `${part.y}px`,
          width: `${part.width}px`,
          height: `${part.height}px`,
        });
      }
    }
  }
  onMovement(place);
  place();
}

function makePin(root: ShadowRoot, id: number, target: Picked): { pin: HTMLElement; target: Picked } {
  const note = root.getElementById(`note-${id}`);
  const pin = Object.assign(document.createElement("button"), {
    className: "pin",
    textContent: id,
    ariaLabel: `Note ${id}`,
  });
  pin.onclick = () => {
    for (const each of root.querySelectorAll("article")) each.classList.toggle("chosen", each === note);
    note?.scrollIntoView({ block: "nearest" });
  };
  note?.querySelector("button")?.addEventListener("click", () => elementOf(target).scrollIntoView({ block: "center" }));
  return { pin: root.appendChild(pin), target };
}

addEventListener("DOMContentLoaded", () => {
  const host = document.querySelector("lavish-notes");
  if (host?.shadowRoot) show(host, host.shadowRoot);
});
