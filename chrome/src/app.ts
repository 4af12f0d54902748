// The review page's state, in parts. Each part alone writes its own signals, and is made after those that it needs.
import { keepEntries } from "./answers/entries.ts";
import { PageAnswers } from "./answers/page-answers.ts";
import { PageCalls } from "./answers/page-calls.ts";
import { Api } from "./api/api.ts";
import { Uploads } from "./attachments/uploads.ts";
import { Boards } from "./boards/boards.ts";
import { Changes } from "./changes/changes.ts";
import { Comparison } from "./changes/comparison.ts";
import { Earlier } from "./changes/earlier.ts";
import { Database } from "./core/database.ts";
import { answerSnapshotCalls, runScripts } from "./frame/agent-calls.ts";
import { Artifact } from "./frame/artifact.ts";
import { Failures } from "./frame/failures.ts";
import { Modes } from "./frame/mode.ts";
import { Navigation } from "./frame/navigation.ts";
import { Resources } from "./frame/resources.ts";
import { Retries } from "./frame/retries.ts";
import { followSaves } from "./frame/saves.ts";
import { passTurnKeys } from "./frame/turning.ts";
import { reportTyping } from "./frame/typing.ts";
import { Viewport } from "./frame/viewport.ts";
import { Audit } from "./layout/audit.ts";
import { Issues } from "./layout/issues.ts";
import { Rechecks } from "./layout/rechecks.ts";
import { measureMarks } from "./marks/measuring.ts";
import { Outlines } from "./marks/outlines.ts";
import { Pins } from "./marks/pins.ts";
import { Placements } from "./marks/placements.ts";
import { Spotlight } from "./marks/spotlight.ts";
import { Conversation } from "./notes/conversation.ts";
import { Finishing } from "./notes/finishing.ts";
import { showLinkedNote } from "./notes/linked.ts";
import { Notes } from "./notes/notes.ts";
import { Questions } from "./notes/questions.ts";
import { resumeCard } from "./notes/resume.ts";
import { RoundCheck } from "./notes/round-check.ts";
import { Sending } from "./notes/sending.ts";
import { Settling } from "./notes/settling.ts";
import { Threads } from "./notes/threads.ts";
import { Unqueued } from "./notes/unqueued.ts";
import { Writing } from "./notes/writing.ts";
import { Outbox } from "./outbox/outbox.ts";
import type { Boot } from "./protocol.ts";
import { Connection } from "./review/connection.ts";
import { Releases } from "./review/releases.ts";
import { Review } from "./review/review.ts";
import { Publishing } from "./sharing/publishing.ts";
import { Sharing } from "./sharing/sharing.ts";
import { labelTab } from "./shell/attention.ts";
import { Notices } from "./shell/notices.ts";
import { Panel } from "./shell/panel.ts";
import { Tasks } from "./tasks/tasks.ts";

export interface Parts {
  boot: Boot;
  api: Api;
  database: Database;
  connection: Connection;
  review: Review;
  panel: Panel;
  notices: Notices;
  outbox: Outbox;
  artifact: Artifact;
  comparison: Comparison;
  earlier: Earlier;
  viewport: Viewport;
  notes: Notes;
  threads: Threads;
  uploads: Uploads;
  modes: Modes;
  spotlight: Spotlight;
  outlines: Outlines;
  placements: Placements;
  pins: Pins;
  writing: Writing;
  sending: Sending;
  finishing: Finishing;
  settling: Settling;
  conversation: Conversation;
  roundCheck: RoundCheck;
  questions: Questions;
  navigation: Navigation;
  resources: Resources;
  retries: Retries;
  failures: Failures;
  pageCalls: PageCalls;
  pageAnswers: PageAnswers;
  boards: Boards;
  unqueued: Unqueued;
  changes: Changes;
  issues: Issues;
  audit: Audit;
  rechecks: Rechecks;
  tasks: Tasks;
  sharing: Sharing;
  publishing: Publishing;
  releases: Releases;
}

/** The parts that another part depends on. */
export type Needs<Names extends keyof Parts> = Pick<Parts, Names>;

/** What a view may use. It draws from the parts and acts through them, and cannot reach the server by itself. */
export type App = Omit<Parts, "api" | "outbox">;

/** Makes every part. A part that needs one from further down fails to compile. */
export function createParts(boot: Boot): Parts {
  return new Assembly({ boot, api: new Api(boot.key), database: new Database() })
    .add("connection", Connection)
    .add("review", Review)
    .add("panel", Panel)
    .add("notices", Notices)
    .add("outbox", Outbox)
    .add("artifact", Artifact)
    .add("comparison", Comparison)
    .add("earlier", Earlier)
    .add("viewport", Viewport)
    .add("notes", Notes)
    .add("threads", Threads)
    .add("uploads", Uploads)
    .add("modes", Modes)
    .add("spotlight", Spotlight)
    .add("outlines", Outlines)
    .add("placements", Placements)
    .add("pins", Pins)
    .add("writing", Writing)
    .add("sending", Sending)
    .add("finishing", Finishing)
    .add("settling", Settling)
    .add("conversation", Conversation)
    .add("roundCheck", RoundCheck)
    .add("questions", Questions)
    .add("navigation", Navigation)
    .add("resources", Resources)
    .add("retries", Retries)
    .add("failures", Failures)
    .add("pageCalls", PageCalls)
    .add("pageAnswers", PageAnswers)
    .add("boards", Boards)
    .add("unqueued", Unqueued)
    .add("changes", Changes)
    .add("issues", Issues)
    .add("audit", Audit)
    .add("rechecks", Rechecks)
    .add("tasks", Tasks)
    .add("sharing", Sharing)
    .add("publishing", Publishing)
    .add("releases", Releases).parts;
}

/** Loads the page, connects to the server, and starts the jobs that have no state for others to read. */
export function start(parts: Parts): void {
  parts.navigation.start();
  parts.connection.start();
  parts.outbox.start(parts.uploads);
  resumeCard(parts);
  showLinkedNote(parts);
  reportTyping(parts);
  passTurnKeys(parts);
  keepEntries(parts);
  measureMarks(parts);
  followSaves(parts);
  runScripts(parts);
  answerSnapshotCalls(parts);
  labelTab(parts);
}

/** The parts that have been made so far. */
class Assembly<Made extends keyof Parts> {
  readonly parts: Needs<Made>;

  constructor(parts: Needs<Made>) {
    this.parts = parts;
  }

  add<Name extends keyof Parts>(name: Name, Part: new (parts: Needs<Made>) => Parts[Name]): Assembly<Made | Name> {
    return new Assembly({ ...this.parts, [name]: new Part(this.parts) } as Needs<Made | Name>);
  }
}
