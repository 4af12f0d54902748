package changes_test

import (
	"fmt"
	"testing"
)

func TestAValueThatAnotherLabelHadIsChangedInPlace(t *testing.T) {
	const tiles = "<div><div>%d</div><div>PRs merged</div></div>\n<div><div>%d</div><div>Deploys</div></div>"
	expectList(t, "p.html", fmt.Sprintf(tiles, 14, 6), fmt.Sprintf(tiles, 6, 8),
		"1 changed Text [-14] [+6]", "2 changed Text [-6] [+8]")
	const sections = "## Design\n\nOwner: %s\n\n## Build\n\nOwner: %s\n"
	expectList(t, "p.md", fmt.Sprintf(sections, "Ann", "Bob"), fmt.Sprintf(sections, "Bob", "Cy"),
		"3 changed Paragraph [-Ann] [+Bob]", "7 changed Paragraph [-Bob] [+Cy]")
}

func TestBarsAreRestyledInPlace(t *testing.T) {
	bars := func(heights ...int) (page string) {
		for _, height := range heights {
			page += fmt.Sprintf("<div class=bar style='height:%dpx'></div>\n", height)
		}
		return page
	}
	expectList(t, "p.html", bars(40, 60), bars(60, 80),
		"1 changed Bar (height: 40px > 60px)", "2 changed Bar (height: 60px > 80px)")
	expectList(t, "p.html", bars(10, 50, 90), bars(90, 50, 10),
		"1 changed Bar (height: 10px > 90px)", "3 changed Bar (height: 90px > 10px)")
}

func TestWhatWasRenumberedIsKnownByItsWords(t *testing.T) {
	expectList(t, "p.md", table("# Task", "1 Design", "2 Import", "3 Deploy"), table("# Task", "1 Design", "2 Deploy"),
		"4 removed Row “2” [-2 · Import]", "4 changed Cell [-3] [+2]")
	expectList(t, "p.md", "## Option A\n\nUse a Redis queue.\n\n## Option B\n\nPoll Postgres with cron.\n",
		"## Option A\n\nPoll Postgres with cron every minute.\n",
		"1 removed Section “Option A” [-Option A · Use a Redis queue.]", "1 changed Heading [-B] [+A]",
		"3 changed Paragraph [+every minute]")
}

func TestAnItemThatWentToAnotherListIsMoved(t *testing.T) {
	expectList(t, "p.md", "## In\n\n- Login\n- Billing\n\n## Out\n\n- Mobile\n",
		"## In\n\n- Login\n\n## Out\n\n- Billing\n- Mobile\n",
		"7 moved List item “Billing” (place: after list item “Login” > first)")
}
