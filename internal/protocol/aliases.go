package protocol

import "github.com/lavish-editor/lavish/internal/review"

//nolint:revive // Temporary.

const Added = review.Added
const AgentListening = review.AgentListening

type AgentState = review.AgentState

const AgentWaiting = review.AgentWaiting
const AgentWorking = review.AgentWorking
const AnchorCell = review.AnchorCell
const AnchorElement = review.AnchorElement

type AnchorKind = review.AnchorKind

const AnchorShape = review.AnchorShape
const AnchorText = review.AnchorText

type Answer = review.NoteOutcome

const Approved = review.Approved

var AsFailure = review.AsFailure

type Attachment = review.Attachment
type Audit = review.Audit
type Board = review.Board
type BoardStats = review.BoardStats
type Boundary = review.Boundary
type ChangeKind = review.ChangeKind

const Changed = review.Changed

type Code = review.Code

const CodeConflict = review.CodeConflict
const CodeForbidden = review.CodeForbidden
const CodeListenerActive = review.CodeListenerActive
const CodeListenerReplaced = review.CodeListenerReplaced
const CodeNoBrowser = review.CodeNoBrowser
const CodeNotFound = review.CodeNotFound
const CodeRateLimited = review.CodeRateLimited
const CodeServer = review.CodeServer
const CodeSessionEnded = review.CodeSessionEnded
const CodeStorageFull = review.CodeStorageFull
const CodeTooLarge = review.CodeTooLarge
const CodeUnauthorized = review.CodeUnauthorized
const CodeUnknown = review.CodeUnknown
const CodeUnreadable = review.CodeUnreadable
const CodeValidation = review.CodeValidation
const Compact = review.Compact
const CompactUpTo = review.CompactUpTo
const CompactWidth = review.CompactWidth
const Desktop = review.Desktop
const DesktopWidth = review.DesktopWidth

type Diagram = review.Diagram
type Drawing = review.Drawing
type Edition = review.Edition

var Failf = review.Failf

type Failure = review.Failure
type Field = review.Field
type Finding = review.Finding

var HasCode = review.HasCode

type ImageLimits = review.ImageLimits
type Input = review.Input
type Issue = review.Issue

const IssueDismissed = review.IssueDismissed
const IssueObsolete = review.IssueObsolete
const IssueOpen = review.IssueOpen
const IssueQueued = review.IssueQueued
const IssueRecurring = review.IssueRecurring
const IssueReopened = review.IssueReopened
const IssueResolved = review.IssueResolved

type IssueStatus = review.IssueStatus

const IssueUnverified = review.IssueUnverified
const Kept = review.Kept

var Key = review.Key

const KeyLength = review.KeyLength

type LayoutReport = review.LayoutReport

const MaxArtifactBytes = review.MaxArtifactBytes
const MaxBodyBytes = review.MaxBodyBytes
const MaxBodyDepth = review.MaxBodyDepth
const MaxBodyValues = review.MaxBodyValues
const MaxFilesPerNote = review.MaxFilesPerNote
const MaxFindings = review.MaxFindings
const MaxFolded = review.MaxFolded
const MaxFormBytes = review.MaxFormBytes
const MaxLabelLength = review.MaxLabelLength
const MaxNoteBytes = review.MaxNoteBytes
const MaxNotesPerSend = review.MaxNotesPerSend
const MaxOptions = review.MaxOptions
const MaxQuoteLength = review.MaxQuoteLength
const MaxRangeLength = review.MaxRangeLength
const MaxReplyBytes = review.MaxReplyBytes
const MaxScriptBytes = review.MaxScriptBytes
const MaxScriptOutput = review.MaxScriptOutput
const MaxScripts = review.MaxScripts
const MaxSelectorLength = review.MaxSelectorLength
const MaxSnapshotRows = review.MaxSnapshotRows

var Measure = review.Measure

const Mobile = review.Mobile
const MobileUpTo = review.MobileUpTo
const MobileWidth = review.MobileWidth
const Moved = review.Moved

var NewToken = review.NewToken

const NoteDraft = review.NoteDraft
const NoteQueued = review.NoteQueued
const NoteSent = review.NoteSent

type NoteState = review.NoteState
type Options = review.Options
type Outcome = review.Outcome

const OutcomeDeclined = review.OutcomeDeclined
const OutcomeDone = review.OutcomeDone
const OutcomeQuestion = review.OutcomeQuestion

type Party = review.Party

const PartyAgent = review.PartyAgent
const PartyUser = review.PartyUser
const PlacedAmbiguous = review.PlacedAmbiguous
const PlacedChanged = review.PlacedChanged
const PlacedExact = review.PlacedExact
const PlacedGone = review.PlacedGone
const PlacedMoved = review.PlacedMoved

type Placement = review.Placement
type PlacementStatus = review.PlacementStatus
type Presence = review.Presence
type Range = review.Range

const Removed = review.Removed

type Rule = review.Rule

const RuleClippedControl = review.RuleClippedControl
const RuleClippedLabel = review.RuleClippedLabel
const RuleClippedText = review.RuleClippedText
const RuleOverlappingLabels = review.RuleOverlappingLabels
const RuleOverlappingText = review.RuleOverlappingText
const RulePageOverflow = review.RulePageOverflow
const RuleUnreachableContent = review.RuleUnreachableContent
const RuleUnreachableControl = review.RuleUnreachableControl
const RuleUnreadableText = review.RuleUnreadableText

type Script = review.Script
type Stamp = review.Stamp
type Summary = review.Summary

const TagAnswer = review.TagAnswer
const TagForm = review.TagForm
const TagLayout = review.TagLayout
const TagWhiteboard = review.TagWhiteboard

type Target = review.Target

const TaskAbandoned = review.TaskAbandoned
const TaskAwaiting = review.TaskAwaiting
const TaskCancelled = review.TaskCancelled
const TaskCompleted = review.TaskCompleted
const TaskFailed = review.TaskFailed
const TaskPending = review.TaskPending
const TaskRunning = review.TaskRunning

type TaskState = review.TaskState

const TaskTimeout = review.TaskTimeout

type Turn = review.Turn

const TurnAgent = review.TurnAgent
const TurnEnded = review.TurnEnded
const TurnNobody = review.TurnNobody
const TurnPerson = review.TurnPerson

type Verdict = review.Verdict
type Viewport = review.Viewport
type Words = review.Words
