package generate

// CastFrom is the number of people from which a graph includes the cast: a few
// records with fixed keys, for which every headline query has an answer.
const CastFrom = 1000

// The cast's companies.
const (
	// Northwind employs Pat and Robin, who can both make introductions at Harbourlight.
	Northwind    = "northwind"
	Harbourlight = "harbourlight"
	// Lanternfish, where Pat and Sam worked together, has over 1,000 staff, a
	// revenue below 500,000 and a story of the last week about c-suite changes.
	Lanternfish = "lanternfish"
	// Southquay competes with Northwind.
	Southquay = "southquay"
	// Oakhollow has invested in Northwind and Lanternfish. It holds 40% of Northwind and 60% of Southquay, which holds another 25%.
	Oakhollow = "oakhollow"
)

// The cast's people.
const (
	Pat      = "pat"
	PatEmail = "pat@example.com"
	// Sam works at Harbourlight.
	Sam = "sam"
	// Robin left Harbourlight before Sam came.
	Robin = "robin"
	// Dana leads Lanternfish, and holds 70% of Oakhollow. AlexAtOakhollow holds the rest.
	Dana = "dana"
	// SharedMaid is a mobile ad ID of both Pat and Robin.
	SharedMaid = "5f0c2a9e-7b1d-4c3e-9a64-d2e8f1b07c35"
	// AlexAtSouthquay and AlexAtOakhollow are both called Namesake.
	AlexAtSouthquay = "alex-southquay"
	AlexAtOakhollow = "alex-oakhollow"
	Namesake        = "Alex Fenmarrow"
	// Minister is named in stories with Northwind and Pat.
	Minister = "thackerel"
)

// The cast's stories.
const (
	// LeadershipStory is about Dana and Lanternfish.
	LeadershipStory = "lanternfish-chief"
	// AmbiguousStory names Namesake, and nothing in it says which.
	AmbiguousStory = "harbourlight-results"
)

type cast struct {
	companies []*company
	people    []*person
	minister  *minister
	stories   []*story
	stakes    []stake
}

func newCast() *cast {
	firm := func(brand, noun string, s *sector, city string, founded, headcount int, revenue float64) *company {
		return &company{
			brand: brand, noun: noun, sector: s, place: &places[0], city: city, founded: founded,
			products: s.products[:3], headcount: headcount, revenue: revenue,
		}
	}
	northwind := firm("Northwind", "Logistics", logistics, "Seattle", 1994, 860, 210e6)
	harbourlight := firm("Harbourlight", "Retail", retail, "Chicago", 1978, 4200, 950e6)
	lanternfish := firm("Lanternfish", "Energy", energy, "Denver", 2009, 1250, 420e3)
	southquay := firm("Southquay", "Freight", logistics, "Atlanta", 2001, 640, 150e6)
	oakhollow := firm("Oakhollow", "Capital", funds, "Boston", 1999, 120, 64e6)
	northwind.rival, northwind.investor, lanternfish.investor = southquay, oakhollow, oakhollow

	member := func(key, name string, p *profession, jobs ...job) *person {
		return &person{key: key, name: name, email: key + "@example.com", profession: p, skills: p.skills[:4], jobs: jobs}
	}
	pat := member(Pat, "Pat Marlowick", sales,
		job{northwind, 4, monthOf(2019, 9), 0}, job{lanternfish, 2, monthOf(2014, 3), monthOf(2019, 8)})
	sam := member(Sam, "Sam Okonvale", engineering,
		job{harbourlight, 4, monthOf(2020, 6), 0}, job{lanternfish, 2, monthOf(2013, 1), monthOf(2020, 5)})
	robin := member(Robin, "Robin Ashgrell", operations,
		job{northwind, 3, monthOf(2012, 2), 0}, job{harbourlight, 1, monthOf(2007, 4), monthOf(2011, 12)})
	dana := member(Dana, "Dana Quillfeather", management,
		job{lanternfish, 4, monthOf(lastYear, 11), 0}, job{northwind, 3, monthOf(2016, 5), monthOf(lastYear, 10)})
	pat.maids, robin.maids = []string{"0b7e41d6-93a2-4f58-8c1d-6a5e20f9b347", SharedMaid}, []string{SharedMaid}

	thackerel := &minister{Minister, "Imogen Thackerel", logistics.portfolio}
	about := func(key string, p *plot, speaker *person, partner *company, daysAgo int) *story {
		now := speaker.jobs[0]
		return &story{
			key: key, plot: p, subject: now.company, partner: partner, daysAgo: daysAgo,
			speaker: leader{name: speaker.name, title: speaker.profession.titles[now.level]},
		}
	}
	rules, deal := about("freight-rules", policy, pat, southquay, 9), about("northwind-harbourlight", partnership, pat, harbourlight, 21)
	rules.minister, deal.minister = thackerel, thackerel
	results := about(AmbiguousStory, earnings, sam, northwind, 2)
	results.aside = "Not everyone is convinced. " + Namesake + ", who spoke from the floor at the annual meeting, called the forecast optimistic."

	return &cast{
		companies: []*company{northwind, harbourlight, lanternfish, southquay, oakhollow},
		people: []*person{
			pat, sam, robin, dana,
			member(AlexAtSouthquay, Namesake, management, job{southquay, 4, monthOf(2018, 1), 0}),
			member(AlexAtOakhollow, Namesake, finance, job{oakhollow, 3, monthOf(2015, 7), 0}),
		},
		minister: thackerel,
		stakes: []stake{
			{personID(Dana), oakhollow, 70, monthOf(2010, 3), 0},
			{personID(AlexAtOakhollow), oakhollow, 30, monthOf(2015, 7), 0},
			{oakhollow.id(), northwind, 40, monthOf(2018, 6), 0},
			{oakhollow.id(), southquay, 60, monthOf(2016, 2), 0},
			{southquay.id(), northwind, 25, monthOf(2021, 4), 0},
			{harbourlight.id(), northwind, 25, monthOf(2005, 1), monthOf(2021, 3)},
			{oakhollow.id(), lanternfish, 0, monthOf(2022, 9), 0},
		},
		stories: []*story{
			rules, deal, results,
			about(LeadershipStory, appointment, dana, northwind, 4),
			about("lanternfish-funding", funding, dana, northwind, 48),
			about("northwind-depot", expansion, robin, harbourlight, 75),
		},
	}
}
