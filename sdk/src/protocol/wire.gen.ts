// Code generated from internal/protocol by `make generate`. DO NOT EDIT.

/** Input past one of these is refused at once, with the limit named. */
export const MaxArtifactBytes = 50 * 1024 * 1024;
export const MaxNoteBytes = 256 * 1024;
export const MaxNotesPerSend = 500;
export const MaxBodyBytes = 8 * 1024 * 1024;
export const MaxBodyDepth = 64;
export const MaxBodyValues = 250000;
export const MaxReplyBytes = 2 * 1024 * 1024;
export const MaxFormBytes = 100 * 1024 * 1024;
export const MaxFilesPerNote = 200;
export const MaxOptions = 30;
export const MaxScripts = 200;
export const MaxScriptBytes = 2 * 1024 * 1024;

/** Text that describes a target is cut to these lengths, in characters. A person's own words never are. */
export const MaxQuoteLength = 240;
export const MaxRangeLength = 10000;
export const MaxLabelLength = 120;
export const MaxSelectorLength = 400;

/** What a page reports to the agent is cut to this many rows, and characters of one value. */
export const MaxSnapshotRows = 300;
export const MaxScriptOutput = 2000;

/** The error codes. */
export type Code = "VALIDATION_ERROR" | "TOO_LARGE" | "RATE_LIMITED" | "STORAGE_FULL" | "NOT_FOUND" | "FILE_UNREADABLE" | "UNAUTHORIZED" | "FORBIDDEN" | "LISTENER_ACTIVE" | "LISTENER_REPLACED" | "SESSION_ENDED" | "NO_BROWSER" | "CONFLICT" | "SERVER_ERROR" | "UNKNOWN";

/** Failure is the one error type: a cause, a code and what to do next. */
export interface Failure {
  error: string;
  code: Code;
  help?: string[];
  /** MayHaveHappened says that what was asked for may have been done all the same. */
  may_have_happened?: boolean;
}

/** The note states. */
export type NoteState = "draft" | "queued" | "sent";

/** The outcomes. */
export type Outcome = "done" | "answered" | "declined" | "question";

/** Approved is the one verdict. */
export type Verdict = "approved";

/** The parties. */
export type Party = "user" | "agent";

/** The agent states. */
export type AgentState = "waiting" | "listening" | "working";

/** Presence is derived from live connections and unanswered notes. */
export interface Presence {
  state: AgentState;
  /** Owner is the label of a poll that was started with --owner. */
  owner?: string;
  /** ExpiresInMS is how long "working" lasts without another sign of life. A running task has none. */
  expires_in_ms?: number;
}

/** The turns, in the inbox's order. */
export type Turn = "person" | "agent" | "nobody" | "ended";

/** The task states. A task ends in any but the first three. */
export type TaskState = "pending" | "running" | "awaiting_user" | "completed" | "failed" | "timeout" | "cancelled" | "abandoned";

/** The anchor kinds. */
export type AnchorKind = "element" | "text" | "cell" | "shape";

/** Target is what a person pointed at, as the page saw it. */
export interface Target {
  kind: AnchorKind;
  /** Tag is the element's name, or "text" for a selection. */
  tag: string;
  /** Element counts start tags in the source from 1; 0 means unknown. */
  element: number;
  /** Generated says a script made the target, so Element is an ancestor. */
  generated?: boolean;
  selector: string;
  /** Label names the target for people, as in "Paragraph in Rollout". */
  label: string;
  quote: string;
  /** Offset and Length bound a selection within Element, in UTF-8 bytes of its text with all white space removed. */
  offset?: number;
  length?: number;
  prefix?: string;
  suffix?: string;
  row?: string;
  column?: string;
  /** Cell is the selector of the cell that holds the target. */
  cell?: string;
  range?: Range;
  /** Node and Diagram are the ids of a Mermaid node and of its drawing. */
  node?: string;
  diagram?: string;
  /** Rival is how alike, in percent, the nearest other script-made element was. */
  rival?: number;
  /** PointX and PointY say where in the target's box the person pointed, in thousandths. Both are 0 if unknown. */
  point_x?: number;
  point_y?: number;
}

/** Range is a selection as the DOM had it. Text is set if the quote is only its start. */
export interface Range {
  text?: string;
  start: Boundary;
  end: Boundary;
}

/** Boundary is an offset in the node that Path, a list of child indexes, leads to from an element. */
export interface Boundary {
  selector: string;
  path: number[];
  offset: number;
}

