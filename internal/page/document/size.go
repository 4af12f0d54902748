package document

import "unsafe"

// Size estimates the bytes that the document holds. It never changes.
func (d *Document) Size() int {
	const perFileLine = 12
	size := len(d.Source) + len(d.Text)
	size += cap(d.Elements) * int(unsafe.Sizeof(Element{}))
	size += cap(d.textLines) * int(unsafe.Sizeof(textLine{}))
	if d.rendered {
		size += len(d.file) + d.Elements[0].EndLine*perFileLine
	}
	return size
}
