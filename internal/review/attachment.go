package review

import (
	"cmp"
	"slices"
)

const maxFileNameLength = 255

// SetAttachments takes a writer's word for a note's files, within bounds. Only the store says which have arrived.
func (n *Note) SetAttachments(attachments []Attachment) error {
	if len(attachments) > MaxFilesPerNote {
		return Failf(CodeTooLarge, "a note with %d files is over the limit of %d", len(attachments), MaxFilesPerNote)
	}
	n.Attachments = nil
	for _, each := range attachments {
		n.Attachments = append(n.Attachments, Attachment{
			Upload: Clip(cmp.Or(each.Upload, each.ID), maxNameLength),
			Name:   Clip(each.Name, maxFileNameLength),
			Type:   Clip(each.Type, maxFileNameLength),
			Field:  Clip(each.Field, maxFileNameLength),
			Size:   each.Size,
		})
	}
	return nil
}

// IndexOfUpload returns which of the note's files its tab gave that name, or -1.
func (n *Note) IndexOfUpload(name string) int {
	return slices.IndexFunc(n.Attachments, func(attached Attachment) bool { return attached.Upload == name })
}

// CheckAttachments refuses to send a note whose files are not all stored, or whose images are past a limit.
func (n *Note) CheckAttachments(limits ImageLimits) error {
	var images int
	var bytes int64
	for _, attached := range n.Attachments {
		switch {
		case attached.ID == "":
			return Failf(CodeValidation,
				"the file %q has not been uploaded, or has expired: attach it again or remove it",
				cmp.Or(attached.Name, attached.Upload))
		case attached.Field != "":
			continue
		case attached.Width == 0:
			return Failf(CodeValidation, "%q is not a PNG, JPEG or WebP image", attached.Name)
		}
		images++
		bytes += attached.Size
	}
	if images > limits.PerNote {
		return Failf(CodeTooLarge, "a note with %d images is over the limit of %d", images, limits.PerNote)
	}
	if bytes > limits.BytesPerNote {
		return Failf(CodeTooLarge, "a note with %s of images is over the limit of %s",
			Bytes(bytes), Bytes(limits.BytesPerNote))
	}
	return nil
}
