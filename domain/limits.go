package domain

// Limits bound what one caller can ask for. The tags declare each as a flag.
type Limits struct {
	RecordLimits
	PageSize      int `name:"max-first" default:"500" help:"Largest value of the argument first."`
	KeyListItems  int `name:"max-key-list-items" default:"100000" help:"Most items in a list that only names keys, such as exclude or a sync's ids."`
	ArgumentBytes int `name:"max-argument-bytes" default:"67108864" help:"Most bytes in one operation's arguments, with a variable counted at each use."`
	ResponseBytes int `name:"max-response-bytes" default:"67108864" help:"Most bytes of data in a response."`
	ResponseNodes int `name:"max-response-nodes" default:"100000" help:"Most nodes in a response."`
	VisitedNodes  int `name:"max-visited-nodes" default:"5000000" help:"Most nodes that one operation's traversals visit."`
	ReadRows      int `name:"max-read-rows" default:"5000000" help:"Most rows that one operation reads from the store, or counts there."`
}

// RecordLimits are those that bound an import's rows too.
type RecordLimits struct {
	InputItems int `name:"max-input-items" default:"1000" help:"Most items in an input list."`
	KeyBytes   int `name:"max-key-bytes" default:"256" help:"Longest key, in bytes."`
	NameChars  int `name:"max-name-chars" default:"1000" help:"Longest name or other short text, in characters."`
	BodyBytes  int `name:"max-story-bytes" default:"1048576" help:"Longest story body or description, in bytes."`
}

// DefaultLimits returns the defaults that the flags declare.
func DefaultLimits() Limits {
	return Limits{
		RecordLimits: RecordLimits{InputItems: 1000, KeyBytes: 256, NameChars: 1000, BodyBytes: 1 << 20},
		PageSize:     500, KeyListItems: 100_000, ArgumentBytes: 64 << 20,
		ResponseBytes: 64 << 20, ResponseNodes: 100_000, VisitedNodes: 5_000_000, ReadRows: 5_000_000,
	}
}
