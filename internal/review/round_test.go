package review

import (
	"slices"
	"testing"
)

func TestAnAnswerAloneStartsNoRound(t *testing.T) {
	answer, formAnswer := Note{Input: &Input{Question: 2}}, Note{Input: &Input{}}
	if StartsRound(nil) || StartsRound([]Note{answer}) {
		t.Error("a round started though the page need not have been looked at")
	}
	if !StartsRound([]Note{answer, {}}) || !StartsRound([]Note{formAnswer}) {
		t.Error("a note on the page started no round")
	}
}

func TestOnlyNewVersionsAreRecorded(t *testing.T) {
	recorded := []FileVersion{
		{Name: "same", Hash: "a"}, {Name: "saved", Hash: "a"}, {Name: "shown", Hash: "a"}, {Name: "gone", Hash: "a"},
	}
	present := []FileVersion{
		{Name: "same", Hash: "a"}, {Name: "saved", Hash: "b"}, {Name: "shown", Hash: "a", Revision: 3},
		{Name: "new", Hash: "a"},
	}
	want := append(slices.Clone(present[1:]), FileVersion{Name: "gone"})
	if got := NewVersions(recorded, present); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
