package wording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

// This file holds how forms, answers and drawings read to an agent.

// addInput lays a note's input over the prompt that was made from its target, and returns what context it adds.
func addInput(prompt *protocol.Prompt, note review.Note) (context string) {
	input := note.Input
	prompt.Tag = cmp.Or(input.Tag, prompt.Tag)
	prompt.Text = input.Text
	prompt.Selector = cmp.Or(input.Selector, prompt.Selector)
	if input.OwnUID {
		prompt.UID = input.UID
	}
	isTargetGiven := input.Target != "" || note.PostedTarget != nil
	prompt.TargetInferred = !isTargetGiven && prompt.Target != nil
	if input.Target != "" {
		prompt.Target = json.RawMessage(input.Target)
	}
	if input.Data != "" {
		prompt.Data = json.RawMessage(input.Data)
		context = "data " + input.Data
	}
	switch note.Kind {
	case review.KindDrawing:
		prompt.Prompt = review.JoinPresent("\n", note.Prompt, strings.Join(input.Edits, "; "))
		return review.JoinPresent("; ", "put these edits in the Mermaid source", input.Remark)
	case review.KindAnswer:
		prompt.Prompt = note.InWords()
		prompt.Data = protocol.Object("choices", append([]string{}, input.Choices...), "text", note.Prompt)
	case review.KindForm:
		if values, found := formValues(input.Data); found {
			prompt.Prompt = cmp.Or(note.Prompt, review.JoinPresent(" with ", "Submitted", input.Button))
			context = values
		}
	}
	return review.JoinPresent("; ", context, input.Remark, formFiles(note.Attachments))
}

// formValues writes a form's values in their order, and in fewer tokens than JSON takes.
func formValues(data string) (written string, found bool) {
	var form struct{ Values json.RawMessage }
	if json.Unmarshal([]byte(data), &form) != nil || !bytes.HasPrefix(form.Values, []byte("{")) {
		return "", false
	}
	var pairs []string
	for pair := range slices.Chunk(protocol.Pairs(form.Values), 2) {
		name, value := pair[0], pair[1].(json.RawMessage)
		var text string
		if json.Unmarshal(value, &text) == nil && isPlain(text) {
			value = []byte(text)
		}
		pairs = append(pairs, fmt.Sprintf("%s=%s", plainOrQuoted(fmt.Sprint(name)), value))
	}
	return strings.Join(pairs, "; "), true
}

// isPlain reports whether text can stand unquoted in a list of name=value without being misread.
func isPlain(text string) bool {
	return text != "" && text == strings.TrimSpace(text) && text[0] != '[' && !strings.ContainsAny(text, ";=\"\n\r")
}

func plainOrQuoted(text string) string {
	if isPlain(text) {
		return text
	}
	return fmt.Sprintf("%q", text)
}

// formFiles says which field each file came from. Their paths follow in a table of their own.
func formFiles(attachments []review.Attachment) string {
	var files []string
	for _, file := range attachments {
		if file.Field != "" {
			files = append(files, fmt.Sprintf("%s=file %s (%s, %s)",
				plainOrQuoted(file.Field), plainOrQuoted(file.Name), file.Type, review.Bytes(file.Size)))
		}
	}
	return strings.Join(files, "; ")
}

// addBoardPaths completes the target of a whiteboard's note with where its two files are.
func addBoardPaths(prompt *protocol.Prompt) {
	var target map[string]any
	if json.Unmarshal(prompt.Target, &target) != nil || target == nil {
		return
	}
	for _, field := range []string{"scene", "preview"} {
		at := slices.IndexFunc(prompt.Attachments, func(file protocol.File) bool { return file.Field == field })
		if at >= 0 {
			target[field+"Path"] = prompt.Attachments[at].Path
		}
	}
	prompt.Target, _ = json.Marshal(target) // It came from JSON, so it encodes.
}
