package review

import "slices"

// This file joins the layout issues that were stored when a culprit had one for each class of widths.

// byWeight orders the statuses. Of two issues that become one, the earlier status stands.
var byWeight = []IssueStatus{
	IssueQueued, IssueRecurring, IssueReopened, IssueOpen, IssueUnverified,
	IssueDismissed, IssueResolved, IssueObsolete,
}

// IsAmong reports whether one of the ids is the issue's, or that of an issue which it has taken in.
func (i *Issue) IsAmong(ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return id == i.ID || slices.Contains(i.FormerIDs, id) })
}

// joinTwins returns the issues with one for each fault of a culprit.
func (in Inspection) joinTwins(issues []Issue) []Issue {
	var joined []Issue
	for _, issue := range issues {
		at := slices.IndexFunc(joined, func(earlier Issue) bool { return in.areTwins(earlier, issue) })
		if at < 0 {
			joined = append(joined, issue)
		} else {
			joined[at] = join(joined[at], issue)
		}
	}
	return joined
}

// areTwins takes two issues that share a width for two, however alike, since a check there has told them apart.
func (in Inspection) areTwins(a, b Issue) bool {
	finding := b.Finding
	finding.Target.Element = in.Culprits[b.ID].Element
	if !in.Concerns(a) || !in.Concerns(b) || finding.Target.Element == 0 || in.Culprits[a.ID].Element == 0 {
		return false
	}
	return in.isSame(a, finding) && !slices.ContainsFunc(b.Widths, func(each Sighting) bool {
		_, isShared := a.sightingAt(each.Width)
		return isShared
	})
}

func join(kept, taken Issue) Issue {
	if taken.weight() < kept.weight() {
		kept, taken = taken, kept
	}
	for _, each := range taken.Widths {
		kept.remember(each)
	}
	kept.Attempts = max(kept.Attempts, taken.Attempts)
	kept.FormerIDs = slices.Concat(kept.FormerIDs, taken.FormerIDs, []string{taken.ID})
	return kept
}

// weight is lowest for an issue that an unsent note names, which has to keep its id.
func (i *Issue) weight() int {
	if i.Note != "" {
		return -1
	}
	return slices.Index(byWeight, i.Status)
}
