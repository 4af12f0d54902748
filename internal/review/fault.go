package review

// MaxFaults is how many faults a review keeps.
const MaxFaults = 20

// Fault is a page, or a file of one, that did not load for the reviewer, or an agent's script that failed there.
type Fault struct {
	ID int
	// Name is that of the file or script that failed, and Page is the one that was being shown.
	Name, Page string
	// Revision is the page's newest when the fault was last reported.
	Revision int
	// CodeHash is that of the page's stylesheets and scripts at that time. Earlier formats did not store it.
	CodeHash string
	// Silent says that the page was served, but its SDK never answered.
	Silent, Delivered bool
	// ScriptError is what the script threw.
	ScriptError string
}

// Renew returns a report of a fault that may be known already. One that has
// lasted since the revision before is no news, so the agent hears of it once.
func (f Fault) Renew(known []Fault) Fault {
	for _, earlier := range known {
		if earlier.Name == f.Name && earlier.Revision >= f.Revision-1 {
			f.ID, f.Delivered = earlier.ID, earlier.Delivered
		}
	}
	return f
}

// MayBeMended reports whether anything that could have asked for the file has been saved since the report, given the
// page's revision and the hash of its code as they are now.
func (f Fault) MayBeMended(revision int, codeHash string) bool {
	return revision > f.Revision || f.CodeHash != "" && f.CodeHash != codeHash
}

// IsFatal reports whether the fault leaves the person nothing to review, given the page that the review opens with.
func (f Fault) IsFatal(entry string) bool { return f.Name == entry && f.ScriptError == "" }

// Diagnosis is a fault that the server has confirmed, with its cause.
type Diagnosis struct {
	Fault
	Cause string
	// Root is a wider folder to serve, if that would mend it.
	Root string
}
