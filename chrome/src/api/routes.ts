// The routes under /api/<key>/ that take and give JSON, each with its types. server/routes.go serves them.
import type * as wire from "../protocol.ts";

type Empty = Record<string, never>;

export interface GetRoutes {
  /** Succeeds for as long as the link works. */
  link: unknown;
  agent: wire.AgentPlan;
  libraries: wire.Library[];
}

export interface PostRoutes {
  writes: { request: wire.WriteRequest; result: wire.WriteResult };
  writers: { request: wire.Writers; result: wire.Writers };
  loads: { request: wire.LoadRequest; result: wire.Load };
  sources: { request: wire.SourcesRequest; result: wire.Sources };
  files: { request: wire.FilesRequest; result: unknown };
  failures: { request: wire.FailureReport; result: wire.FailureResult };
  placements: { request: wire.PlaceRequest; result: wire.PlaceResult };
  changes: { request: wire.ChangeListRequest; result: wire.ChangeList };
  diagrams: { request: wire.Load; result: wire.Diagrams };
  layout: { request: wire.LayoutReport; result: unknown };
  "script-reports": { request: wire.ScriptReport; result: unknown };
  "snapshot-reports": { request: wire.SnapshotReport; result: unknown };
  "export-report": { request: wire.ExportRequest; result: wire.ExportReport };
  tickets: { request: Empty; result: wire.Ticket };
  [ticket: `tickets/${string}`]: { request: Empty; result: wire.TicketOutcome };
  share: { request: wire.ShareRequest; result: wire.Site };
  "phone-link": { request: Empty; result: wire.PhoneLink };
  "agent-start": { request: wire.StartRequest; result: unknown };
  task: { request: wire.TaskRequest; result: unknown };
  handoff: { request: Empty; result: wire.Handoff };
  /** This one is the inbox's. */
  notes: { request: wire.NoteSearch; result: wire.NoteMatches };
}
