package review

import "time"

// Store keeps reviews. A lookup that finds nothing returns nil and no error.
type Store interface {
	// Read shows one moment of the store. It waits for no transaction, and holds up none.
	Read(func(Reader) error) error
	// Transact is all or nothing, and what it has committed survives a crash. One runs at a time for all reviews, so
	// nothing slow belongs in it.
	Transact(func(Tx) error) error

	// Stage prepares the bytes of a page for AddRevision. It does the slow part, and so runs outside a transaction.
	Stage(key string, page []byte) (Staged, error)
	// Content returns the bytes of a revision.
	Content(key string, number int) ([]byte, error)
	// Sweep frees what was staged for a review and belongs to no revision. It must not run between a Stage for that
	// review and its AddRevision.
	Sweep(key string) error
	// Erase deletes a review with all that belongs to it, in many short transactions. The review itself goes last.
	Erase(key string) error
	// Purge clears what erased reviews have left in the store's files, and gives their space back.
	Purge() error
	// SetAside returns the files of the damaged stores that this one has replaced.
	SetAside() []string

	// StageFile prepares the bytes of any file for AddFiles, outside a transaction.
	StageFile(version FileVersion, content []byte) (StagedFile, error)
	// FileContent returns what a file held at a moment, or nil if its version has no content of its own.
	FileContent(key string, moment int, name string) ([]byte, error)
}

// Staged is the content of a page, in a form that only the Store reads.
type Staged struct {
	Inline []byte
	Parts  string
}

// Reader reads reviews.
type Reader interface {
	OverviewReader
	ConversationReader
	RevisionReader
	RoundReader
	BlobReader
	TaskReader
}

// Tx reads and writes inside one transaction.
type Tx interface {
	Reader
	OverviewWriter
	ConversationWriter
	RevisionWriter
	RoundWriter
	BlobWriter
	TaskWriter
	// Attempt undoes what do has written if it fails, and lets the transaction go on.
	Attempt(do func() error) error
}

// OverviewReader reads each review as a whole: how it stands, and who may see it.
type OverviewReader interface {
	Review(key string) (*Review, error)
	// Names returns that of every review, the open ones first.
	Names() ([]Name, error)
	AnyOpen() (bool, error)
	// Standings returns that of one review, or for "" of all.
	Standings(key string) ([]Standing, error)
	// Summaries does the same, and costs less.
	Summaries(key string) ([]Summary, error)
	// FindNotes returns the newest sent or queued notes of any review that hold every one of some words.
	FindNotes(words []string, limit int) ([]FoundNote, error)

	// Links returns the owner's first.
	Links(key string) ([]Link, error)
	// GuestBases returns the addresses of the guests' links that work, in any review.
	GuestBases(now time.Time) ([]string, error)
	// WasShown reports whether the owner's view has loaded the file at a path.
	WasShown(key, path string) (bool, error)
	// RouteTo says how the owner came to the page at a path.
	RouteTo(key, path string) (Route, error)
	// Shown returns the paths that the owner's view has loaded, up to one more than MaxUsedFiles.
	Shown(key string) ([]string, error)
}

// OverviewWriter writes what OverviewReader reads.
type OverviewWriter interface {
	SaveReview(*Review) error
	// SaveLink gives a new link its ID.
	SaveLink(*Link) error
	AddShown(key, path string) error
	SetRoute(key, path string, route Route) error
	// MoveShown has the paths under one folder name the same files under another.
	MoveShown(key, from, to string) error
}

// ConversationReader reads what people and agents have written and drawn.
type ConversationReader interface {
	Note(key, promptID string) (*Note, error)
	SentNote(key string, id int) (*Note, error)
	// Unsent returns one author's drafts and queue.
	Unsent(key string, linkID int64) ([]Note, error)
	// LinksOfWriter returns the ids of the links through which a tab has written.
	LinksOfWriter(key, writer string) ([]int64, error)
	// Unanswered returns the sent notes that are not done, oldest first.
	Unanswered(key string) ([]Note, error)
	// NotesWith returns the unsettled notes that have any of some statuses, oldest first.
	NotesWith(key string, statuses ...NoteStatus) ([]Note, error)
	// NotesSince returns those of one author's notes that have evidence, from one of their rounds on.
	NotesSince(author Link, round int) ([]Note, error)
	// NotesFollowedBy returns those from which a note carries on.
	NotesFollowedBy(key string, id int) ([]Note, error)
	// Asks returns the questions about no note that a note has closed, or for 0 those that none has.
	Asks(key string, answeredBy int) ([]Reply, error)
	// Conversation returns the newest limit sent notes and replies, each oldest
	// first, and how many there are in all. A limit of 0 returns every one.
	Conversation(key string, limit int) (notes []Note, replies []Reply, total int, err error)
	// LastMessage returns an agent's newest reply that is neither about one note nor a question.
	LastMessage(key string, author Agent) (*Reply, error)
	RepliesAfter(key string, order int) ([]Reply, error)
	// LastWrite returns the number of the last write that was applied from a tab, or 0.
	LastWrite(link Link, writer string) (int, error)

	// Boards are the drawings of one author on one page.
	Boards(link Link, page string) ([]Board, error)
	Board(link Link, id string) (*Board, error)
	BoardFile(link Link, id string) (*BoardFile, error)
	HasBoards(link Link) (bool, error)
}

