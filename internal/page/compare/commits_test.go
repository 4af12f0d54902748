package compare_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lavish-editor/lavish/internal/page/document"
)

// This file measures placement on edits from real commits.

func TestPlacementAccuracyOnOtherProjects(t *testing.T) {
	content, err := os.ReadFile("../../../../shared/edits/rewrites.jsonl")
	if err != nil {
		t.Skip("the edits from other projects are not beside this checkout")
	}
	var saves []labelledSave
	for line := range bytes.Lines(content) {
		var edit struct{ From, Above, Was, Became, Below string }
		if err := json.Unmarshal(line, &edit); err != nil {
			t.Fatal(err)
		}
		excerpt := func(middle string) *document.Document {
			return document.Parse("page.md", []byte(edit.Above+"\n"+middle+"\n"+edit.Below))
		}
		name := fmt.Sprintf("%s %d", edit.From, len(saves)+1)
		save := labelledSave{name: name, from: excerpt(edit.Was), to: excerpt(edit.Became)}
		// One line took the place of another, so every line keeps its number.
		save.labels = labelByLines(save.from, save.to, func(line int) int { return line })
		saves = append(saves, save)
	}
	tuning, held := holdBack(saves)
	t.Run("tuning", func(t *testing.T) { requireScore(t, tuning, goal) })
	t.Run("held", func(t *testing.T) { requireScore(t, held, goal) })
}

// lastCommit ends the history that is measured, so that the figures do not move with each new commit.
const lastCommit = "29b6d000f04d65d889cabb902bdd498f9470c551"

func TestPlacementAccuracyOnOurHistory(t *testing.T) {
	if testing.Short() {
		t.Skip("this test is slow: it runs git for every change to the docs")
	}
	log, err := git("log", "--format=%H", "--name-only", "--no-renames", "--diff-filter=M", lastCommit, "--",
		"docs/*.md", "examples/*.md", "examples/*.html")
	if shallow, _ := git("rev-parse", "--is-shallow-repository"); err != nil || shallow != "false\n" {
		t.Skip("this checkout does not have the history up to commit " + lastCommit)
	}
	var saves []labelledSave
	commit := ""
	for word := range strings.FieldsSeq(log) {
		if strings.Contains(word, "/") {
			saves = append(saves, saveOfCommit(t, commit, word))
		} else {
			commit = word
		}
	}
	tuning, held := holdBack(saves)
	t.Run("tuning", func(t *testing.T) { requireScore(t, tuning, goal) })
	t.Run("held", func(t *testing.T) { requireScore(t, held, goal) })
}

func git(arguments ...string) (string, error) {
	command := exec.Command("git", arguments...)
	command.Dir = "../../.."
	out, err := command.Output()
	return string(out), err
}

func saveOfCommit(t *testing.T, commit, file string) labelledSave {
	output := func(arguments ...string) string {
		out, err := git(arguments...)
		if err != nil {
			t.Fatalf("git %v: %v", arguments, err)
		}
		return out
	}
	from := document.Parse(file, []byte(output("cat-file", "blob", commit+"^:"+file)))
	to := document.Parse(file, []byte(output("cat-file", "blob", commit+":"+file)))
	patch := output("diff-tree", "-p", "-U0", "--histogram", commit+"^", commit, "--", file)
	labels := labelByLines(from, to, linesThrough(patch))
	return labelledSave{name: commit[:7] + " " + file, from: from, to: to, labels: labels}
}

var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@`)

// linesThrough maps lines through a patch. A hunk that adds as many lines as it removes has rewritten each in place.
// The lines that any other hunk removes have no counterpart.
func linesThrough(patch string) func(int) int {
	hunks := hunkHeader.FindAllStringSubmatch(patch, -1)
	number := func(digits string) int {
		value, _ := strconv.Atoi(cmp.Or(digits, "1")) // The pattern allows only digits.
		return value
	}
	return func(line int) int {
		shift := 0
		for _, hunk := range hunks {
			start, removed, added := number(hunk[1]), number(hunk[2]), number(hunk[3])
			if removed == 0 {
				start++ // Such a hunk names the line before it.
			}
			if line < start {
				break
			}
			if line < start+removed && removed != added {
				return 0
			}
			shift += added - removed
		}
		return line + shift
	}
}
