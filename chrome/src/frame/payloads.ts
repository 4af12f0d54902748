// Page scripts share the SDK's window, so nothing from the frame is trusted to have its type.
import type {
  Answer,
  Bookmark,
  Boundary,
  ChangedQuestion,
  ChangeKey,
  ChangeOutline,
  Cut,
  DeclaredRevision,
  Entered,
  Field,
  Finding,
  FromPage,
  Input,
  KeptControl,
  Landmark,
  Mode,
  Outline,
  PanelKey,
  Passage,
  Point,
  Range,
  Rect,
  ScriptReport,
  Slide,
  SnapshotRow,
  Target,
  View,
} from "../protocol.ts";
import { MaxNoteBytes, MaxRangeLength, maxSlideTitles } from "../protocol.ts";
import {
  type Check,
  count,
  flag,
  list,
  nothing,
  number,
  object,
  oneOf,
  optional,
  orNull,
  reject,
  text,
} from "./checks.ts";

const short = text(1000);
const point = object<Point>({ x: number, y: number });
const rect = object<Rect>({ x: number, y: number, width: number, height: number });
const outline = object<Outline>({ box: rect, parts: list(rect, 300) });

const rects = list(rect, 300);
const changeId = text(5000);
const changeOutline = object<ChangeOutline>({
  id: changeId,
  boxes: rects,
  styled: rects,
  styledCount: count,
  gap: optional(rect),
  inserted: rects,
  cuts: list(object<Cut>({ edit: count, caret: rect, label: optional(rect) }), 100),
});

const boundary = object<Boundary>({ selector: short, path: list(count, 8), offset: count });

const target = object<Target>({
  kind: oneOf({ element: true, text: true, cell: true, shape: true }),
  tag: short,
  element: count,
  generated: optional(flag),
  selector: short,
  label: short,
  quote: short,
  offset: optional(count),
  length: optional(count),
  prefix: optional(short),
  suffix: optional(short),
  row: optional(short),
  column: optional(short),
  cell: optional(short),
  range: optional(object<Range>({ text: optional(text(2 * MaxRangeLength)), start: boundary, end: boundary })),
  node: optional(short),
  diagram: optional(short),
  rival: optional(count),
  point_x: optional(count),
  point_y: optional(count),
});

const titles = optional(list(short, maxSlideTitles));
const landmarks = list(object<Landmark>({ name: short, twins: count, nth: count, x: number, y: number }), 100);
const bookmark = object<Bookmark>({
  passages: list(object<Passage>({ scroller: short, inView: landmarks, nearby: landmarks }), 20),
  slide: optional(object<Slide>({ selector: short, index: count, isAddressed: flag, landmarks, titles })),
});

/** Files do not survive in the view that is kept as JSON over a reload of the tab. The rest of it still counts. */
const chosenFiles: Check<File[]> = (value) =>
  Array.isArray(value) ? value.slice(0, 1000).filter((each) => each instanceof File) : reject();

const controls = list(
  object<KeptControl>({
    key: short,
    values: list(text(1_000_000), 200),
    focused: flag,
    files: optional(chosenFiles),
    meaning: optional(short),
    isUnique: optional(flag),
    entered: optional(object<Entered>({ where: short, choices: list(short, 200), isTyped: flag })),
  }),
  1000,
);

const view = object<View>({
  suffix: text(8000),
  scrolls: list(object({ selector: short, x: number, y: number }), 200),
  controls,
  bookmark: optional(bookmark),
});

const mode = oneOf<Mode>({ annotate: true, explore: true });
const legend = list(
  object<DeclaredRevision>({ label: short, timestamp: short, summary: short, elements: list(count, 200) }),
  6,
);
// Not `text`, which would mend the lone surrogates that compressed values hold.
const stored: Check<string> = (value) => (typeof value === "string" ? value : reject());

const fields = list(object<Field>({ label: short, value: short }), 200);
const stamp = { question: short, digest: short, asked: optional(short), pressed: optional(short) };
const json: Check<string> = (value) =>
  typeof value === "string" && JSON.parse(value) !== undefined ? value : reject();
/** What the review page alone may say of an answer. */
const unsaid = () => undefined;