/** The placement statuses. */
export type PlacementStatus = "exact" | "moved" | "changed" | "ambiguous" | "gone";

/** Placement is where an Anchor stands in a given revision. Line is 0 when the target is ambiguous or gone. */
export interface Placement {
  status: PlacementStatus;
  element: number;
  offset: number;
  length: number;
  line: number;
  end_line: number;
  /** Words shows a changed target before and after. */
  words?: Words[];
  /** Editable says that the target's text is one run of the file. */
  editable?: boolean;
}

/** The change kinds. */
export type ChangeKind = "kept" | "added" | "removed" | "changed" | "moved" | "skipped";

/** Words is a piece of a word-level difference. */
export interface Words {
  kind: ChangeKind;
  text: string;
}

/** Input is what a form, a page's script or a question adds to a note's words. */
export interface Input {
  /** Tag, Text, Selector and UID stand in for those of the note's target. */
  tag: string;
  text?: string;
  selector?: string;
  uid?: string;
  /** OwnUID says that the script chose the UID. */
  own_uid?: boolean;
  /** Target and Data are JSON, as text: a page's nesting must not count against a request's. */
  target?: string;
  data?: string;
  /** Key and Page name the unsent note that this one replaces. */
  key?: string;
  page?: string;
  /** Covers lists the page's questions that it answers. */
  covers?: Stamp[];
  /** Held is what their controls held, as JSON that only a tab reads. Another tab fills the form in from it. */
  held?: string;
  /** Fields is a form in words, and Button the label of what submitted it. */
  fields?: Field[];
  button?: string;
  /** Remark is what else the agent should know of it. */
  remark?: string;
  /** Question is the Order of the agent's question, and Choices the options picked. */
  question?: number;
  choices?: string[];
  /** Issues are the layout issues that it asks to have fixed. */
  issues?: string[];
  /** Edits is what was changed on a whiteboard. */
  edits?: string[];
  /** ByPage says that no gesture of the person's was behind it; Edited, that they have reworded it. */
  by_page?: boolean;
  edited?: boolean;
  /** Unedited is what the page had written, once the note also holds words of the person's. */
  unedited?: string;
}

/** The tags of a submitted form, and of the answer to an agent's question. */
export const TagForm = "form";
export const TagAnswer = "answer";

/** Stamp names one of a page's questions, with a digest of what its controls held. */
export interface Stamp {
  question: string;
  digest: string;
  /** Asked is a digest of its title, and Pressed the label of the button that answered it. */
  asked?: string;
  pressed?: string;
}

/** Field is one answer as a person reads it. */
export interface Field {
  label: string;
  value: string;
}

/** Attachment is a file that belongs to a note. */
export interface Attachment {
  /** Upload is the name that its tab gave it, before its content was known. */
  upload: string;
  name: string;
  type: string;
  size: number;
  /** Field is the form's field that it came from. Without one it is an image. */
  field?: string;
  /** ID is the content's SHA-256 and an extension. It is empty until the file is stored. */
  id?: string;
  width?: number;
  height?: number;
}

/** ImageLimits are the settings that a tab holds images to before it uploads them. */
export interface ImageLimits {
  bytes: number;
  per_note: number;
  bytes_per_note: number;
}

/** Options make a reply a question. */
export interface Options {
  choices?: string[];
  multiple?: boolean;
}

/** Script is JavaScript for the tabs that show one revision of the review's file. */
export interface Script {
  id: number;
  revision: number;
  source: string;
}

/** The viewport classes. */
export type Viewport = "mobile" | "compact" | "desktop";

/** The widest of each class, and the width at which it is tried. */
export const MobileUpTo = 640;
export const CompactUpTo = 1024;
export const MobileWidth = 390;
export const CompactWidth = 820;
export const DesktopWidth = 1280;

/** MaxFindings is how many one check reports, and one note asks to have fixed. */
export const MaxFindings = 50;

/** MaxFolded is how many folded elements one check names. */
export const MaxFolded = 1000;

/** TagLayout is the tag of a note that asks for layout issues to be fixed. */
export const TagLayout = "layout-warnings";

/** The rules. */
export type Rule = "page-horizontal-overflow" | "clipped-text" | "clipped-control" | "viewport-unreachable-control" | "viewport-unreachable-content" | "overlapping-text" | "clipped-svg-label" | "overlapping-svg-labels" | "unreadable-text";

