package review

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lavish-editor/lavish/internal/protocol"
)

// AuthorPage wrote the notes that a page's script made with no gesture behind it.
const AuthorPage = "page"

// SetInput makes the note an answer. Page scripts can make up input, so it is checked and bounded here.
func (n *Note) SetInput(input protocol.Input) error {
	for _, text := range []string{input.Target, input.Data} {
		if levels, _ := protocol.Measure([]byte(text)); text != "" && (!json.Valid([]byte(text)) || levels > protocol.MaxBodyDepth) {
			return protocol.Failf(protocol.CodeValidation, "an answer's data must be JSON of at most %d levels", protocol.MaxBodyDepth)
		}
	}
	input.Tag, input.UID = Clip(input.Tag, protocol.MaxLabelLength), Clip(input.UID, protocol.MaxLabelLength)
	input.Text, input.Selector = Clip(input.Text, protocol.MaxQuoteLength), Clip(input.Selector, protocol.MaxSelectorLength)
	input.Remark = Clip(input.Remark, 2*protocol.MaxQuoteLength)
	if n.Input = &input; n.ByPage() && n.Author == string(RoleOwner) {
		n.Author = AuthorPage
	}
	return nil
}

// ByPage reports whether a page's script wrote the note by itself.
func (n *Note) ByPage() bool { return n.Input != nil && n.Input.ByPage && !n.Input.Edited }

// Visitor returns the author's name if that is a guest, or another person with the owner's link.
func (n *Note) Visitor() string {
	if n.Author == string(RoleOwner) || n.Author == AuthorPage {
		return ""
	}
	return n.Author
}

// size is what counts against the limit on a note.
func (n *Note) size() int {
	size := len(n.Prompt) + len(n.Old) + len(n.Data) + len(n.PostedTarget)
	if n.Input != nil {
		size += len(n.Input.Data) + len(n.Input.Target) + len(strings.Join(slices.Concat(n.Input.Choices, n.Input.Edits), ""))
	}
	return size
}

// InWords is the note as its author saw it.
func (n *Note) InWords() string {
	if n.Input == nil {
		return n.Prompt
	}
	parts := slices.Concat(n.Input.Choices, n.Input.Edits)
	for _, field := range n.Input.Fields {
		parts = append(parts, field.Label+": "+field.Value)
	}
	return cmp.Or(joinPresent("\n", strings.Join(parts, "; "), n.Prompt), n.Input.Button)
}

// applyInput lays an answer over the prompt made from its target, and returns what context it adds.
func (n *Note) applyInput(prompt *protocol.Prompt) (context string) {
	input := n.Input
	prompt.Tag, prompt.Text, prompt.Selector = cmp.Or(input.Tag, prompt.Tag), input.Text, cmp.Or(input.Selector, prompt.Selector)
	if input.OwnUID {
		prompt.UID = input.UID
	}
	if input.Target != "" {
		prompt.Target = json.RawMessage(input.Target)
	}
	if input.Data != "" {
		prompt.Data, context = json.RawMessage(input.Data), "data "+input.Data
	}
	if len(input.Edits) > 0 {
		prompt.Prompt = joinPresent("\n", n.Prompt, strings.Join(input.Edits, "; "))
		return joinPresent("; ", "put these edits in the Mermaid source", input.Remark)
	}
	if input.Question > 0 {
		prompt.Prompt = n.InWords()
		prompt.Data = protocol.Object("choices", append([]string{}, input.Choices...), "text", n.Prompt)
	} else if values, isForm := formValues(input); isForm {
		prompt.Prompt = cmp.Or(n.Prompt, joinPresent(" with ", "Submitted", input.Button))
		context = values
	}
	return joinPresent("; ", context, input.Remark, formFiles(n.Attachments))
}

// formValues writes a form's values in their order, and in fewer tokens than JSON takes.
func formValues(input *protocol.Input) (written string, isForm bool) {
	var form struct{ Values json.RawMessage }
	if input.Tag != protocol.TagForm || json.Unmarshal([]byte(input.Data), &form) != nil || !bytes.HasPrefix(form.Values, []byte("{")) {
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
func formFiles(attachments []protocol.Attachment) string {
	var files []string
	for _, file := range attachments {
		if file.Field != "" {
			files = append(files, fmt.Sprintf("%s=file %s (%s, %s)", plainOrQuoted(file.Field), plainOrQuoted(file.Name), file.Type, Bytes(file.Size)))
		}
	}
	return strings.Join(files, "; ")
}

// CheckQuestion refuses a question that could not be shown or answered.
func CheckQuestion(ask protocol.AskRequest) error {
	switch {
	case strings.TrimSpace(ask.Question) == "":
		return protocol.Failf(protocol.CodeValidation, "the question is empty")
	case len(ask.Question) > protocol.MaxNoteBytes:
		return protocol.Failf(protocol.CodeValidation, "the question is over the limit of %d KB", protocol.MaxNoteBytes>>10)
	case len(ask.Choices) > protocol.MaxOptions:
		return protocol.Failf(protocol.CodeValidation, "%d options are over the limit of %d", len(ask.Choices), protocol.MaxOptions)
	case ask.Multiple && len(ask.Choices) == 0:
		return protocol.Failf(protocol.CodeValidation, "--multiple needs options to choose from, each given with --option")
	}
	for i, choice := range ask.Choices {
		if strings.TrimSpace(choice) == "" || utf8.RuneCountInString(choice) > protocol.MaxQuoteLength {
			return protocol.Failf(protocol.CodeValidation, "an option must have 1 to %d characters", protocol.MaxQuoteLength)
		} else if slices.Contains(ask.Choices[:i], choice) {
			return protocol.Failf(protocol.CodeValidation, "the option %q is given twice", choice)
		}
	}
	return nil
}

// CheckScript refuses a script that is empty, or that the history has no room for.
func CheckScript(source string, history []protocol.Script) error {
	if strings.TrimSpace(source) == "" {
		return protocol.Failf(protocol.CodeValidation, "the script is empty")
	}
	size := len(source)
	if size > protocol.MaxScriptBytes {
		return protocol.Failf(protocol.CodeValidation, "the script is over the limit of %s", Bytes(protocol.MaxScriptBytes))
	}
	for _, script := range history {
		size += len(script.Source)
	}
	if len(history) >= protocol.MaxScripts || size > protocol.MaxScriptBytes {
		return protocol.Failf(protocol.CodeTooLarge, "the scripts since the last save are at the limit of %d scripts or %s", protocol.MaxScripts, Bytes(protocol.MaxScriptBytes)).
			WithHelp("Write what they did into the file: saving it clears their history")
	}
	return nil
}
