package review

// Input past one of these is refused at once, with the limit named.
const (
	MaxArtifactBytes = 50 * 1024 * 1024
	MaxNoteBytes     = 256 * 1024
	MaxNotesPerSend  = 500
	MaxBodyBytes     = 8 * 1024 * 1024
	MaxBodyDepth     = 64
	MaxBodyValues    = 250000
	MaxReplyBytes    = 2 * 1024 * 1024
	MaxFormBytes     = 100 * 1024 * 1024
	MaxFilesPerNote  = 200
	MaxOptions       = 30
	MaxScripts       = 200
	MaxScriptBytes   = 2 * 1024 * 1024
)

// Text that describes a target is cut to these lengths, in characters. A
// person's own words never are.
const (
	MaxQuoteLength    = 240
	MaxRangeLength    = 10000
	MaxLabelLength    = 120
	MaxSelectorLength = 400
)

// What a page reports to the agent is cut to this many rows, and characters of one value.
const (
	MaxSnapshotRows = 300
	MaxScriptOutput = 2000
)
