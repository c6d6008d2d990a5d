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

// Seniority is a rank that a job's title tells.
type Seniority string

// The seniorities, spelled and ordered as in the API.
const (
	SeniorityBoard         Seniority = "BOARD"
	SeniorityFounder       Seniority = "FOUNDER"
	SeniorityChief         Seniority = "CHIEF"
	SeniorityVicePresident Seniority = "VICE_PRESIDENT"
	SeniorityDirector      Seniority = "DIRECTOR"
	SeniorityManager       Seniority = "MANAGER"
	SeniorityAdviser       Seniority = "ADVISER"
	SeniorityStaff         Seniority = "STAFF"
)

// JobFunction is a field of work that a job's title tells.
type JobFunction string

// The functions, spelled and ordered as in the API.
const (
	FunctionGeneralManagement JobFunction = "GENERAL_MANAGEMENT"
	FunctionEngineering       JobFunction = "ENGINEERING"
	FunctionProduct           JobFunction = "PRODUCT"
	FunctionSales             JobFunction = "SALES"
	FunctionMarketing         JobFunction = "MARKETING"
	FunctionFinance           JobFunction = "FINANCE"
	FunctionOperations        JobFunction = "OPERATIONS"
	FunctionPeople            JobFunction = "PEOPLE"
	FunctionLegal             JobFunction = "LEGAL"
)