/** Finding is one fault, with the element that causes it. */
export interface Finding {
  rule: Rule;
  target: Target;
  detail: string;
  axis: string;
  overflow_px: number;
}

/** Audit is one check of a page. Only a complete one can clear an issue. */
export interface Audit {
  complete: boolean;
  width: number;
  findings: Finding[];
  /** Folded are the hidden tabs, slides and folds, whose insides were not checked. */
  folded: number[];
}

/** Edition tells versions of a page apart. Its styles and scripts can change while its revision stays. */
export interface Edition {
  revision: number;
  /** FilesAt is when the newest of those was saved. */
  files_at: number;
}

/** LayoutReport is a tab's Audit. One with no width says that the page did not load. */
export interface LayoutReport extends Audit {
  page: string;
  edition: Edition;
}

/** The issue statuses. The first five are unresolved. */
export type IssueStatus = "open" | "queued" | "recurring" | "unverified" | "reopened" | "resolved" | "dismissed" | "obsolete";

/** Issue is one fault of one culprit, which is followed from save to save and from width to width. */
export interface Issue extends Finding {
  id: string;
  page: string;
  viewport: Viewport;
  status: IssueStatus;
  /** Seen, SeenAt and Line are of the last check that found it. Width is the one of Widths that Viewport and the Finding's measures describe. */
  seen: Edition;
  seen_at: number;
  width: number;
  line: number;
  /** Attempts counts the times that a fix was sent for. */
  attempts: number;
  /** AskedAt is the review's newest revision when that was last done. */
  asked_at: number;
  /** Note names the unsent note that asks for a fix. */
  note?: string;
  /** Before is the status to go back to if that note is removed, or once a check verifies it. */
  before?: IssueStatus;
  /** Widths are those at which it has been seen, narrowest first. */
  widths: Sighting[];
  /** FormerIDs are the ids of issues that turned out to be this one. */
  former_ids?: string[];
}

/** TagWhiteboard is the tag of a note that carries a redrawn diagram. */
export const TagWhiteboard = "whiteboard";

/** Diagram is a Mermaid diagram in one revision of a page. */
export interface Diagram {
  /** ID is its Board's, or the one that a Board for it is to get. */
  id: string;
  index: number;
  element: number;
  /** Name is the element's own id, if it has one. */
  name: string;
  source: string;
  hash: string;
  board?: Board;
}

/** Drawing is a diagram as a person has redrawn it. With no Scene, they have thrown that away. */
export interface Drawing {
  /** Scene is an Excalidraw file, and Baseline an outline of what it was converted as. An entry of the scene's files that is null stands for the BoardFile with that id. */
  scene: string;
  baseline: string;
  /** Source is the Mermaid that it was converted from. KeptFor is the hash of a later source, over which the person chose this drawing. */
  source: string;
  source_hash: string;
  kept_for: string;
  edits: string[];
  stats: BoardStats;
  /** IsImage says that the diagram is of a type that converts to a picture. */
  is_image: boolean;
}

/** BoardFile is a picture on a whiteboard. It is stored apart from the scene, which is written anew at each stroke. */
export interface BoardFile {
  id: string;
  /** Content is the JSON of its entry in the scene's files. */
  content: string;
}

/** BoardStats counts a Drawing's edits. */
export interface BoardStats {
  added: number;
  removed: number;
  moved: number;
  relabeled: number;
  drawn: number;
}

/** Board is a stored Drawing, and where its diagram was last seen. */
export interface Board extends Drawing {
  id: string;
  revision: number;
  element: number;
  /** Version and Writer are the commit and the tab that last changed it. In a write, Version is the one that the tab had. */
  version: number;
  writer: string;
  /** Displaced says that another tab drew over it. */
  displaced?: boolean;
  /** Since is the id of the last note that was sent before this drawing was begun, and so did not carry it. */
  since?: number;
}

/** The intents. They are stored, so their names must not change. */
export type Intent = "question" | "delete" | "praise";

/** The statuses. They are stored, so their names must not change. */
export type NoteStatus = "draft" | "queued" | "sent" | "seen" | "working" | "noted" | "asked" | "declined" | "answered" | "changed" | "unchanged" | "unchecked";

/** The groups, in the order in which they are shown. */
export type Group = "needs_you" | "queued" | "agent" | "others" | "resolved";

/** The fates. A note with no target is about the whole of the work. */
export type Fate = "changed" | "unchanged" | "page_wide" | "unknown";

