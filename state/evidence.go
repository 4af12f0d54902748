package state

import "github.com/lavish-editor/lavish/internal/review"

// This file holds the stored form of a note's evidence. The rules of stored.go apply.

type evidenceFields struct {
	Fate           review.Fate         `json:"fate"`
	Differences    []review.Difference `json:"-"`
	Total          int                 `json:"total"`
	NothingChanged bool                `json:"nothing_changed,omitempty"`
	IsStillThere   bool                `json:"is_still_there,omitempty"`
}

type storedEvidence struct {
	evidenceFields
	Differences []storedDifference `json:"differences,omitempty"`
}

func storeEvidence(evidence review.Evidence) storedEvidence {
	return storedEvidence{evidenceFields(evidence), convertAll(evidence.Differences, storeDifference)}
}

func (s storedEvidence) load() review.Evidence {
	evidence := review.Evidence(s.evidenceFields)
	evidence.Differences = convertAll(s.Differences, storedDifference.load)
	return evidence
}

type differenceFields struct {
	Kind    review.ChangeKind `json:"kind"`
	File    string            `json:"file"`
	Line    int               `json:"line"`
	Name    string            `json:"name"`
	Words   []review.Words    `json:"-"`
	Details []review.Detail   `json:"-"`
	Lines   []review.CodeLine `json:"-"`
}

type storedDifference struct {
	differenceFields
	Words   []storedWords  `json:"words,omitempty"`
	Details []storedDetail `json:"details,omitempty"`
	Lines   []storedLine   `json:"lines,omitempty"`
}

type storedWords struct {
	Kind review.ChangeKind `json:"kind"`
	Text string            `json:"text"`
}

type storedDetail struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
}

type storedLine struct {
	Kind   review.ChangeKind `json:"kind"`
	Number int               `json:"number,omitempty"`
	Text   string            `json:"text"`
}

func storeDifference(d review.Difference) storedDifference {
	return storedDifference{
		differenceFields: differenceFields(d),
		Words:            convertAll(d.Words, func(words review.Words) storedWords { return storedWords(words) }),
		Details:          convertAll(d.Details, func(each review.Detail) storedDetail { return storedDetail(each) }),
		Lines:            convertAll(d.Lines, func(line review.CodeLine) storedLine { return storedLine(line) }),
	}
}

func (s storedDifference) load() review.Difference {
	d := review.Difference(s.differenceFields)
	d.Words = convertAll(s.Words, func(words storedWords) review.Words { return review.Words(words) })
	d.Details = convertAll(s.Details, func(detail storedDetail) review.Detail { return review.Detail(detail) })
	d.Lines = convertAll(s.Lines, func(line storedLine) review.CodeLine { return review.CodeLine(line) })
	return d
}
