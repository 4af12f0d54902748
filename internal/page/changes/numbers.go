package changes

import (
	"slices"

	"github.com/lavish-editor/lavish/internal/page/diff"
	"github.com/lavish-editor/lavish/internal/page/document"
)

// withWholeNumbers widens each changed hunk to the whole of a number that it cuts, so that "1,400" to "1,900" does not
// read as "400" to "900".
func withWholeNumbers(hunks []diff.Hunk) []diff.Hunk {
	for i := range hunks {
		changed := &hunks[i]
		if changed.Same {
			continue
		}
		if i > 0 {
			kept := &hunks[i-1]
			from := len(kept.Fresh) - digitsBefore(kept.Fresh, changed.Old, changed.Fresh)
			changed.Old = slices.Concat(kept.Old[from:], changed.Old)
			changed.Fresh = slices.Concat(kept.Fresh[from:], changed.Fresh)
			kept.Old, kept.Fresh = kept.Old[:from], kept.Fresh[:from]
		}
		if i+1 < len(hunks) && endsInDigits(changed.Old) && endsInDigits(changed.Fresh) {
			kept := &hunks[i+1]
			count := digitsAtStart(kept.Fresh)
			changed.Old = slices.Concat(changed.Old, kept.Old[:count])
			changed.Fresh = slices.Concat(changed.Fresh, kept.Fresh[:count])
			kept.Old, kept.Fresh = kept.Old[count:], kept.Fresh[count:]
		}
	}
	return slices.DeleteFunc(hunks, func(hunk diff.Hunk) bool { return len(hunk.Old)+len(hunk.Fresh) == 0 })
}

func isDigits(word document.Word) bool { return '0' <= word.Text[0] && word.Text[0] <= '9' }

func endsInDigits(words []document.Word) bool { return len(words) > 0 && isDigits(words[len(words)-1]) }

// continuesNumber reports whether a mark and a word go on with the digits before them, as ",000" and ".5" do.
func continuesNumber(mark, next document.Word) bool {
	isSeparator := slices.Contains([]string{",", ".", ":"}, mark.Text)
	return isSeparator && !mark.Spaced && !next.Spaced && isDigits(next)
}

// digitsAtStart counts the first words that are the rest of a number.
func digitsAtStart(words []document.Word) int {
	count := 0
	for count+1 < len(words) && continuesNumber(words[count], words[count+1]) {
		count += 2
	}
	return count
}

// digitsBefore counts the last kept words that are the start of a number with which both sides of a change go on.
func digitsBefore(kept, old, fresh []document.Word) int {
	if len(old) == 0 || len(fresh) == 0 || !isDigits(old[0]) {
		return 0
	}
	from, next := len(kept), fresh[0]
	for from >= 2 && continuesNumber(kept[from-1], next) && isDigits(kept[from-2]) {
		from, next = from-2, kept[from-2]
	}
	return len(kept) - from
}
