package state

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/review"
)

// This file writes the fixture of a new format, with a value in every column.

const fixturePage = "plan.html"

func writeFixture(t *testing.T, path string) {
	db, err := Open(filepath.Join(t.TempDir(), "lavish.db"))
	must(t, err)
	fillEveryTable(t, db)
	_, err = db.writer.Exec("PRAGMA page_size = 512; VACUUM INTO ?", path)
	must(t, err)
	must(t, os.WriteFile(strings.TrimSuffix(path, ".db")+".json", append(readAll(t, db), '\n'), 0o644))
	must(t, db.Close())
}

func fillEveryTable(t *testing.T, db *DB) {
	at := fixtureTime
	first, err := db.Stage(fixtureKey, []byte("<p>for 24 hours then"))
	must(t, err)
	second, err := db.Stage(fixtureKey, []byte("<p>for 72 hours then"))
	must(t, err)
	stylesheet, err := db.StageFile(review.FileVersion{Name: "a.css", Hash: "sheet", Size: 12}, []byte("p{color:red}"))
	must(t, err)
	must(t, db.Transact(func(tx review.Tx) error {
		owner, guest := saveReviewAndLinks(t, tx)
		saveConversation(t, tx, owner, guest)
		saveWhatThePageReported(t, tx, owner)
		revision := review.Revision{Number: 1, Page: fixturePage, Hash: "first", CreatedAt: at(0)}
		must(t, tx.AddRevision(fixtureKey, revision, first))
		revision = review.Revision{Number: 2, Page: fixturePage, Hash: "second", CreatedAt: at(5)}
		must(t, tx.AddRevision(fixtureKey, revision, second))
		saveRounds(t, tx, owner, stylesheet)
		must(t, tx.SetPendingEdit(fixtureKey, &review.PendingEdit{
			PromptID: "draft", Undo: true, Page: fixturePage, Hash: "third", Target: fullTarget(),
		}))
		must(t, tx.SaveTask(&review.Task{
			Key: fixtureKey, State: review.TaskAwaiting, Reason: "asked", Notes: []int{1}, Since: 1, RanMS: 900,
			ChangedAt: at(7), Deadline: at(50),
		}))
		return tx.AddHandoff("handoff", fixtureKey, at(0), at(10))
	}))
}

func saveReviewAndLinks(t *testing.T, tx review.Tx) (owner, guest review.Link) {
	at := fixtureTime
	must(t, tx.SaveReview(&review.Review{
		Key: fixtureKey, Kind: "file", File: "/app/plan.html", Root: "/app", Title: "Plan é", Folder: "/project",
		EndIsKnown: true, Wake: true, LastTask: 1, EndedBy: review.PartyUser, Verdict: review.Approved,
		Version: 9, LastNoteID: 1, LastOrder: 4, LastRevision: 2, LastScript: 1, CreatedAt: at(0), UpdatedAt: at(9),
	}))
	owner = review.Link{
		Key: fixtureKey, Role: review.RoleOwner, Name: "owner", Token: "owner-token", ArtifactToken: "owner-files",
		CreatedAt: at(0),
	}
	guest = review.Link{
		Key: fixtureKey, Role: review.RoleGuest, Name: "Design", Token: "guest-token", ArtifactToken: "guest-files",
		CreatedAt: at(1), ExpiresAt: at(59), Base: "https://review.example", Since: 1, ReadThrough: 2,
	}
	must(t, tx.SaveLink(&owner))
	must(t, tx.SaveLink(&guest))
	return owner, guest
}

func saveRounds(t *testing.T, tx review.Tx, owner review.Link, stylesheet review.StagedFile) {
	page := review.StagedFile{FileVersion: review.FileVersion{Name: fixturePage, Hash: "first", Size: 20, Revision: 1}}
	must(t, tx.AddFiles(fixtureKey, 1, []review.StagedFile{page, stylesheet}))
	must(t, tx.AddRound(fixtureKey, review.Round{LinkID: owner.ID, Moment: 1, At: fixtureTime(0)}))
	sent := review.Round{LinkID: owner.ID, Number: 1, Moment: 2, At: fixtureTime(3), Partial: true}
	must(t, tx.AddRound(fixtureKey, sent))
}

func fullTarget() review.Target {
	return review.Target{
		Kind: review.AnchorText, Tag: "text", Element: 2, Generated: true, Selector: "p", Label: "Selection",
		Quote: "24 hours", Offset: 3, Length: 7, Prefix: "for ", Suffix: " then",
		Row: "Canary", Column: "Days", Cell: "td", Node: "api", Diagram: "flow", Rival: 40, PointX: 250, PointY: 500,
		Range: &review.Range{Text: "24 hours", Start: review.Boundary{Selector: "p", Path: []int{0}, Offset: 4}},
	}
}

func fullImage() review.Blob {
	return review.Blob{
		Key: fixtureKey, ID: "ab.png", Type: "image/png", Size: 9, Width: 3, Height: 2, ForForm: true, Sent: true,
		UsedAt: fixtureTime(2),
	}
}

