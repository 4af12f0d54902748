package state

import "github.com/lavish-editor/lavish/internal/review"

// This file holds the JSON in the database. Its names are frozen: a name on the wire may change, and these may not.
//
// Most types here have the fields of a domain type in the same order, so that Go converts between the two. A field
// that is added to the domain and not here therefore fails to compile. A field whose own type is a struct is tagged
// "-", and is stored by the type that embeds its owner.

type targetFields struct {
	Kind      review.AnchorKind `json:"kind"`
	Tag       string            `json:"tag"`
	Element   int               `json:"element"`
	Generated bool              `json:"generated,omitempty"`
	Selector  string            `json:"selector"`
	Label     string            `json:"label"`
	Quote     string            `json:"quote"`
	Offset    int               `json:"offset,omitempty"`
	Length    int               `json:"length,omitempty"`
	Prefix    string            `json:"prefix,omitempty"`
	Suffix    string            `json:"suffix,omitempty"`
	Row       string            `json:"row,omitempty"`
	Column    string            `json:"column,omitempty"`
	Cell      string            `json:"cell,omitempty"`
	Range     *review.Range     `json:"-"`
	Node      string            `json:"node,omitempty"`
	Diagram   string            `json:"diagram,omitempty"`
	Rival     int               `json:"rival,omitempty"`
	PointX    int               `json:"point_x,omitempty"`
	PointY    int               `json:"point_y,omitempty"`
}

type storedTarget struct {
	targetFields
	Range *storedRange `json:"range,omitempty"`
}

type storedRange struct {
	Text  string         `json:"text,omitempty"`
	Start storedBoundary `json:"start"`
	End   storedBoundary `json:"end"`
}

type storedBoundary struct {
	Selector string `json:"selector"`
	Path     []int  `json:"path"`
	Offset   int    `json:"offset"`
}

func storeTarget(target review.Target) storedTarget {
	stored := storedTarget{targetFields: targetFields(target)}
	if selected := target.Range; selected != nil {
		stored.Range = &storedRange{selected.Text, storedBoundary(selected.Start), storedBoundary(selected.End)}
	}
	return stored
}

func (s storedTarget) load() review.Target {
	target := review.Target(s.targetFields)
	if s.Range != nil {
		start, end := review.Boundary(s.Range.Start), review.Boundary(s.Range.End)
		target.Range = &review.Range{Text: s.Range.Text, Start: start, End: end}
	}
	return target
}

type inputFields struct {
	Tag      string         `json:"tag"`
	Text     string         `json:"text,omitempty"`
	Selector string         `json:"selector,omitempty"`
	UID      string         `json:"uid,omitempty"`
	OwnUID   bool           `json:"own_uid,omitempty"`
	Target   string         `json:"target,omitempty"`
	Data     string         `json:"data,omitempty"`
	Key      string         `json:"key,omitempty"`
	Page     string         `json:"page,omitempty"`
	Covers   []review.Stamp `json:"-"`
	Held     string         `json:"held,omitempty"`
	Fields   []review.Field `json:"-"`
	Button   string         `json:"button,omitempty"`
	Remark   string         `json:"remark,omitempty"`
	Question int            `json:"question,omitempty"`
	Choices  []string       `json:"choices,omitempty"`
	Issues   []string       `json:"issues,omitempty"`
	Edits    []string       `json:"edits,omitempty"`
	ByPage   bool           `json:"by_page,omitempty"`
	Edited   bool           `json:"edited,omitempty"`
	Unedited *string        `json:"unedited,omitempty"`
}

type storedInput struct {
	inputFields
	Covers []storedStamp `json:"covers,omitempty"`
	Fields []storedField `json:"fields,omitempty"`
}

type storedStamp struct {
	Question string `json:"question"`
	Digest   string `json:"digest"`
	Asked    string `json:"asked,omitempty"`
	Pressed  string `json:"pressed,omitempty"`
}

type storedField struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

func storeInput(input review.Input) storedInput {
	return storedInput{
		inputFields: inputFields(input),
		Covers:      convertAll(input.Covers, func(stamp review.Stamp) storedStamp { return storedStamp(stamp) }),
		Fields:      convertAll(input.Fields, func(field review.Field) storedField { return storedField(field) }),
	}
}

func (s storedInput) load() review.Input {
	input := review.Input(s.inputFields)
	input.Covers = convertAll(s.Covers, func(stamp storedStamp) review.Stamp { return review.Stamp(stamp) })
	input.Fields = convertAll(s.Fields, func(field storedField) review.Field { return review.Field(field) })
	return input
}

type storedAttachment struct {
	Upload string `json:"upload"`
	Name   string `json:"name"`
	Type   string `json:"type"`
	Size   int64  `json:"size"`
	Field  string `json:"field,omitempty"`
	ID     string `json:"id,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

func storeAttachment(attached review.Attachment) storedAttachment { return storedAttachment(attached) }

func (s storedAttachment) load() review.Attachment { return review.Attachment(s) }

type storedOptions struct {
	Choices  []string `json:"choices,omitempty"`
	Multiple bool     `json:"multiple,omitempty"`
}

func storeOptions(options review.Options) storedOptions { return storedOptions(options) }

func (s storedOptions) load() review.Options { return review.Options(s) }

func convertAll[From, To any](all []From, convert func(From) To) []To {
	var converted []To
	for _, each := range all {
		converted = append(converted, convert(each))
	}
	return converted
}