// ConversationWriter writes what ConversationReader reads.
type ConversationWriter interface {
	SaveNote(key string, note Note) error
	DeleteNote(key, promptID string) error
	// SaveReply replaces the reply with the same Order.
	SaveReply(key string, reply Reply) error
	// MarkRead moves a link's ReadThrough forward, and reports whether it was behind.
	MarkRead(link Link, through int) (bool, error)
	// Advance moves a tab's last write to seq and reports whether it was behind.
	Advance(link Link, writer string, seq int) (bool, error)
	// SaveBoard leaves a board that is stored already on its page.
	SaveBoard(link Link, page string, board Board) error
	SaveBoardFile(link Link, file BoardFile) error
}

// RevisionReader reads what is known of a review's pages.
type RevisionReader interface {
	// LatestRevisions returns the newest revision of each page.
	LatestRevisions(key string) (map[string]Revision, error)
	Revision(key string, number int) (*Revision, error)
	// RevisionAsOf returns the newest kept revision of a page that is not after
	// number, or for 0 its oldest. It returns 0 if there is none.
	RevisionAsOf(key, page string, number int) (int, error)
	PendingEdit(key string) (*PendingEdit, error)

	Faults(key string) ([]Fault, error)
	Issues(key string) ([]Issue, error)
	Scripts(key string) ([]Script, error)
}

// RevisionWriter writes what RevisionReader reads.
type RevisionWriter interface {
	// AddRevision also drops those past KeptRevisions that no open note needs, and no round.
	AddRevision(key string, revision Revision, content Staged) error
	// RenamePages renames every page that notes, boards, revisions and rounds name.
	RenamePages(key string, rename func(page string) string) error
	// SetPendingEdit replaces the review's one pending edit. nil clears it.
	SetPendingEdit(key string, edit *PendingEdit) error

	// SaveFault replaces the fault with the same name. One with no ID gets the next.
	SaveFault(key string, fault Fault) error
	DeleteFault(key, name string) error
	SaveIssues(key string, issues []Issue) error
	AddScript(key string, script Script) error
	DeleteScripts(key string) error
}

// RoundReader reads the rounds, and what the files held at them.
type RoundReader interface {
	// Rounds returns one person's, oldest first.
	Rounds(link Link) ([]Round, error)
	// LastMoment returns that of anyone's newest round, or 0.
	LastMoment(key string) (int, error)
	// FilesAt returns the files that were in use at a moment, and FileAt one of them.
	FilesAt(key string, moment int) ([]FileVersion, error)
	FileAt(key string, moment int, name string) (*FileVersion, error)
}

// RoundWriter writes what RoundReader reads.
type RoundWriter interface {
	// AddRound drops that person's rounds past KeptRounds, or for round 0 all of them, and the versions of files that
	// no round needs any more.
	AddRound(key string, round Round) error
	// AddFiles records what some files hold from a moment on.
	AddFiles(key string, moment int, files []StagedFile) error
}

// BlobReader reads what is known of the stored files.
type BlobReader interface {
	// Blob finds a stored file by its id, or by the name of an upload of it.
	Blob(key, name string) (*Blob, error)
	BlobUsage(key string) (BlobUsage, error)
	// BlobIDs returns those of all of a review's files.
	BlobIDs(key string) ([]string, error)
	// UnneededBlobs returns the files of any review, oldest first, that no open
	// note has. In an ended review, a note that was seen long enough ago is not open.
	UnneededBlobs(usedBefore, seenBefore time.Time) ([]Blob, error)
}

// BlobWriter writes what BlobReader reads.
type BlobWriter interface {
	SaveBlob(Blob) error
	NameBlob(blob Blob, upload string) error
	DeleteBlob(Blob) error
}

// TaskReader reads the tasks of every review.
type TaskReader interface {
	Task(id int) (*Task, error)
	// ActiveTasks returns first those that have been longest in their state.
	ActiveTasks() ([]Task, error)
	// EndedTasks returns the newest first.
	EndedTasks(limit int) ([]Task, error)
}

// TaskWriter writes tasks and hand-offs.
type TaskWriter interface {
	// SaveTask gives a new task its ID.
	SaveTask(*Task) error
	// PruneTasks deletes all but a review's newest, and returns their ids.
	PruneTasks(key string, keep int) ([]int, error)
	AddHandoff(id, key string, now, expiresAt time.Time) error
	// TakeHandoff uses up an id, and returns the key of its review.
	TakeHandoff(id string, now time.Time) (*string, error)
}
