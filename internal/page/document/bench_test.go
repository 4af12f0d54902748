package document_test

import (
	"fmt"
	"testing"

	"github.com/lavish-editor/lavish/bench/samples"
	"github.com/lavish-editor/lavish/internal/page/document"
)

// BenchmarkMarkdown renders and maps the costly kinds of Markdown, at a tenth of their size and at all of it.
func BenchmarkMarkdown(b *testing.B) {
	for _, sample := range samples.Markdown {
		for _, count := range []int{sample.Full / 10, sample.Full} {
			b.Run(fmt.Sprint(sample.Name, "/", count), func(b *testing.B) {
				file := sample.Make(count, 1)
				b.SetBytes(int64(len(file)))
				b.ReportAllocs()
				for b.Loop() {
					document.Parse(sample.File, file)
				}
			})
		}
	}
}
