package kinds

import "interlock/domain"

// Ownership is a stake in a company.
type Ownership struct {
	Owner   domain.ID `end:"from" of:"Company Person"`
	Company string    `end:"to" of:"Company"`
	Key     string    `is:"key"`
	Share   *float64  `is:"share"`
	Stint
	Sourced
}

// Ownerships declares Ownership.
var Ownerships = declare[Ownership](Kind{
	Name: "Ownership", SQL: "ownership", Table: "ownerships", Types: []Relationship{{Type: "OWNS"}}, Path: "OWNERSHIP",
	KeyFrom: []string{"owner", "company", "start"}, Detail: "end", Descending: "share", Shorthands: []*Field{ifVersion()},
})

func (*Ownership) kind() *Kind { return Ownerships }
