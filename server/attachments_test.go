package server

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
)

func pngOf(width int) string {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, 1)))
	return encoded.String()
}

// padded is an image of a little over that many KiB.
func padded(width, kib int) string { return pngOf(width) + strings.Repeat("x", kib<<10) }

func (o *opened) upload(query, content string) review.Attachment {
	o.t.Helper()
	return succeed[protocol.UploadResult](o.world, o.route("attachments?"+query), o.token, content).Attachment
}

func (o *opened) sendWith(attachments ...review.Attachment) answer {
	prompts := []protocol.PostedPrompt{{Prompt: "fine"}, {Attachments: attachments}}
	return o.call(o.route("prompts"), o.token, protocol.PromptsRequest{Prompts: prompts})
}

func (o *opened) has(attached review.Attachment) bool {
	return o.call("GET /api/"+o.key+"/attachments/"+attached.ID+"?t="+o.token, "", nil).status == http.StatusOK
}

func (o *opened) answerAll() {
	o.control("ack", protocol.AckRequest{Through: len(o.check().Prompts)})
	o.control("agent-reply", protocol.ReplyRequest{Text: "done"})
}

func TestTypesComeFromContent(t *testing.T) {
	o := newWorld(t, "MAX_ATTACHMENT_BYTES=2048").open("plan.html", "<p>a")
	var photo bytes.Buffer
	must(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 3, 1)), nil))
	const webp = "RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x02\x00\x00\x00\x00"
	images := map[string]string{"image/png .png": pngOf(3), "image/jpeg .jpg": photo.String(), "image/webp .webp": webp}
	for want, content := range images {
		if got := o.upload("", content); got.Type+" "+got.ID[64:] != want || got.Width != 3 || !o.has(got) {
			t.Errorf("%s: %+v", want, got)
		}
	}
	for _, content := range []string{"", "<svg/>", "GIF89a", pngOf(3)[:12], padded(1, 2)} {
		if got := o.call(o.route("attachments"), o.token, content, "Content-Type", "image/png"); got.status/100 != 4 {
			t.Errorf("%.20q was taken as an image: %s", content, got.body)
		}
	}
	if table := o.upload("form=text/csv", "a,b"); table.ID[64:] != ".csv" {
		t.Errorf("a table is stored as %s", table.ID)
	}
	page := o.upload("form", "<html><script>")
	if page.ID[64:] != ".txt" || o.has(page) || o.sendWith(page).status != http.StatusBadRequest {
		t.Errorf("a form's file can pass for a page or an image: %+v", page)
	}
}

func TestASendWithAFilePastALimitOrMissingIsRefusedWhole(t *testing.T) {
	w := newWorld(t, "MAX_PROMPT_ATTACHMENT_BYTES=2048")
	o := w.open("plan.html", "<p>a")
	small, large := o.upload("", pngOf(1)), o.upload("", padded(2, 1))
	foreign := w.open("other.html", "<p>b").upload("", pngOf(3))
	for why, attachments := range map[string][]review.Attachment{
		"limit of 4": {small, small, small, small, small}, "limit of 2 KiB": {large, large},
		"has not been uploaded": {foreign}, "attach it again": {{ID: "../../lavish.db"}},
	} {
		if got := o.sendWith(attachments...); !strings.Contains(got.body, why) {
			t.Errorf("%s: %s", why, got.body)
		}
	}
	if got := o.check(); len(got.Prompts) > 0 {
		t.Errorf("arrived: %+v", got.Prompts)
	}
}

func TestAFullStoreEvictsOnlyWhatIsOldAndUnneeded(t *testing.T) {
	w := newWorld(t, "MAX_ATTACHMENT_DISK_MB=1")
	o := w.open("plan.html", "<p>a")
	drafted := o.upload("upload=drafted", padded(1, 300))
	draft := protocol.Put{PromptID: "n", State: review.NoteDraft, Attachments: []review.Attachment{{Upload: "drafted"}}}
	o.write(protocol.Write{Writer: "w", Seq: 1, Put: &draft})
	answered := o.upload("", padded(2, 300))
	o.sendWith(answered)
	path := o.check().Prompts[1].Attachments[0].Path
	o.answerAll()
	w.skipped.Add(int64(time.Minute))
	unused := o.upload("", padded(3, 300))

	if got := o.call(o.route("attachments"), o.token, padded(4, 300)); got.status != http.StatusInsufficientStorage {
		t.Errorf("within the hour: %d %s", got.status, got.body)
	}
	w.skipped.Add(int64(time.Hour))
	o.upload("", padded(4, 300))
	if _, err := os.Stat(path); !o.has(drafted) || o.has(answered) || !o.has(unused) || err == nil {
		t.Errorf("kept: drafted %v, answered %v (%v), unused %v", o.has(drafted), o.has(answered), err, o.has(unused))
	}
	w.skipped.Add(int64(7 * 24 * time.Hour))
	if w.service.ExpireAttachments(); !o.has(drafted) || o.has(unused) {
		t.Errorf("after a week: drafted %v, unused %v", o.has(drafted), o.has(unused))
	}
}

func TestForgettingAReviewRemovesItsFiles(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	o.sendWith(o.upload("", pngOf(1)))
	path := o.check().Prompts[1].Attachments[0].Path
	if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
		t.Errorf("stored as %v, %v", info, err)
	}
	o.control("agent-end", nil)
	o.control("forget", nil)
	if _, err := os.Stat(path); err == nil {
		t.Error("the file is still there")
	}
}

func TestTheHistoryOfScriptsIsBoundedUntilASave(t *testing.T) {
	o := newWorld(t).open("plan.html", "<p>a")
	run := func(source string) answer {
		return o.call(o.route("run"), controlToken, protocol.RunRequest{Source: source})
	}
	for i := range review.MaxScripts {
		if got := run(fmt.Sprint(i)); got.status != http.StatusOK {
			t.Fatal(got.body)
		}
	}
	if got := run("one more"); !strings.Contains(got.body, "limit of 200 scripts") {
		t.Error(got.body)
	}
	must(t, os.WriteFile(o.file, []byte("<p>b"), 0o600))
	fits := run(strings.Repeat(";", review.MaxScriptBytes))
	over := run(";")
	if fits.status != http.StatusOK || over.status != http.StatusRequestEntityTooLarge {
		t.Errorf("after a save: %s, then %s", fits.body, over.body)
	}
}
