package review

import (
	"testing"
	"time"
)

func TestAReplacedSubmitMakesRoomAndOneJustSentDoesNot(t *testing.T) {
	now := time.Now()
	const size = MaxFormBytes * 2 / 3
	added, usage := Blob{Key: "a", Size: size, ForForm: true}, BlobUsage{Disk: size, Forms: size}
	for name, test := range map[string]struct {
		stored Blob
		fits   bool
	}{
		"replaced":         {Blob{Key: "a", UsedAt: now}, true},
		"just sent":        {Blob{Key: "a", UsedAt: now, Sent: true}, false},
		"sent long ago":    {Blob{Key: "a", UsedAt: now.Add(-BlobGrace), Sent: true}, true},
		"another review's": {Blob{Key: "b", UsedAt: now.Add(-BlobGrace)}, false},
	} {
		test.stored.Size, test.stored.ForForm = size, true
		evicted, err := MakeRoom(added, usage, []Blob{test.stored}, 0, now)
		if (err == nil) != test.fits || (len(evicted) == 1) != test.fits {
			t.Errorf("%s: evicted %v, %v", name, evicted, err)
		}
	}
}

func TestAFileThatAnotherTabAddedIsNotOverwritten(t *testing.T) {
	stored := Note{PromptID: "n", Prompt: "same", Writer: "a", Version: 2, Attachments: []Attachment{{Upload: "u"}}}
	kept := Merge(stored, Note{PromptID: "n", Prompt: "same and more", Writer: "b"}, 1)
	if len(kept) != 2 || len(kept[1].Attachments) != 1 {
		t.Errorf("got %+v", kept)
	}
}
