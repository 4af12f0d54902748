package changes

import (
	"fmt"
	"strings"

	"github.com/lavish-editor/lavish/internal/page/document"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// listedInAll bounds a report. Past it, each file still gets its first entry.
const listedInAll = 1000

// Report gathers the lists of all the files of a review.
type Report struct {
	// NotKept are the files that were saved since, but of which no earlier version is known.
	NotKept []string
	// TooManyFiles says that some were not looked at.
	TooManyFiles bool

	total                           int
	changes                         []protocol.Change
	changed, reformatted, rewritten []string
}

// Add takes the list of a file whose bytes differ.
func (r *Report) Add(file string, list List) {
	if list.Total == 0 {
		r.reformatted = append(r.reformatted, file)
		return
	}
	r.total += list.Total
	r.changed = append(r.changed, file)
	if list.Rewritten {
		r.rewritten = append(r.rewritten, file)
	}
	room := max(listedInAll-len(r.changes), 1)
	for _, change := range list.Changes[:min(len(list.Changes), room)] {
		isDeleted := change.Line == 0 && change.Kind == review.Removed
		change.File, change.IsPage = file, document.IsPage(file) && !isDeleted
		r.changes = append(r.changes, change)
	}
}

// List returns what has been gathered.
func (r *Report) List() protocol.ChangeList {
	return protocol.ChangeList{
		Total: r.total, Changes: append([]protocol.Change{}, r.changes...),
		Summary: r.summary(), Complete: r.isComplete(),
	}
}

func (r *Report) isComplete() bool { return len(r.NotKept) == 0 && !r.TooManyFiles }

func (r *Report) summary() string {
	sentences := []string{r.headline()}
	if r.total > len(r.changes) {
		sentences = append(sentences, fmt.Sprintf("Only %d are listed.", len(r.changes)))
	}
	if len(r.rewritten) > 0 {
		sentences = append(sentences, "Too much was rewritten to compare in detail, in "+someOf(r.rewritten)+".")
	}
	if len(r.NotKept) > 0 {
		sentences = append(sentences, "Saved since, with no earlier version to compare: "+someOf(r.NotKept)+".")
	}
	if r.TooManyFiles {
		sentences = append(sentences, fmt.Sprintf("Only the nearest %d files are compared.", review.MaxUsedFiles))
	}
	return strings.Join(sentences, " ")
}

func (r *Report) headline() string {
	switch {
	case len(r.changed) > 1:
		return fmt.Sprintf("%d changes in %d files.", r.total, len(r.changed))
	case r.total > 1:
		return fmt.Sprintf("%d changes.", r.total)
	case r.total == 1:
		return "1 change."
	case !r.isComplete():
		return "No change was found in what could be compared."
	case len(r.reformatted) > 0:
		return "Nothing has changed but the formatting of the source."
	}
	return "Nothing has changed."
}

func someOf(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