/** MaxDifferences is how many changes the evidence of one note holds. */
export const MaxDifferences = 3;

/** Evidence says whether the work bears out an agent's "done". */
export interface Evidence {
  fate: Fate;
  /** Differences are those of the target if it changed, and otherwise the nearest of the others. */
  differences?: Difference[];
  /** Total counts the changes in all the files since the note was sent. NothingChanged says that it is sure to be 0. */
  total: number;
  nothing_changed?: boolean;
  /** IsStillThere says that a target which changed was not removed. */
  is_still_there?: boolean;
}

/** Difference is one entry of a list of changes, as it stood when a note was checked. */
export interface Difference {
  kind: ChangeKind;
  file: string;
  line: number;
  name: string;
  words?: Words[];
  details?: Detail[];
  lines?: CodeLine[];
}

/** Detail is one property that differs, such as a fill, a link's address or a heading's level. */
export interface Detail {
  name: string;
  /** Before is empty for a property that is new, and After for one that is gone. An empty value is written as "". */
  before: string;
  after: string;
}

/** CodeLine is a line of a difference in code. One of kind Skipped stands for lines that are left out. */
export interface CodeLine {
  kind: ChangeKind;
  /** Number is its line in the file as it is now, and 0 for a line that was removed. */
  number?: number;
  text: string;
}

/** RecheckedRounds is for how many of its author's rounds the evidence of a note is kept up to date. */
export const RecheckedRounds = 3;

/** The reasons. All but the last four are for the person's turn, from the most urgent. */
export type Reason = "question" | "task_stopped" | "undelivered" | "answers" | "unanswered" | "new_reply" | "queued" | "listening" | "replied" | "working" | "starting" | "idle" | "ended";

/** Tally counts what is open, as one person sees it. */
export interface Tally {
  /** Questions are the agent's that wait for this person, and Answers the other notes that do. */
  questions: number;
  answers: number;
  /** Undelivered notes have been confirmed by no agent. Unanswered ones have been, and have no answer. */
  undelivered: number;
  unanswered: number;
  queued: number;
  /** Blocking counts the notes among all those that are marked so. */
  blocking: number;
  /** NewReply says that this person has not read the agents' newest message. */
  new_reply: boolean;
}

/** Status is how a review stands for one person at one moment. */
export interface Status {
  turn: Turn;
  reason: Reason;
  /** Words say the reason to that person, as in "2 answers to check". */
  words: string;
  tally: Tally;
  presence: Presence;
}

/** MaxWidths is how many widths an issue remembers. Dragging a window passes through many. */
export const MaxWidths = 6;

/** WidthTolerance is how far apart two widths may be and count as one, since a zoomed browser rounds them. */
export const WidthTolerance = 1;

/** Sighting is a width at which an issue has been found, and what the last check at that width said. */
export interface Sighting {
  width: number;
  checked: Edition;
  /** Gone says that the check no longer found it. The rest is of the last one that did. */
  gone?: boolean;
  detail: string;
  overflow_px: number;
}

/** PositionAttribute carries an element's number from the server to the SDK, which takes it off again before the page's scripts run. */
export const PositionAttribute = "data-lavish-at";

/** Anchor is a Target in one revision of one page. A note keeps its first. */
export interface Anchor extends Target {
  page: string;
  revision: number;
}

/** Boot is embedded in the review page. */
export interface Boot {
  key: string;
  /** File is the page's name alone for a guest, whose own name is Guest. */
  file: string;
  guest?: string;
  release: Release;
  /** GuestMark keeps what a guest leaves in a browser apart from what others do. */
  guest_mark?: string;
  /** Page is the artifact's path under ArtifactBase. */
  page: string;
  artifact_base: string;
}

/** Release says which review page a server has. */
export interface Release {
  version: string;
  assets: string;
}

/** The reasons. After the last two another server follows at once. */
export type StopReason = "stop" | "upgrade" | "local-build";

