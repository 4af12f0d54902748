package cli

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/lavish-editor/lavish/internal/agent/toon"
	"github.com/lavish-editor/lavish/internal/compat"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/text"
)

// session is the block that most results start with.
type session struct {
	File         string          `json:"file"`
	URL          string          `json:"url,omitempty"`
	Status       protocol.Status `json:"status"`
	SessionEnded bool            `json:"session_ended,omitempty"`
	EndedBy      review.Party    `json:"ended_by,omitempty"`
	Verdict      review.Verdict  `json:"verdict,omitempty"`
	Unanswered   int             `json:"unanswered,omitempty"`
	Wake         bool            `json:"wake,omitempty"`
	FullOutput   string          `json:"full_output,omitempty"`
}

func (a *app) encode(result any) (_ []byte, err error) {
	if a.asAxi {
		result, err = axiShape(result)
		if err != nil {
			return nil, err
		}
	}
	marshal := toon.Marshal
	switch {
	case a.json:
		marshal = protocol.Encode
	case a.asAxi:
		marshal = toon.MarshalFlat
	}
	encoded, err := marshal(result)
	return []byte(text.Inert(string(encoded)) + "\n"), err
}

// print returns nil only if stdout took every byte.
func (a *app) print(result any) error {
	encoded, err := a.encode(result)
	if err != nil {
		return err
	}
	return a.write(encoded)
}

func (a *app) write(output []byte) error {
	if _, err := a.stdout.Write(output); err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progress writes one line to stderr.
func (a *app) progress(format string, args ...any) {
	line := "[lavish] " + fmt.Sprintf(format, args...)
	if a.asAxi {
		line = "[" + compat.Name + "] " + asAxi(fmt.Sprintf(format, args...))
	}
	_, _ = fmt.Fprintln(a.stderr, text.Inert(line))
}
