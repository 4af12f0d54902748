package review

const (
	maxPathLength = 4096
	maxPathSteps  = 8
)

// Anchor is what a note is about, in the revision of the page that its author was looking at.
type Anchor struct {
	Page     string
	Revision int
	// Parts are in the order in which they were picked. A message has none.
	Parts []Target
}

// Target returns the first part, or nil if there is none.
func (a Anchor) Target() *Target {
	if len(a.Parts) == 0 {
		return nil
	}
	return &a.Parts[0]
}

// Location is where one part of an anchor stands in a later state of the subject.
type Location struct {
	Placement
	// Crowded says that the line alone does not tell the target from its neighbours.
	Crowded bool
	// Unreadable says that its page is missing from the disk, or cannot be read.
	Unreadable bool
}

// Gone returns the locations of an anchor none of whose parts can be found.
func (a Anchor) Gone() []Location {
	locations := make([]Location, len(a.Parts))
	for i := range locations {
		locations[i].Status = PlacedGone
	}
	return locations
}

// Located is a sent note with all that an agent is told about it.
type Located struct {
	Note
	// Locations has one entry for each part, and Paths one for each attachment.
	Locations []Location
	Paths     []string
	// Thread is the notes that it follows, nearest first.
	Thread []Note
	// Closes are the agent's questions that a message may answer, in the agent's words.
	Closes []string
	// Issues are the layout issues that it asks to have fixed, each with its present line.
	Issues []Issue
}

// Location returns where the first part is. That of a message is the zero Location.
func (l Located) Location() Location {
	if len(l.Locations) == 0 {
		return Location{}
	}
	return l.Locations[0]
}

// Attach points the note at an anchor. Page scripts can make up anchors, so every part of one is bounded here.
func (n *Note) Attach(anchor Anchor) {
	n.Anchor = Anchor{Page: Clip(anchor.Page, maxPathLength), Revision: anchor.Revision}
	for _, part := range anchor.Parts {
		n.Parts = append(n.Parts, part.bounded())
	}
	if first := n.Target(); first != nil {
		n.Tag = first.Tag
	}
}

func (t Target) bounded() Target {
	t.Kind = AnchorKind(Clip(string(t.Kind), MaxLabelLength))
	t.Quote = Clip(t.Quote, MaxQuoteLength)
	t.Selector = Clip(t.Selector, MaxSelectorLength)
	t.Cell = Clip(t.Cell, MaxSelectorLength)
	for _, label := range []*string{&t.Tag, &t.Label, &t.Prefix, &t.Suffix, &t.Row, &t.Column, &t.Node, &t.Diagram} {
		*label = Clip(*label, MaxLabelLength)
	}
	t.PointX, t.PointY = min(max(t.PointX, 0), 1000), min(max(t.PointY, 0), 1000)
	if t.Range != nil {
		t.Range = &Range{
			Text:  Clip(t.Range.Text, MaxRangeLength),
			Start: t.Range.Start.bounded(),
			End:   t.Range.End.bounded(),
		}
	}
	return t
}

func (b Boundary) bounded() Boundary {
	b.Selector = Clip(b.Selector, MaxSelectorLength)
	b.Path = b.Path[:min(len(b.Path), maxPathSteps)]
	return b
}