/** Note is one piece of feedback as the page shows it. */
export interface Note {
  prompt_id: string;
  state: NoteState;
  prompt: string;
  anchor?: Anchor;
  reply_to?: number;
  input?: Input;
  attachments?: Attachment[];
  /** Width is the page's as it was seen, if that was narrow. */
  width?: number;
  /** Author is empty for the owner. Theirs says that it came through another link than this tab's. */
  author?: string;
  theirs?: boolean;
  /** FromPage says that the artifact wrote or sent it. */
  from_page?: boolean;
  /** Old makes it a suggestion: Prompt is to replace this text. Applied says that it has, in the file. */
  old?: string;
  applied?: boolean;
  outcome?: Outcome;
  intent?: Intent;
  blocking?: boolean;
  /** Status is its one mark, and Group where this tab's person finds it. */
  status: NoteStatus;
  group: Group;
  /** ClosedBy is the order of the reply that answered it, which may be a message about several notes. */
  closed_by?: number;
  evidence?: Evidence;
  /** FollowedBy is the id of the reply to it, or of the message that closed its question. */
  followed_by?: number;
  /** Unread says that it is this person's, and has an answer that they have not seen. */
  unread?: boolean;
  /** CanRecall says that it is this person's, and that no agent has been handed it. */
  can_recall?: boolean;
  /** SentRevision is the review's newest revision when the note was sent. */
  sent_revision?: number;
  /** Version is the review's version when the note last changed. */
  version: number;
  /** Order sorts notes and replies into one conversation. */
  order: number;
  id?: number;
  sent_at?: number;
  seen_at?: number;
  working_at?: number;
  done_at?: number;
  /** ResolvedAt is when a person resolved it, or dismissed its question. */
  resolved_at?: number;
}

/** Reply is a message from the agent, rendered from Markdown. A question is sent again when it closes or opens. */
export interface Reply {
  order: number;
  html: string;
  at: number;
  /** NoteID and Outcome put it under one note. */
  note_id?: number;
  outcome?: Outcome;
  options?: Options;
  /** IsOpen says that it is a question about no note, which waits for the owner. AnsweredBy is the id of the note that closed it. */
  is_open?: boolean;
  answered_by?: number;
  dismissed?: boolean;
}

/** Update brings a tab up to Version. */
export interface Update {
  /** Full says that this replaces all the tab knew. */
  full?: boolean;
  version: number;
  ended_by?: Party;
  verdict?: Verdict;
  presence: Presence;
  notes?: Note[];
  removed?: string[];
  replies?: Reply[];
  /** Status says whose turn it is. Lapsed takes its place when the presence expires. */
  status: Status;
  lapsed?: Status;
  /** EndIsKnown says that an agent has been told of the end and of any verdict. */
  end_is_known?: boolean;
  /** ReadThrough is the order up to which this person has read the agent's messages. */
  read_through: number;
  /** LastNoteID is the id that was given out last. That note may have been taken back. */
  last_note_id: number;
  /** Revisions maps a page to its newest revision. */
  revisions?: Record<string, number>;
  /** Page is the artifact's path under the served folder, which --root changes. */
  page: string;
  /** Unreadable lists every page that is missing from the disk, or the like. */
  unreadable?: string[];
  files?: LoadedFile[];
  scripts?: Script[];
  /** Issues is every layout issue, when any has changed. */
  issues?: Issue[];
  /** FilesSaved says that a file which the review uses has been saved, whether or not a page has loaded it. */
  files_saved?: boolean;
  /** DrawnBy is the tab that changed a whiteboard. In a full update it is set if any has been drawn on. */
  drawn_by?: string;
  /** SnapshotCall asks for a SnapshotReport under this name. */
  snapshot_call?: string;
  image_limits?: ImageLimits;
  /** Wakes says that the owner's send starts an agent. */
  wakes?: boolean;
  /** Task is the review's newest, when that has changed. Guests are not told. */
  task?: Task;
}

/** ServerMessage goes down the WebSocket. The first has a Release and an Update, and an empty one answers a TabMessage. */
export interface ServerMessage {
  update?: Update;
  release?: Release;
  stopping?: StopReason;
  /** Reload asks the tab to reload once the next server answers. */
  reload?: boolean;
  /** Hindrance is why the tab cannot join for now. */
  hindrance?: string;
}

/** TabMessage goes up the WebSocket. */
export interface TabMessage {
  hidden: boolean;
  /** WantsAnswer asks for an empty message, which shows that the connection is alive. */
  wants_answer?: boolean;
}

/** The WebSocket subprotocols. A browser cannot set headers on a socket, so the link token travels as a second subprotocol, after SocketTokenPrefix. */
export const SocketProtocol = "lavish";
export const SocketTokenPrefix = "token.";

