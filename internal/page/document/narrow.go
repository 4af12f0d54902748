package document

// Narrow trims the words that a text and its retyping share at each end, leaving at least one word of each.
// It also returns how long the trimmed start is, squeezed.
func Narrow(old, retyped string) (skipped int, was, is string) {
	skipped, _, is = differingWords(old, retyped)
	_, _, was = differingWords(retyped, old)
	return skipped, was, is
}
