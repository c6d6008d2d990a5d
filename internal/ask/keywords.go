package ask

// role is the part that a phrase plays in a question.
type role int

const (
	unknown role = iota
	// unsayable is known to mean something that no filter can say, and to leave its neighbours' meaning alone.
	unsayable
	filler
	// head is a word for the things sought, such as "companies".
	head
	comma
	and
	or
	// stop ends a clause.
	stop
	// with begins a new condition.
	with
	negator
	// turn makes what it governs inexpressible, as by saying it of someone else or of the past.
	turn
	naming
	cue
	// relation ties the companies sought to one that is named.
	relation
	// former puts a job in the past.
	former
	ranker
	measure
	comparator
	number
	period
	// value is a phrase of the vocabulary, name that of a stored entity, and title a job's. None has a field yet.
	value
	name
	title
	condition
	// absorbed has become part of another phrase.
	absorbed
)

// comparison is how a comparator bounds a number.
type comparison int

const (
	exactly comparison = iota
	atLeast
	above
	atMost
	below
	between
	around
	older
	younger
	// These follow their number.
	orMore
	orLess
)

type keyword struct {
	role  role
	field field
	// comparison is a comparator's. A ranker's is above for the greatest first, and below for the least.
	comparison comparison
	// trailing keywords follow their value, as in "Python developers" and "France excluded".
	trailing bool
}

var keywords = func() phraseTable[keyword] {
	table := tableOf(keywordPhrases)
	table[","] = keyword{role: comma}
	return table
}()

// cuedFields are where a value may go after a cue, best first. A company that uses a product does not sell it.
var cuedFields = map[field][]field{
	noField:      {subjects, technologies, topics, skills},
	subjects:     {subjects},
	technologies: {technologies},
	products:     {products, subjects},
	hashtags:     {hashtags},
	skills:       {skills},
	topics:       {topics},
	mentioned:    {topics},
}