/** Write is one change made in a tab; one of its pointers is set. The server applies each writer's writes once, in the order of Seq. Its drawings and their files have an order of their own, so that they and its other writes can overtake each other. */
export interface Write {
  writer: string;
  seq: number;
  put?: Put;
  remove?: Remove;
  send?: Send;
  apply?: Apply;
  dismiss?: Dismiss;
  draw?: Board;
  read?: Read;
  resolve?: Resolve;
  recall?: Recall;
  /** Reopen undoes the end of the review, and its verdict. */
  reopen?: boolean;
  /** BoardFile goes ahead of the first Draw that needs it. */
  board_file?: BoardFile;
}

/** Put stores a draft or a queued note. */
export interface Put {
  prompt_id: string;
  state: NoteState;
  prompt: string;
  anchor?: Anchor;
  reply_to?: number;
  old?: string;
  input?: Input;
  attachments?: Attachment[];
  width?: number;
  intent?: Intent;
  blocking?: boolean;
  /** Order is the place that a note had before it was removed, when it is brought back. */
  order?: number;
  /** Base is the version of the note that the tab had seen. */
  base: number;
}

/** Remove deletes a note that was not sent. */
export interface Remove {
  prompt_id: string;
  base: number;
}

/** Send hands stored notes to the agent, and may end the review with them. */
export interface Send {
  prompt_ids: string[];
  end?: boolean;
  verdict?: Verdict;
  /** ByPage says that the send began in the artifact, whose scripts can fake any click there. */
  by_page?: boolean;
}

/** Apply writes a stored suggestion into the file, or takes it out again. */
export interface Apply {
  prompt_id: string;
  undo?: boolean;
}

/** Dismiss puts a layout issue aside until its page changes. */
export interface Dismiss {
  issue_id: string;
}

/** Read says that the person has had some answers before their eyes. */
export interface Read {
  note_ids?: number[];
  /** Through is the order of the newest of the agent's messages that they have read. */
  through?: number;
  /** NewestReply is the order of the newest that the tab had. An answer that came later is not covered. */
  newest_reply: number;
}

/** Resolve accepts the answers to some notes, and dismisses questions. Undo takes that back. */
export interface Resolve {
  note_ids?: number[];
  /** Asks are the orders of questions that are about no note. */
  asks?: number[];
  undo?: boolean;
  /** NewestReply is as in Read. */
  newest_reply: number;
}

/** Recall takes a sent note back into its author's queue, where it can be changed or removed. */
export interface Recall {
  prompt_id: string;
}

/** WriteRequest is the body of POST /api/<key>/writes. */
export interface WriteRequest {
  writes: Write[];
}

/** Writers names tabs of an earlier release that have left writes in a browser. The answer to POST /api/<key>/writers has those whose writes the link may deliver. */
export interface Writers {
  writers: string[];
}

/** WriteResult confirms every write of the request. */
export interface WriteResult {
  /** Version is the first version that includes them. */
  version: number;
  /** Refused says why some of them changed nothing. */
  refused?: Failure[];
}

/** Sandbox is set on the frame and on every artifact response. It leaves out allow-same-origin, which gives the artifact an opaque origin. */
export const Sandbox = "allow-scripts allow-forms allow-popups allow-popups-to-escape-sandbox allow-downloads";

/** The features of the SDK. */
export type Feature = "audit" | "boards" | "forms" | "links" | "patch" | "restore" | "scripts" | "snapshot" | "storage";

/** SDKConfig is served to the SDK inside each page. */
export interface SDKConfig {
  nonce: string;
  /** Large says that the page has so many elements that work on each must wait until it shows. */
  large?: boolean;
  /** Features are those that are switched on, in any order. */
  features: Feature[];
}

/** LoadRequest asks whether a frame's nonce came from this server. */
export interface LoadRequest {
  nonce: string;
}

/** Load is the page and revision that a frame shows. */
export interface Load {
  page: string;
  revision: number;
}

/** PlaceRequest asks where anchors stand in a revision. */
export interface PlaceRequest {
  revision: number;
  anchors: Anchor[];
}

/** PlaceResult has one placement for each anchor, in order. */
export interface PlaceResult {
  placements: Placement[];
}

/** SourcesRequest asks for the two revisions that a patch goes between. */
export interface SourcesRequest {
  before: number;
  after: number;
}

/** Sources are two revisions as they would be served, without the SDK. */
export interface Sources {
  before: string;
  after: string;
}

/** AnyFile is the name of the LoadedFile that stands for a whole watched folder. */
export const AnyFile = ".";

