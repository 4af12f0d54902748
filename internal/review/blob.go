package review

import "time"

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
func (b Blob) Describe(attached Attachment) Attachment {
	attached.ID, attached.Size = b.ID, b.Size
	attached.Width, attached.Height = b.Width, b.Height
	if attached.Field == "" || attached.Type == "" || b.IsImage() {
		attached.Type = b.Type
	}
	return attached
}

// BlobUsage is the bytes stored in all, and for one review's forms.
type BlobUsage struct{ Disk, Forms int64 }

// MakeRoom returns which of the unneeded files, oldest first, must go for one
// more to fit. If it cannot fit, none goes. A diskLimit of 0 is no limit.
func MakeRoom(added Blob, usage BlobUsage, unneeded []Blob, diskLimit int64, now time.Time) ([]Blob, error) {
	overDisk := func() bool { return diskLimit > 0 && usage.Disk+added.Size > diskLimit }
	overForms := func() bool { return added.ForForm && usage.Forms+added.Size > MaxFormBytes }
	var evicted []Blob
	for _, blob := range unneeded {
		ownForm := blob.ForForm && blob.Key == added.Key
		// The file of a submit that a later one replaced must not block that one for an hour.
		mayGo := now.Sub(blob.UsedAt) >= BlobGrace || ownForm && !blob.Sent
		wouldHelp := overDisk() || overForms() && ownForm
		if !mayGo || !wouldHelp {
			continue
		}
		evicted = append(evicted, blob)
		usage.Disk -= blob.Size
		if ownForm {
			usage.Forms -= blob.Size
		}
	}
	if overForms() {
		return nil, Failf(CodeStorageFull,
			"this review's form files would be over the limit of %s", Bytes(MaxFormBytes))
	}
	if overDisk() {
		return nil, Failf(CodeStorageFull, "attachment storage is full: the limit is %s", Bytes(diskLimit)).
			WithStep(Step{Action: FreeAttachmentSpace})
	}
	return evicted, nil
}
