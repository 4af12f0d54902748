import { type Attributes, button } from "../core/dom.ts";

// Each is one path, stroked on a 20 by 20 grid.
const paths = {
  annotate: "M3 10a7 7 0 1 1 7 7H3.8a.8.8 0 0 1-.8-.8zM10 7.2v5.6M7.2 10h5.6",
  explore: "M4.5 3.5 16 9l-5 1.7L9 16z",
  panel: "M5 4h10a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM12 4v12",
  more: "M4.5 9.3a.7.7 0 1 0 0 1.4.7.7 0 0 0 0-1.4M10 9.3a.7.7 0 1 0 0 1.4.7.7 0 0 0 0-1.4M15.5 9.3a.7.7 0 1 0 0 1.4.7.7 0 0 0 0-1.4",
  edit: "m4 16 .7-3.3 8.2-8.2a1.5 1.5 0 0 1 2.1 0l.5.5a1.5 1.5 0 0 1 0 2.1l-8.2 8.2zM11.5 6l2.5 2.5",
  remove: "m5.5 5.5 9 9M14.5 5.5l-9 9",
  send: "M10 16V4.5M5 9l5-5 5 5",
  seen: "M2.5 10S5 5 10 5s7.5 5 7.5 5S15 15 10 15s-7.5-5-7.5-5zM10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  working:
    "M12.5 3.3a4 4 0 0 0-3.7 5.4l-5 5a1.7 1.7 0 0 0 2.5 2.5l5-5a4 4 0 0 0 5.2-4.8l-2.3 2.3-2.3-.6-.6-2.3 2.3-2.3z",
  done: "m4.5 10.5 3.5 3.5 7.5-8",
  agent: "M10 3c.6 4.2 2.8 6.4 7 7-4.2.6-6.4 2.8-7 7-.6-4.2-2.8-6.4-7-7 4.2-.6 6.4-2.8 7-7z",
  copy: "M8.5 7h6A1.5 1.5 0 0 1 16 8.5v6a1.5 1.5 0 0 1-1.5 1.5h-6A1.5 1.5 0 0 1 7 14.5v-6A1.5 1.5 0 0 1 8.5 7zM4 12V5.5A1.5 1.5 0 0 1 5.5 4H12",
  outline: "M4 5h12M7.5 10H16M7.5 15H16M4 10h.1M4 15h.1",
  reload: "M16 10a6 6 0 1 1-2-4.5L16 7.5M16 3.5v4h-4",
  keys: "M4 5.5h12A1.5 1.5 0 0 1 17.5 7v6a1.5 1.5 0 0 1-1.5 1.5H4A1.5 1.5 0 0 1 2.5 13V7A1.5 1.5 0 0 1 4 5.5zM6 8.5h.1M10 8.5h.1M14 8.5h.1M7 11.7h6",
  end: "M10 3v7M6 5.5a6 6 0 1 0 8 0",
  warning: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM10 6.5v4M10 13.4v.1",
  question: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM8 8.2a2 2 0 1 1 3 1.7c-.6.4-1 .7-1 1.4M10 13.8v.1",
  delete: "M4 6h12M8 6V4h4v2M5.5 6l.7 10h7.6l.7-10",
  praise:
    "M6.5 9v7.5h-3V9zM6.5 9l3-5.5c1.5 0 2 1 1.8 2.2L11 8h4.3a1.3 1.3 0 0 1 1.3 1.6l-1.3 5.8a1.4 1.4 0 0 1-1.4 1.1H6.5",
  blocking: "M5 17V3.5h10.5L13 7.25 15.5 11H5",
  chevron: "m5 12.5 5-5 5 5",
  back: "m12.5 5-5 5 5 5",
  forward: "m7.5 5 5 5-5 5",
  changes: "M10 3.5v7M6.5 7h7M6.5 15.5h7",
  image:
    "M5 4h10a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM3.3 14l4-4 3.2 3.2 2-2L17 15M13 7.5v.1",
  file: "M6.5 3H11l4 4v8.5a1.5 1.5 0 0 1-1.5 1.5h-7A1.5 1.5 0 0 1 5 15.5v-11A1.5 1.5 0 0 1 6.5 3zM11 3v4h4",
  export: "M10 3.5v9M6.5 9l3.5 3.5L13.5 9M4 16h12",
  link: "m8 12 4-4M9 6l1.3-1.3a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.3 1.3a3.5 3.5 0 0 1-5-5L6 9",
  phone:
    "M8 3h4a1.5 1.5 0 0 1 1.5 1.5v11A1.5 1.5 0 0 1 12 17H8a1.5 1.5 0 0 1-1.5-1.5v-11A1.5 1.5 0 0 1 8 3zM10 14.4v.1",
  tablet: "M6 3h8a1.5 1.5 0 0 1 1.5 1.5v11A1.5 1.5 0 0 1 14 17H6a1.5 1.5 0 0 1-1.5-1.5v-11A1.5 1.5 0 0 1 6 3zM9 14.5h2",
  screen:
    "M4 4h12a1.5 1.5 0 0 1 1.5 1.5v6.5A1.5 1.5 0 0 1 16 13.5H4A1.5 1.5 0 0 1 2.5 12V5.5A1.5 1.5 0 0 1 4 4zM7 16.5h6",
  inbox: "M3 11l2-6.5h10l2 6.5v3a1.5 1.5 0 0 1-1.5 1.5h-11A1.5 1.5 0 0 1 3 14zM3 11h4l1 2h4l1-2h4",
  bell: "M4 14h12l-1.5-2V8a4.5 4.5 0 0 0-9 0v4zM8.5 16.5h3",
  search: "M9 4a5 5 0 1 0 0 10A5 5 0 0 0 9 4zM12.7 12.7 16.5 16.5",
  answer: "M5 4h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H9l-4 3v-3a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z",
  doubt: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM8 8.2a2 2 0 1 1 3 1.7c-.7.4-1 .7-1 1.3M10 13.6v.1",
  logo: "M8 6.2v7.6h5",
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGSVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", paths[name]);
  return svg;
}

export function iconButton(name: IconName, label: string, onclick: () => void, more?: Attributes): HTMLButtonElement {
  return button({ class: "icon-button", title: label, "aria-label": label, ...more }, onclick, icon(name));
}