/** LoadedFile is a file that a frame asked for, or failed to get. */
export interface LoadedFile {
  name: string;
  /** Stamp changes when the file is saved, and is empty while it is not there. */
  stamp: string;
  /** Stylesheet says that it was only ever loaded as one, and so can be swapped. */
  stylesheet?: boolean;
  failed?: boolean;
}

/** FilesRequest tells a server that restarted which files a tab has loaded. */
export interface FilesRequest {
  files: LoadedFile[];
}

/** FailureReport says what did not load in a frame. */
export interface FailureReport {
  /** Page is what the frame shows, or was to show. */
  page: string;
  /** Silent says that no SDK answered from it. */
  silent?: boolean;
  /** Names are under the served folder, or else paths on the server that start with a slash. */
  names: string[];
}

/** FailureResult explains those of the reported failures that the server can confirm. */
export interface FailureResult {
  causes: string[];
  /** IsForAgent says that the agent is to hear of some of them. */
  is_for_agent?: boolean;
}

/** RevisionParameter is added to a page's address to ask for an earlier revision of it. */
export const RevisionParameter = "lavish-revision";

/** ScriptReport says how a script went in one tab. */
export interface ScriptReport {
  id: number;
  /** Skipped says that the tab shows another page or version. */
  skipped?: boolean;
  error?: string;
  result?: string;
}

/** Snapshot is an outline of the live page. */
export interface Snapshot {
  rows: SnapshotRow[];
  /** Omitted counts the rows past the cap. */
  omitted: number;
}

/** SnapshotRow is one element that has words, a name or a value. */
export interface SnapshotRow {
  element: number;
  depth: number;
  tag: string;
  text: string;
  value: string;
}

/** SnapshotReport answers the server's call for a snapshot. */
export interface SnapshotReport extends Snapshot {
  call: string;
  shown: Load;
}

/** Omission is something that an export left out or changed. */
export interface Omission {
  kind: string;
  ref: string;
  /** Line is in the page. For what a stylesheet or script refers to, Reason has that file's line too. */
  line: number;
  reason: string;
}

/** ExportRequest names one of a review's pages; none stands for the review's file. */
export interface ExportRequest {
  page?: string;
}

/** ExportReport is what an export would hold, and where it would be published. */
export interface ExportReport {
  bytes: number;
  unresolved_local_assets?: Omission[];
  notices?: Omission[];
  host: string;
}

/** ShareRequest is the body of POST /api/<key>/share. With no password the page is public. */
export interface ShareRequest extends ExportRequest {
  password?: string;
  generate_password?: boolean;
}

/** Site is a published page. Password is set only when Lavish made it up. */
export interface Site {
  url: string;
  site_id?: string;
  update_key?: string;
  status: string;
  password?: string;
}

/** BoardLoad is the revision in a whiteboard frame's nonce, which no page has. */
export const BoardLoad = -1;

/** Diagrams answers a tab that asks about the revision that it shows. */
export interface Diagrams {
  /** Editable says that this server has the whiteboard. */
  editable: boolean;
  diagrams: Diagram[];
  /** Aside are the drawings that were displaced, or whose diagram is gone. */
  aside: Board[];
  /** Files has the content of each BoardFile that these drawings need, by its id. */
  files?: Record<string, string>;
}

/** InboxRow is one review in the inbox. */
export interface InboxRow {
  key: string;
  title: string;
  name: string;
  folder: string;
  /** Path is the owner's link, without a host. */
  path: string;
  /** Status and Lapsed are as in the owner's Update. */
  status: Status;
  lapsed?: Status;
  ended_by?: Party;
  verdict?: Verdict;
  active_at: number;
}

/** InboxMessage goes down the inbox's WebSocket, whole each time. An empty object answers a TabMessage. */
export interface InboxMessage {
  reviews: InboxRow[];
}

/** MaxSearchLength is the most characters that a search of notes may have. */
export const MaxSearchLength = 200;

/** NoteSearch is the body of POST /api/inbox/notes. A note matches if it holds every word, in any case. */
export interface NoteSearch {
  query: string;
}

/** NoteMatches are the newest notes that match. HasMore says that older ones do too. */
export interface NoteMatches {
  notes: NoteMatch[];
  has_more?: boolean;
}

/** NoteMatch is one note of the review that has the key. A queued one has no ID. */
export interface NoteMatch {
  key: string;
  id?: number;
  excerpt: string;
}

/** PhoneLink is a link for another device. URL is empty if there is none. */
export interface PhoneLink {
  url: string;
  code?: string[];
  warning?: string;
}

