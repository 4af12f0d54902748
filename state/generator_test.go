package state

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func writeFixture(t *testing.T, path string) {
	db, err := Open(filepath.Join(t.TempDir(), "lavish.db"))
	must(t, err)
	must(t, db.Transact(fillEveryTable))
	_, err = db.sql.Exec("PRAGMA page_size = 512; VACUUM INTO ?", path)
	must(t, errors.Join(err, os.WriteFile(strings.TrimSuffix(path, ".db")+".json", append(readAll(t, db), '\n'), 0o644), db.Close()))
}

func fillEveryTable(tx review.Tx) error {
	const page = "plan.html"
	at := fixtureTime
	whole := review.Review{
		Key: fixtureKey, File: "/app/plan.html", Root: "/app", Title: "Plan é", Folder: "/work", Wake: true, LastTask: 1, EndedBy: protocol.PartyUser, Verdict: protocol.Approved,
		Version: 9, LastNoteID: 1, LastOrder: 4, LastRevision: 2, LastScript: 1, CreatedAt: at(0), UpdatedAt: at(9),
	}
	owner := review.Link{Key: fixtureKey, Role: review.RoleOwner, Name: "owner", Token: "owner-token", ArtifactToken: "owner-files", CreatedAt: at(0)}
	guest := review.Link{Key: fixtureKey, Role: review.RoleGuest, Name: "Design", Token: "guest-token", ArtifactToken: "guest-files", CreatedAt: at(1), ExpiresAt: at(59), Base: "https://review.example", Since: 1}
	err := errors.Join(tx.SaveReview(&whole), tx.SaveLink(&owner), tx.SaveLink(&guest))
	target := protocol.Target{
		Kind: protocol.AnchorText, Tag: "text", Element: 2, Generated: true, Selector: "p", Label: "Selection", Quote: "24 hours", Offset: 3, Length: 7, Prefix: "for ", Suffix: " then",
		Row: "Canary", Column: "Days", Cell: "td", Node: "api", Diagram: "flow", Rival: 40, Range: &protocol.Range{Text: "24 hours", Start: protocol.Boundary{Selector: "p", Path: []int{0}, Offset: 4}},
	}
	image := review.Blob{Key: fixtureKey, ID: "ab.png", Type: "image/png", Size: 9, Width: 3, Height: 2, ForForm: true, Sent: true, UsedAt: at(2)}
	sent := review.Note{
		PromptID: "sent", LinkID: owner.ID, Author: "owner", State: protocol.NoteSent, Tag: "text", Prompt: "Make it 72\n日本語 <b>", Page: page, Revision: 1, Width: 390, Target: &target,
		PostedTarget: []byte(`{"z":1}`), Data: []byte(`[1,"<"]`), UID: "7", Attachments: []protocol.Attachment{image.Describe(protocol.Attachment{Upload: "upload", Name: "a.png", Field: "file"})},
		Input: &protocol.Input{
			Tag: "form", Text: "Region", Selector: "form", UID: "q", OwnUID: true, Target: "{}", Data: `{"a":1}`, Key: "k", Page: page, Covers: []protocol.Stamp{{Question: "q", Digest: "d"}},
			Fields: []protocol.Field{{Label: "Region", Value: "EU"}}, Button: "Save", Remark: "r", Question: 2, Choices: []string{"EU"}, Issues: []string{"i"}, Edits: []string{"e"}, ByPage: true, Edited: true,
		},
		Old: "24", AppliedTo: 1, SentRevision: 2, SentByPage: true, Outcome: protocol.OutcomeDeclined, Answer: "No", Writer: "tab", Version: 5, Order: 1, ID: 1, Leases: 2,
		CreatedAt: at(2), SentAt: at(3), SeenAt: at(4), WorkingAt: at(5), DoneAt: at(6),
	}
	_, advanceErr := tx.Advance(fixtureKey, owner.ID, "tab", 7)
	return errors.Join(err, advanceErr,
		tx.SaveNote(fixtureKey, sent),
		tx.SaveNote(fixtureKey, review.Note{PromptID: "draft", LinkID: guest.ID, Author: "Design", State: protocol.NoteDraft, Tag: "message", Prompt: "Half a", Page: page, ReplyTo: 1, Order: 4, CreatedAt: at(8)}),
		tx.AddReply(fixtureKey, review.Reply{Order: 2, Text: "Which?", Revision: 2, CreatedAt: at(6), Options: &protocol.Options{Choices: []string{"EU", "US"}, Multiple: true}}),
		tx.AddReply(fixtureKey, review.Reply{Order: 3, Text: "No", Revision: 2, CreatedAt: at(6), NoteID: 1, Outcome: protocol.OutcomeDeclined}),
		tx.AddRevision(fixtureKey, review.Revision{Number: 1, Page: page, Hash: "first", CreatedAt: at(0)}, []byte("<p>for 24 hours then")),
		tx.AddRevision(fixtureKey, review.Revision{Number: 2, Page: page, Hash: "second", CreatedAt: at(5)}, []byte("<p>for 72 hours then")),
		tx.SaveFailure(fixtureKey, review.Failure{Subject: "a.css", Page: page, Revision: 2, Silent: true, Delivered: true, ScriptError: "threw"}),
		tx.SaveBlob(image), tx.NameBlob(image, "upload"),
		tx.SaveIssues(fixtureKey, []review.Issue{{Issue: protocol.Issue{
			Finding: protocol.Finding{Rule: protocol.RuleClippedText, Target: protocol.Target{Tag: "p"}, Detail: "cut", Axis: "horizontal", OverflowPx: 30},
			ID:      "i", Page: page, Viewport: protocol.Mobile, Status: protocol.IssueQueued, Seen: protocol.Edition{Revision: 2, FilesAt: 1}, SeenAt: 2, Width: 390, Line: 1, Attempts: 1, AskedAt: 1, Note: "draft", Before: protocol.IssueOpen,
		}}}),
		tx.SaveBoard(owner, page, protocol.Board{ID: "b", Revision: 2, Element: 3, Version: 4, Writer: "tab", Displaced: true, Drawing: protocol.Drawing{
			Scene: "{}", Baseline: "[]", Source: "flowchart", SourceHash: "h", KeptFor: "k", Edits: []string{"e"}, Stats: protocol.BoardStats{Added: 1}, IsImage: true,
		}}),
		tx.AddScript(fixtureKey, protocol.Script{ID: 1, Revision: 2, Source: "void 0"}), tx.AddShown(fixtureKey, "/app/a.css"),
		tx.SaveTask(&review.Task{Key: fixtureKey, State: protocol.TaskAwaiting, Reason: "asked", Notes: []int{1}, Since: 1, RanMS: 900, ChangedAt: at(7), Deadline: at(50)}),
		tx.AddHandoff("handoff", fixtureKey, at(0), at(10)),
	)
}
