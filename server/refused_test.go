package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func TestARefusedSendMarksNoFileAsSent(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	image := o.upload("upload=picture", pngOf(1))
	attached := []review.Attachment{{Upload: "picture"}}
	withImage := protocol.Put{PromptID: "a", State: review.NoteQueued, Attachments: attached}
	tooLong := protocol.Put{PromptID: "b", State: review.NoteQueued, Prompt: strings.Repeat("x", review.MaxNoteBytes+1)}
	result := o.write(
		protocol.Write{Writer: "w", Seq: 1, Put: &withImage},
		protocol.Write{Writer: "w", Seq: 2, Put: &tooLong},
		protocol.Write{Writer: "w", Seq: 3, Send: &protocol.Send{PromptIDs: []string{"a", "b"}}},
	)
	if len(result.Refused) != 1 || result.Refused[0].Code != review.CodeTooLarge {
		t.Fatalf("refused: %+v", result.Refused)
	}
	must(t, o.service.Archive().Store.Read(func(reader review.Reader) error {
		stored, err := reader.Blob(o.key, image.ID)
		if stored == nil || stored.Sent {
			t.Errorf("the file is stored as %+v", stored)
		}
		return err
	}))
}

func TestARefusedSendSpendsNoAllowance(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	guest := o.invite("Design")
	send := func(last string) int {
		notes := `{"prompts":[` + strings.Repeat(`{"prompt":"x"},`, 149) + `{"prompt":"` + last + `"}]}`
		return o.call(o.route("prompts"), guest.token, notes).status
	}
	if got := send(strings.Repeat("x", review.MaxNoteBytes+1)); got != http.StatusRequestEntityTooLarge {
		t.Errorf("with a note that is too long: %d", got)
	}
	if got := send("x"); got != http.StatusOK {
		t.Errorf("without it: %d", got)
	}
	if got := send("x"); got != http.StatusTooManyRequests {
		t.Errorf("once more: %d", got)
	}
}