/** Task is one job of the configured agent: a run, and another after each question. */
export interface Task {
  id: number;
  file: string;
  state: TaskState;
  /** Place counts from 1 among the pending tasks. */
  place?: number;
  notes: number[];
  /** ElapsedMS is the time that it has run, and Deadline when it stops waiting for an answer. */
  elapsed_ms: number;
  deadline?: number;
  changed_at: number;
  reason?: string;
  /** Log is the end of LogFile. */
  log?: string;
  log_file?: string;
}

/** TaskList is the newest tasks, those that have not ended first. */
export interface TaskList {
  tasks: Task[];
}

/** TaskRequest names a task to show or to cancel. */
export interface TaskRequest {
  id: number;
  cancel?: boolean;
}

/** AgentPlan is what "Start agent" would run, and where. Command is empty if none is set. */
export interface AgentPlan {
  command?: string[];
  folder: string;
}

/** StartRequest repeats what the owner confirmed. It is compared with what is set, and never run. */
export interface StartRequest {
  plan: AgentPlan;
  /** Through is the last note that the owner had seen. */
  through: number;
}

/** Handoff is the id with which any agent collects a review's notes. */
export interface Handoff {
  id: string;
}

/** EarlierFolder starts the path, under a mount, of the files as they were at a round. The round's number follows it. A name that starts with a dot is never served from the disk, so this hides no file. */
export const EarlierFolder = ".round-";

/** ChangeListRequest asks how the files of a review differ from what they were at one of the caller's rounds. */
export interface ChangeListRequest {
  /** Revision is the one on screen, to which the entries of its page refer. 0 takes every page as it is now. */
  revision: number;
  /** Round is the last one if it is absent. */
  round?: number;
}

/** Round is one of a person's sends. Round 0 is the moment that the review was first opened, or the guest invited. */
export interface Round {
  number: number;
  /** At is in milliseconds since 1970. */
  at: number;
}

/** ChangeList is how the files of a review differ from what they were at a round. */
export interface ChangeList {
  round: number;
  /** Rounds are all that the caller can compare with, oldest first. */
  rounds: Round[];
  /** Total counts the changes, of which Changes lists the first of each file. The review's own page comes first. */
  total: number;
  changes: Change[];
  /** Summary says all of this in a sentence or two, with whatever could not be compared. */
  summary: string;
  /** Complete says that every file was compared. Only then does a Total of 0 mean that nothing has changed. */
  complete: boolean;
  /** HasEarlier says that the page on screen can be shown as it was at the round, from its EarlierFolder. */
  has_earlier?: boolean;
}

/** Change is one thing that differs. */
export interface Change {
  kind: ChangeKind;
  /** File is the path under the served folder. IsPage says that the frame can show it. */
  file: string;
  is_page?: boolean;
  /** Line is in the file as it is now: for something removed, where it stood. It is 0 for a whole file. */
  line: number;
  /** Name is what a person would call it, such as "Heading", "Card “Option A”" or "Style rule .bar". */
  name: string;
  /** Section is the heading that it stands under, and for a cell its row's name. */
  section?: string;
  /** Words, Details and Lines say what differs: in prose, in anything with a name and a value, and in code. */
  words?: Words[];
  details?: Detail[];
  lines?: CodeLine[];
  /** Elements are what was added, changed or moved. For something removed it is the one element that it stood before, or with After the one that it stood after. */
  elements?: number[];
  after?: boolean;
  /** Selectors match what a style rule affects. They are as written, so they may have pseudo-classes, or be invalid. */
  selectors?: string[];
  /** Edits are the places of the words that differ, in the text of the first of Elements. */
  edits?: Edit[];
  /** TextLength is that of the text which Edits count in. If the live element has another, a script has rewritten it. */
  text_length?: number;
}

/** Edit is one stretch of changed words. Offset and Length count as those of a selection do. */
export interface Edit {
  /** Offset and Length bound the new words. Length is 0 where words were only removed. */
  offset: number;
  length: number;
  /** Removed is the words that stood there. */
  removed?: string;
}

/** TicketHeader carries the id of a Ticket. */
export const TicketHeader = "X-Lavish-Ticket";

/** Ticket lets one request be carried out once, however often it is sent. */
export interface Ticket {
  id: string;
}

/** TicketOutcome is what came of the request that a ticket was for: its answer, or its failure. */
export interface TicketOutcome {
  result?: unknown;
  failure?: Failure;
}
