package review

import (
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// Store keeps reviews. A transaction is all or nothing, and one that returned
// nil survives a crash.
type Store interface {
	Transact(func(Tx) error) error
}

// Tx reads and writes inside one transaction. A lookup that finds nothing
// returns nil and no error.
type Tx interface {
	Review(key string) (*Review, error)
	SaveReview(*Review) error
	AnyOpen() (bool, error)
	// Standings returns that of one review, or for "" of all.
	Standings(key string) ([]Standing, error)
	// Summaries does the same, and costs less.
	Summaries(key string) ([]protocol.Summary, error)
	// DeleteReview deletes everything that belongs to it too.
	DeleteReview(key string) error

	Links(key string) ([]Link, error)
	// SaveLink gives a new link its ID.
	SaveLink(*Link) error
	// GuestBases returns the addresses of the guests' links that work, in any review.
	GuestBases(now time.Time) ([]string, error)
	// WasShown reports whether the owner's view has loaded the file at a path.
	WasShown(key, path string) (bool, error)
	AddShown(key, path string) error

	Note(key, promptID string) (*Note, error)
	SentNote(key string, id int) (*Note, error)
	// Unsent returns one author's drafts and queue.
	Unsent(key string, linkID int64) ([]Note, error)
	// Unanswered returns the sent notes that are not done, oldest first.
	Unanswered(key string) ([]Note, error)
	// BusyAt is when the agent last took, or saved after taking, a note that
	// it has not answered.
	BusyAt(key string) (time.Time, error)
	SaveNote(key string, note Note) error
	DeleteNote(key, promptID string) error

	// Conversation returns the newest limit sent notes and replies, each oldest
	// first, and how many there are in all. A limit of 0 returns every one.
	Conversation(key string, limit int) (notes []Note, replies []Reply, total int, err error)
	// LastReply returns the newest reply that is neither about one note nor a question.
	LastReply(key string) (*Reply, error)
	RepliesAfter(key string, order int) ([]Reply, error)
	AddReply(key string, reply Reply) error

	// LatestRevisions returns the newest revision of each page.
	LatestRevisions(key string) (map[string]Revision, error)
	Revision(key string, number int) (*Revision, error)
	// RevisionAsOf returns the newest kept revision of a page that is not after
	// number, or for 0 its oldest. It returns 0 if there is none.
	RevisionAsOf(key, page string, number int) (int, error)
	RevisionContent(key string, number int) ([]byte, error)
	// AddRevision also drops those past KeptRevisions that no open note needs.
	AddRevision(key string, revision Revision, content []byte) error

	// RenamePages renames every page that notes and revisions name.
	RenamePages(key string, rename func(page string) string) error

	Failures(key string) ([]Failure, error)
	// SaveFailure replaces the failure with the same subject. One with no ID gets the next.
	SaveFailure(key string, failure Failure) error
	DeleteFailure(key, subject string) error

	// Blob finds a stored file by its id, or by the name of an upload of it.
	Blob(key, name string) (*Blob, error)
	SaveBlob(Blob) error
	NameBlob(blob Blob, upload string) error
	DeleteBlob(Blob) error
	BlobUsage(key string) (BlobUsage, error)
	// UnneededBlobs returns the files of any review, oldest first, that no open
	// note has. In an ended review, a note that was seen long enough ago is not open.
	UnneededBlobs(usedBefore, seenBefore time.Time) ([]Blob, error)

	Issues(key string) ([]Issue, error)
	SaveIssues(key string, issues []Issue) error

	// Boards are the drawings of one author on one page.
	Boards(link Link, page string) ([]protocol.Board, error)
	Board(link Link, id string) (*protocol.Board, error)
	HasBoards(link Link) (bool, error)
	// SaveBoard leaves a board that is stored already on its page.
	SaveBoard(link Link, page string, board protocol.Board) error

	Scripts(key string) ([]protocol.Script, error)
	AddScript(key string, script protocol.Script) error
	DeleteScripts(key string) error

	Task(id int) (*Task, error)
	// ActiveTasks returns those of every review, longest in their state first. EndedTasks returns the newest first.
	ActiveTasks() ([]Task, error)
	EndedTasks(limit int) ([]Task, error)
	// SaveTask gives a new task its ID.
	SaveTask(*Task) error
	// PruneTasks deletes all but a review's newest, and returns their ids.
	PruneTasks(key string, keep int) ([]int, error)

	AddHandoff(id, key string, now, expiresAt time.Time) error
	// TakeHandoff uses up an id, and returns the key of its review.
	TakeHandoff(id string, now time.Time) (*string, error)

	// Advance moves a writer's cursor to seq and reports whether it was behind.
	Advance(key string, linkID int64, writer string, seq int) (bool, error)
}
