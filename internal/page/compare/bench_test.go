package compare_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/bench/samples"
	"github.com/lavish-editor/lavish/internal/page/changes"
	"github.com/lavish-editor/lavish/internal/page/compare"
	"github.com/lavish-editor/lavish/internal/page/document"
)

// BenchmarkLargePages reads two versions of a page and lists the changes, at a tenth of its size and at all of it.
func BenchmarkLargePages(b *testing.B) {
	for _, sample := range []samples.Sample{
		samples.List, samples.RewordedList, samples.Table, samples.Drawing, samples.Report, samples.Gallery,
	} {
		for _, count := range []int{sample.Full / 10, sample.Full} {
			b.Run(fmt.Sprint(sample.Name, "/", count), func(b *testing.B) {
				before, after := sample.Make(count, 1), sample.Make(count, 2)
				rewritten := 0.0
				for b.Loop() {
					from, to := document.Parse(sample.File, before), document.Parse(sample.File, after)
					if changes.OfPage(compare.Align(from, to), nil).Rewritten {
						rewritten = 1
					}
				}
				b.ReportMetric(rewritten, "rewritten")
			})
		}
	}
}

func BenchmarkTenSelectionsInOneBlock(b *testing.B) {
	for _, lines := range []int{samples.Log.Full / 10, samples.Log.Full} {
		b.Run(strconv.Itoa(lines), func(b *testing.B) {
			from, to := versionsOf(samples.Log, lines)
			for b.Loop() {
				alignment := compare.Align(from, to)
				for n := range 10 {
					alignment.Place(samples.Selection(from, samples.LogEntry(n*lines/10)))
				}
			}
		})
	}
}

func BenchmarkChanges(b *testing.B) {
	for name, rows := range map[string]int{"100KB": 1500, "1MB": 15_000, "10MB": 150_000} {
		var before, after strings.Builder
		for i := range rows {
			row := "<tr><td>Item " + strconv.Itoa(i) + "</td><td>In stock</td><td>Ships in two days</td></tr>\n"
			before.WriteString(row)
			if i%10 != 0 {
				after.WriteString(strings.Replace(row, "two", "three", i%2))
			}
		}
		from, to := parse(before.String()), parse(after.String())
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				changes.OfPage(compare.Align(from, to), nil)
			}
		})
	}
}
