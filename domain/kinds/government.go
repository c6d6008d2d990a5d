package kinds

// Post is a minister's time in one office.
type Post struct {
	Minister     string `end:"from" of:"Minister"`
	Title        string `is:"text" use:"required"`
	Key          string `is:"key"`
	Organisation string `end:"to?" of:"Company"`
	Stint
	Sourced
}

// Posts declares Post.
var Posts = declare[Post](Kind{
	Name: "Post", SQL: "post", Table: "posts", Types: []Relationship{{Type: "HELD_POST"}}, Path: "POST",
	KeyFrom: []string{"minister", "title", "start"}, Detail: "end", Descending: "start", Shorthands: []*Field{ifVersion()},
})

func (*Post) kind() *Kind { return Posts }

// SamePerson says that a minister and a person are one human being. Each has at most one.
type SamePerson struct {
	Minister string `end:"from" of:"Minister"`
	Person   string `end:"to" of:"Person"`
	Sourced
}

// SamePeople declares SamePerson.
var SamePeople = declare[SamePerson](Kind{Name: "SamePerson", SQL: "same_person", Types: []Relationship{{Type: "SAME_AS"}}, Path: "SAME_PERSON"})

func (*SamePerson) kind() *Kind { return SamePeople }
