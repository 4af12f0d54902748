package review

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// BlobGrace is how long a file is safe from eviction after it was added or sent.
const BlobGrace = time.Hour

// Blob is a stored file of one review.
type Blob struct {
	Key, ID, Type string
	Size          int64
	Width, Height int
	// ForForm counts it against the review's limit on form files.
	ForForm, Sent bool
	UsedAt        time.Time
}

// IsImage reports whether its content is a PNG, JPEG or WebP image.
func (b Blob) IsImage() bool { return b.Width > 0 && b.Height > 0 }

// Describe completes an attachment with what is stored. A form's file keeps the type that its browser gave it.
func (b Blob) Describe(attached protocol.Attachment) protocol.Attachment {
	attached.ID, attached.Size, attached.Width, attached.Height = b.ID, b.Size, b.Width, b.Height
	if attached.Field == "" || attached.Type == "" || b.IsImage() {
		attached.Type = b.Type
	}
	return attached
}

// BlobUsage is the bytes stored in all, and for one review's forms.
type BlobUsage struct{ Disk, Forms int64 }

// MakeRoom returns which of the unneeded files, oldest first, must go for one
// more to fit. If it cannot fit, none goes. A diskLimit of 0 is no limit.
func MakeRoom(added Blob, usage BlobUsage, unneeded []Blob, diskLimit int64, now time.Time) (evicted []Blob, err error) {
	overDisk := func() bool { return diskLimit > 0 && usage.Disk+added.Size > diskLimit }
	overForms := func() bool { return added.ForForm && usage.Forms+added.Size > protocol.MaxFormBytes }
	for _, blob := range unneeded {
		ownForm := blob.ForForm && blob.Key == added.Key
		// The file of a submit that a later one replaced must not block that one for an hour.
		spare := now.Sub(blob.UsedAt) >= BlobGrace || ownForm && !blob.Sent
		if !spare || !overDisk() && (!overForms() || !ownForm) {
			continue
		}
		evicted, usage.Disk = append(evicted, blob), usage.Disk-blob.Size
		if ownForm {
			usage.Forms -= blob.Size
		}
	}
	switch {
	case overForms():
		return nil, protocol.Failf(protocol.CodeStorageFull, "this review's form files would be over the limit of %s", Bytes(protocol.MaxFormBytes))
	case overDisk():
		return nil, protocol.Failf(protocol.CodeStorageFull, "attachment storage is full: the limit is %s", Bytes(diskLimit)).
			WithHelp("Raise LAVISH_AXI_MAX_ATTACHMENT_DISK_MB, or `lavish forget` a review that has ended")
	}
	return evicted, nil
}

// Bytes writes a size as people do.
func Bytes(size int64) string {
	for _, unit := range []struct {
		name string
		size int64
	}{{"MiB", 1 << 20}, {"KiB", 1 << 10}} {
		if size >= unit.size {
			return strings.TrimSuffix(strconv.FormatFloat(float64(size)/float64(unit.size), 'f', 1, 64), ".0") + " " + unit.name
		}
	}
	return fmt.Sprintf("%d bytes", size)
}

// SetAttachments takes a writer's word for a note's files, within bounds. Only the store says which have arrived.
func (n *Note) SetAttachments(attachments []protocol.Attachment) error {
	if len(attachments) > protocol.MaxFilesPerNote {
		return protocol.Failf(protocol.CodeTooLarge, "a note with %d files is over the limit of %d", len(attachments), protocol.MaxFilesPerNote)
	}
	n.Attachments = nil
	for _, each := range attachments {
		n.Attachments = append(n.Attachments, protocol.Attachment{
			Upload: Clip(cmp.Or(each.Upload, each.ID), maxNameLength), Size: each.Size,
			Name: Clip(each.Name, maxFileNameLength), Type: Clip(each.Type, maxFileNameLength), Field: Clip(each.Field, maxFileNameLength),
		})
	}
	return nil
}

// CheckAttachments refuses to send a note whose files are not all stored, or whose images are past a limit.
func (n *Note) CheckAttachments(limits protocol.ImageLimits) error {
	var images int
	var bytes int64
	for _, attached := range n.Attachments {
		switch {
		case attached.ID == "":
			return protocol.Failf(protocol.CodeValidation, "the file %q has not been uploaded, or has expired: attach it again or remove it", cmp.Or(attached.Name, attached.Upload))
		case attached.Field != "":
			continue
		case attached.Width == 0:
			return protocol.Failf(protocol.CodeValidation, "%q is not a PNG, JPEG or WebP image", attached.Name)
		}
		images, bytes = images+1, bytes+attached.Size
	}
	if images > limits.PerNote {
		return protocol.Failf(protocol.CodeTooLarge, "a note with %d images is over the limit of %d", images, limits.PerNote)
	} else if bytes > limits.BytesPerNote {
		return protocol.Failf(protocol.CodeTooLarge, "a note with %s of images is over the limit of %s", Bytes(bytes), Bytes(limits.BytesPerNote))
	}
	return nil
}

// holds reports whether the note has all the words and files of another.
func (n *Note) holds(other Note) bool {
	for _, theirs := range other.Attachments {
		if !slices.ContainsFunc(n.Attachments, func(mine protocol.Attachment) bool { return mine.Upload == theirs.Upload }) {
			return false
		}
	}
	return strings.Contains(n.Prompt, other.Prompt)
}