const answer = object<Answer>({
  // Uncut: a note that is too long is kept, and refused when it is sent.
  prompt: text(Infinity),
  target: orNull(target),
  input: object<Input>({
    tag: short,
    text: optional(short),
    selector: optional(short),
    uid: optional(short),
    own_uid: optional(flag),
    target: optional(json),
    data: optional(json),
    key: optional(short),
    covers: optional(list(object(stamp), 500)),
    held: optional(text(MaxNoteBytes)),
    fields: optional(fields),
    button: optional(short),
    remark: optional(short),
    page: unsaid,
    question: unsaid,
    choices: unsaid,
    issues: unsaid,
    edits: unsaid,
    by_page: unsaid,
    edited: unsaid,
    unedited: unsaid,
  }),
  files: list(object({ field: short, file: (value) => (value instanceof File ? value : reject()) }), 1000),
  untouched: list(short, 200),
  images: list(object({ id: short, name: short }), 1000),
});

const finding = object<Finding>({
  rule: oneOf({
    "page-horizontal-overflow": true,
    "clipped-text": true,
    "clipped-control": true,
    "viewport-unreachable-control": true,
    "viewport-unreachable-content": true,
    "overlapping-text": true,
    "clipped-svg-label": true,
    "overlapping-svg-labels": true,
    "unreadable-text": true,
  }),
  target,
  detail: short,
  axis: oneOf<"horizontal" | "vertical">({ horizontal: true, vertical: true }),
  overflow_px: count,
});

const long = text(10_000);
const row = object<SnapshotRow>({ element: count, depth: count, tag: short, text: short, value: long });

const checks: { [Name in keyof FromPage]: Check<FromPage[Name]> } = {
  ready: object({ title: short, mode, legend, hasDiagrams: flag }),
  patched: orNull(object({ title: short, mode, legend, hasDiagrams: flag, scripted: flag })),
  restored: nothing,
  lost: object({ files: list(short, 20), entries: controls }),
  editing: flag,
  hover: orNull(object({ outline, name: short, spoken: short })),
  selection: orNull(outline),
  pick: object({ target, outline, at: point, link: text(8000), selected: text(1_000_000) }),
  dismiss: nothing,
  outlines: list(object({ id: short, outline: orNull(outline), pin: optional(rect) }), 2000),
  described: object({ id: short, link: text(8000), selected: text(1_000_000) }),
  changeOutlines: list(changeOutline, 1000),
  changeRevealed: object({ id: changeId, isShown: flag, hiddenIn: optional(short) }),
  changeKey: oneOf<ChangeKey>({ next: true, previous: true, flip: true }),
  view,
  bookmarked: view,
  toggleMode: nothing,
  panelKey: oneOf<PanelKey>({ toggle: true, help: true }),
  stepPin: (value) => (value === 1 || value === -1 ? value : reject()),
  traverse: number,
  snapshot: object({ rows: list(row, 1000), omitted: count }),
  answer: object({ answer, count, gesture: flag, endsEdit: flag, sendNow: flag }),
  sendQueue: object({ count, gesture: flag, endsEdit: flag }),
  endSession: object({ byAgent: flag }),
  status: text(300),
  changed: list(
    object<ChangedQuestion>({
      ...stamp,
      title: short,
      fields,
      buttons: list(short, 200),
      pristine: flag,
      isCarried: flag,
    }),
    500,
  ),
  included: nothing,
  boardSlots: list(object({ slot: count, element: count }), 200),
  audited: object({
    call: count,
    complete: flag,
    width: count,
    findings: list(finding, 50),
    folded: list(count, 1000),
  }),
  unfolded: nothing,
  strayDrop: nothing,
  ran: object<ScriptReport>({ id: count, error: optional(long), result: optional(long), skipped: unsaid }),
  navigate: object({ address: text(8000), newTab: flag }),
  strayed: short,
  missed: object({ path: text(8000), isImage: flag }),
  stored: object({
    area: oneOf({ local: true, session: true, cookies: true }),
    key: orNull(stored),
    value: orNull(stored),
  }),
};

export function isMessageName(name: unknown): name is keyof FromPage {
  return typeof name === "string" && Object.hasOwn(checks, name);
}

/** The payload of a message, or undefined if it does not have that message's shape. */
export function checked<Name extends keyof FromPage>(name: Name, payload: unknown): FromPage[Name] | undefined {
  try {
    return checks[name](payload);
  } catch {
    return undefined;
  }
}

/** The entries in a list that was read back from storage, or none if it has another shape. */
export function checkedControls(entries: unknown): KeptControl[] {
  return checked("lost", { files: [], entries })?.entries ?? [];
}

/** The pairs of strings in a list that was read back from the browser's storage. */
export function checkedItems(value: unknown): [string, string][] {
  const isPair = (item: unknown): item is [string, string] =>
    Array.isArray(item) && item.length === 2 && item.every((part) => typeof part === "string");
  return Array.isArray(value) ? value.filter(isPair) : [];
}
