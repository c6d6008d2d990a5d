package domain

// JobStatus says whether a job, or another stint, is held.
type JobStatus string

// The statuses, spelled as in the API.
const (
	StatusCurrent JobStatus = "CURRENT"
	StatusFormer  JobStatus = "FORMER"
	StatusUnknown JobStatus = "UNKNOWN"
)

// LinkKind is a kind of link that a path may follow, spelled as in the API.
type LinkKind string

// DroppedProducts says what becomes of a stored product that a new list leaves out.
type DroppedProducts string

// The policies, spelled as in the API.
const (
	ArchiveDropped DroppedProducts = "ARCHIVE"
	DeleteDropped  DroppedProducts = "DELETE"
	KeepDropped    DroppedProducts = "KEEP"
)
