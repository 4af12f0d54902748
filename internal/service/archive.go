package service

import (
	"cmp"
	"context"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/page/export"
	"github.com/lavish-editor/lavish/internal/page/share"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service/blob"
	"github.com/lavish-editor/lavish/internal/subject"
)

// Archive exports and publishes subjects, for the commands and for the review page alike. It changes nothing, so it
// also works beside a server, or with none.
type Archive struct {
	// Store is nil if the database cannot be read, and Unreadable then says why.
	Store      review.Store
	Unreadable error
	Kinds      []subject.Kind
	StateDir   config.StateDir
}

// Archive returns the service's own.
func (s *Service) Archive() Archive {
	return Archive{Store: s.options.Store, Kinds: s.options.Kinds, StateDir: s.options.StateDir}
}

// Review returns a review, or NOT_FOUND.
func (a Archive) Review(key string) (review.Review, error) {
	if a.Store == nil {
		return review.Review{}, a.Unreadable
	}
	return read(a.Store, func(reader review.Reader) (review.Review, error) { return findReview(reader, key) })
}

// Work is a subject to export. It need not be under review.
type Work struct {
	// Review is made up if there is none, and Unreviewed then says why not.
	Review     review.Review
	Unreviewed error
	// Root is the folder to take files from, if that is not the review's.
	Root string
	// rename is set if Review has been moved to where its file is now, and says what its pages are called there.
	rename func(page string) string
}

// Served returns the review as it would be with the work's root, and what each of its pages is called there.
func (w Work) Served() (review.Review, func(page string) string) {
	of := w.Review
	rename := of.SetRoot(cmp.Or(w.Root, of.Root))
	if w.rename == nil {
		return of, rename
	}
	return of, func(page string) string { return rename(w.rename(page)) }
}

// Find returns the work that an agent names.
func (a Archive) Find(asked subject.Identity) (Work, error) {
	kind, err := kindFor(a.Kinds, asked.Name)
	if err != nil {
		return Work{}, err
	}
	identity, err := kind.Identify(asked)
	if err != nil {
		return Work{}, err
	}
	work := Work{Root: identity.Root}
	key, _ := a.keyOf(kind, identity) // A store that cannot be read fails again on the next line.
	work.Review, work.Unreviewed = a.Review(key)
	if work.Unreviewed != nil {
		work.Review = review.New(kind.Name(), identity.Name, work.Review.CreatedAt)
	}
	work.Review.MoveRoot(kind.Resolver()(work.Review.Root))
	work.rename = work.Review.MoveFile(identity.Name)
	return work, nil
}

// ExportOptions say what to make of a work. An empty Page stands for the first.
type ExportOptions struct {
	Page              string
	WithNotes, AsUTF8 bool
}

// Export makes one file of a page.
func (a Archive) Export(work Work, options ExportOptions) (export.Result, error) {
	of, rename := work.Served()
	kind, err := kindOf(a.Kinds, of)
	if err != nil {
		return export.Result{}, err
	}
	opened := kind.Open(of, nobody{})
	defer opened.Close()
	exporter, exports := opened.(subject.Exporter)
	if !exports {
		return export.Result{}, review.Failf(review.CodeValidation, "a %s cannot be exported", of.Kind)
	}
	request := subject.ExportRequest{Page: cmp.Or(options.Page, opened.Describe().Entry), AsUTF8: options.AsUTF8}
	if options.WithNotes {
		if work.Unreviewed != nil {
			return export.Result{}, work.Unreviewed
		}
		request.History = newHistory(a.Store, of.Key)
		if request.Record, err = a.record(of, rename); err != nil {
			return export.Result{}, err
		}
	}
	return exporter.Export(request)
}

func (a Archive) record(of review.Review, rename func(page string) string) (*review.Record, error) {
	return read(a.Store, func(reader review.Reader) (*review.Record, error) {
		notes, replies, _, err := reader.Conversation(of.Key, 0)
		for i := range notes {
			notes[i].Page = rename(notes[i].Page)
		}
		located := withPaths(blob.Folder(a.StateDir.Attachments()), of.Key, notes)
		threads := review.Threads(review.Interleave(located, replies))
		return &review.Record{EndedBy: of.EndedBy, Verdict: of.Verdict, Threads: threads}, err
	})
}

// Share exports a page and publishes it. The HTML of as is ignored.
func (a Archive) Share(
	ctx context.Context, work Work, page string, to config.Backend, as share.Page,
) (protocol.Site, export.Result, error) {
	built, err := a.Export(work, ExportOptions{Page: page, AsUTF8: true})
	if err != nil {
		return protocol.Site{}, built, err
	}
	if ctx.Err() != nil {
		return protocol.Site{}, built, review.Failf(review.CodeUnknown, "it was interrupted, and nothing was published")
	}
	as.HTML = string(built.HTML)
	site, err := share.Publish(ctx, to, as)
	return site, built, err
}

// nobody is the host of a subject that is only read.
type nobody struct{}

func (nobody) PageSaved(string) {}
func (nobody) HasNews()         {}