func fullNote(link review.Link) review.Note {
	at := fixtureTime
	parts := []review.Target{fullTarget(), {Kind: review.AnchorElement, Tag: "h2", Element: 1}}
	attached := fullImage().Describe(review.Attachment{Upload: "upload", Name: "a.png", Field: "file"})
	return review.Note{
		PromptID: "sent", LinkID: link.ID, Author: "owner", State: review.NoteSent, Kind: review.KindSuggestion,
		Tag: "text", Prompt: "Make it 72\n日本語 <b>", Width: 390, ReplyTo: 1,
		Anchor:       review.Anchor{Page: fixturePage, Revision: 1, Parts: parts},
		PostedTarget: []byte(`{"z":1}`), Data: []byte(`[1,"<"]`), UID: "7", Attachments: []review.Attachment{attached},
		Input: &review.Input{
			Tag: "form", Text: "Region", Selector: "form", UID: "q", OwnUID: true, Target: "{}", Data: `{"a":1}`,
			Key: "k", Page: fixturePage, Covers: []review.Stamp{{Question: "q", Digest: "d"}},
			Fields: []review.Field{{Label: "Region", Value: "EU"}}, Button: "Save", Remark: "r", Question: 2,
			Choices: []string{"EU"}, Issues: []string{"i"}, Edits: []string{"e"}, ByPage: true, Edited: true,
			Unedited: new("Use EU"),
		},
		Old: "24", AppliedTo: 1, SentRevision: 2, SentByPage: true, Outcome: review.OutcomeDeclined, Answer: "No",
		Writer: "tab", Version: 5, Order: 1, ID: 1, Leases: 2, Holder: 1,
		CreatedAt: at(2), SentAt: at(3), SeenAt: at(4), WorkingAt: at(5), DoneAt: at(6),
		ReadAt: at(7), ResolvedAt: at(8), Intent: review.IntentDelete, Blocking: true, Round: 1, ClosedBy: 3,
		FollowedBy: 2, Evidence: fullEvidence(),
	}
}

func fullEvidence() *review.Evidence {
	differences := []review.Difference{{
		Kind: review.Changed, File: fixturePage, Line: 1, Name: "Paragraph",
		Words:   []review.Words{{Kind: review.Added, Text: "72"}},
		Details: []review.Detail{{Name: "class", Before: "a", After: "b"}},
		Lines:   []review.CodeLine{{Kind: review.Added, Number: 1, Text: "x"}},
	}}
	return &review.Evidence{
		Fate: review.FateChanged, Differences: differences, Total: 2, NothingChanged: true, IsStillThere: true,
	}
}

func saveConversation(t *testing.T, tx review.Tx, owner, guest review.Link) {
	at := fixtureTime
	must(t, tx.SaveNote(fixtureKey, fullNote(owner)))
	must(t, tx.SaveNote(fixtureKey, review.Note{
		PromptID: "draft", LinkID: guest.ID, Author: "Design", State: review.NoteDraft, Kind: review.KindMessage,
		Tag: "message", Prompt: "Half a", Anchor: review.Anchor{Page: fixturePage}, ReplyTo: 1, Order: 4,
		CreatedAt: at(8),
	}))
	must(t, tx.SaveReply(fixtureKey, review.Reply{
		Order: 2, Author: 1, Text: "Which?", Revision: 2, CreatedAt: at(6),
		Options: &review.Options{Choices: []string{"EU", "US"}, Multiple: true}, AnsweredBy: 1, Dismissed: true,
	}))
	must(t, tx.SaveReply(fixtureKey, review.Reply{
		Order: 3, Text: "No", Revision: 2, CreatedAt: at(6), NoteID: 1, Outcome: review.OutcomeDeclined,
	}))
	must(t, tx.SaveBlob(fullImage()))
	must(t, tx.NameBlob(fullImage(), "upload"))
	_, err := tx.Advance(owner, "tab", 7)
	must(t, err)
}

func saveWhatThePageReported(t *testing.T, tx review.Tx, owner review.Link) {
	must(t, tx.SaveFault(fixtureKey, review.Fault{
		Name: "a.css", Page: fixturePage, Revision: 2, Silent: true, Delivered: true, ScriptError: "threw",
		CodeHash: "c0de",
	}))
	must(t, tx.SaveIssues(fixtureKey, []review.Issue{{
		Finding: review.Finding{
			Rule: review.RuleClippedText, Target: review.Target{Tag: "p"}, Detail: "cut", Axis: "horizontal",
			OverflowPx: 30,
		},
		ID: "i", Page: fixturePage, Viewport: review.Mobile, Status: review.IssueQueued,
		Seen: review.Edition{Revision: 2, FilesAt: 1}, SeenAt: 2, Width: 390, Line: 1, Attempts: 1, AskedAt: 1,
		Note: "draft", Before: review.IssueOpen, FormerIDs: []string{"j"},
		Widths: []review.Sighting{
			{Width: 390, Checked: review.Edition{Revision: 2, FilesAt: 1}, Detail: "cut", OverflowPx: 30},
			{Width: 820, Checked: review.Edition{Revision: 2, FilesAt: 1}, Gone: true, Detail: "cut", OverflowPx: 4},
		},
	}}))
	must(t, tx.SaveBoard(owner, fixturePage, review.Board{
		ID: "b", Revision: 2, Element: 3, Version: 4, Writer: "tab", Displaced: true,
		Drawing: review.Drawing{
			Scene: "{}", Baseline: "[]", Source: "flowchart", SourceHash: "h", KeptFor: "k", Edits: []string{"e"},
			Stats: review.BoardStats{Added: 1}, IsImage: true,
		},
	}))
	must(t, tx.SaveBoardFile(owner, review.BoardFile{ID: "photo", Content: "{}"}))
	must(t, tx.AddScript(fixtureKey, review.Script{ID: 1, Revision: 2, Source: "void 0"}))
	must(t, tx.AddShown(fixtureKey, "/app/a.css"))
	must(t, tx.SetRoute(fixtureKey, "/app/a.css", review.RouteLink))
}
