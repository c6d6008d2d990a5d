package ask

// role is the part that a phrase plays in a question.
type role int

const (
	unknown role = iota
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
	// negator makes what follows inexpressible, by denying it or by saying it of someone else.
	negator
	naming
	cue
	measure
	comparator
	number
	period
	// value is a phrase of the vocabulary whose field is not yet chosen.
	value
	condition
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
	role       role
	field      field
	comparison comparison
	// trailing cues and negators follow their value, as in "Python developers" and "France excluded".
	trailing bool
}

var keywords = func() phraseTable[keyword] {
	table := tableOf(keywordPhrases)
	table[","] = keyword{role: comma}
	return table
}()

var keywordPhrases = map[keyword]string{
	{role: filler}: `a, an, the, all, any, some, every, each, everything, anything, anywhere, both, either, only, just, also, still, now, currently, please, me, my, i, we, you, our,
		im, id, id like, would like, wed like, it, its, they, them, their, there, those, these, this, is, are, was, were, be, been, being, do, does, did,
		can, could, would, should, must, will, has, have, had, having, got, get, give, show, find, list, search, look, looking, need, want, tell, see,
		fetch, return, display, identify, pull up, give us, show us, find us, get us, tell us, for us, what, whats, which, who, whos, whose, where, that,
		how many, how about, in, on, at, of, for, to, from, by, as, about, regarding, concerning, involving, related, relating, across, within, during, into,
		based, located, headquartered, hq, hqd, registered, operating, operate, operates, active, out of, country, countries, own, owns, behind, work,
		works, worked, working, someone, somebody, anyone, email, e-mail, emails, address, contact, domain, domains, website, websites, site, url,
		annual, annually, yearly, a year, per year, per annum, total, full-time, number, count, range, year, includes, include, including, such as,
		situated, domiciled, present, found, listed, appear, appears, appearing, appeared, boasting, totalling, totaling, interested in, anymore, any more,
		already, actively, mainly, mostly, primarily, heavily, ideally, preferably, happening, happened, published, dated, am, curious, seen, saw, numbering,
		discussing, covering, mentioning, belong, belongs, belonging, part of, names of, examples of, overview of, rundown of, details of, set of, lots of,
		field of, area of, kind of, kinds of, type of, types of,
		focused, focusing, focus, specialize, specialise, specializes, specialises, specialized, specialised, specializing, specialising, doing, known, one of, least one, at least one, -, :, =, (, ), ", /year, /yr, *`,
	{role: head}: `company, companies, firm, firms, business, businesses, startup, startups, start-up, start-ups, organisation, organisations,
		organization, organizations, orgs, account, accounts, corporation, corporations, employer, employers, prospects, leads, players, ones, shops`,
	{role: and}:  `and, &, plus, as well as`,
	{role: or}:   `or, and/or, /, or else, alternatively`,
	{role: stop}: `but, yet, while, whereas, however, ., ;, ?, !`,
	{role: with}: `with`,
	{role: negator}: `not, no, non, nor, neither, never, none, nothing, zero, without, except, excepting, excluding, exclude, excludes, excl, excl., ex, ex., w/o,
		outside, beyond, other than, apart from, aside from, besides, barring, bar, save, unless, minus, sans, !=, instead of, rather than, anything but,
		anywhere but, everything but, everywhere but, everyone but, anyone but, all but, any country but, every country but, any industry but, dont, doesnt, didnt, isnt, arent,
		wasnt, werent, hasnt, havent, hadnt, cant, cannot, wont, shouldnt, mustnt, lack, lacks, lacking, missing, avoid, avoids, avoiding, ignore, ignoring, skip, skipping,
		omit, omitting, remove, hide, drop, leave out, leaving out, filter out, rule out, free of, free from, yet to, failed to, fail to, stopped, quit, ceased, left, leaving,
		dropped, ditched, abandoned, discontinued, replaced, replacing, away from, off, migrated from, migrating from, switched from, switching from, moved from, former, formerly,
		previously, used to, unlike, like, similar to, competitor, competitors, compete, competes, competing, rivals, alternatives to,
		sell to, sells to, selling to, serve, serves, serving, targeting, customers in, clients in, suppliers to, export to, exports to, exporting to,
		invest in, invests in, invested in, investing in, investors in, backed by, owned by, acquired by, funded by, near,
		no longer, no more, disregard, forget, discard, eliminate, anti, absent, few, hardly, barely, rarely, seldom`,
	{role: negator, trailing: true}: `- free, - less, excluded, excepted, omitted, aside, left out, ruled out, not included, not wanted, not allowed`,
	{role: naming}:                  `named, called, name, name is, name of, name like, name contains, name containing, known as, by the name of`,
	// These would otherwise be read as part of a country or a time.
	{role: unknown}: `new mexico, new jersey, new england, new south wales, mid-size, mid-sized, medium-size, medium-sized,
		 recently founded, newly founded, recently started, recently established`,

	{role: cue, field: industries, trailing: true}: `industry, industries, sector, sectors, space, vertical, verticals`,
	{role: cue, field: technologies}: `use, uses, used, using, run, runs, running, built on, built with, powered by, stack, tech stack, technology,
		technologies, deploy, deploys, deployed, adopted, rely on, relies on, relying on, users of, customers of, hosted on,
		leverage, leverages, leveraging, utilize, utilizes, utilizing, utilise, utilises, utilising, adopting, deploying, implemented, installed, depend on, depends on`,
	{role: cue, field: technologies, trailing: true}: `users, customers`,
	{role: cue, field: products}: `sell, sells, selling, make, makes, making, offer, offers, offering, produce, produces, producing, provide,
		provides, providing, build, builds, building, manufacture, manufactures, manufacturers of, supply, supplies, supplying, develop, develops, developing, product, products`,
	{role: cue, field: products, trailing: true}: `maker, makers, vendor, vendors, provider, providers, supplier, suppliers, producer, producers, sellers`,
	{role: cue, field: hashtags}:                 `tag, tags, tagged, tagged with, hashtag, hashtags, labelled, labeled`,
	{role: cue, field: skills}:                   `skilled, know, knows, knowing, experienced, proficient, speak, speaks, speaking, good at`,
	{role: cue, field: skills, trailing: true}: `skill, skills, developer, developers, devs, engineer, engineers, programmers, expert, experts,
		specialists, talent, experience, expertise, speakers`,
	{role: cue, field: mentioned, trailing: true}: `news, story, stories, scoop, scoops, article, articles, headlines, press, coverage, mentioned,
		mention, mentions, covered, featured, reported, reports, written about, in the media, made headlines, made the news, topic, topics`,
	{role: cue, field: topics}: `announced, announce, announcing, raised, raising, facing, faced, suffered, hit by, underwent, undergoing, going through, involved,
		went through, gone through, experiencing, affected by, dealing with`,

	{role: measure, field: headcount}: `headcount, head count, employee, employees, staff, people, person, persons, workers, workforce, fte, ftes,
		heads, team, team size, size, sized, company size, employ, employs, employed, employing, staffers, ppl, personnel, strong, staff members, team members`,
	{role: measure, field: revenue}: `revenue, revenues, turnover, sales, arr, earning, earn, earns, generating, generate, generates, turning over`,
	{role: measure, field: founded}: `founded, founding, established, est, started, created, formed, incorporated, set up, launched, born, dating from, been around`,

	{role: comparator, comparison: atLeast}: `at least, minimum, min, min., >=, no less than, no fewer than, not less than, not fewer than, no smaller than,
		not under, not below, since, starting from, no earlier than, not before, in or after, on or after, upwards of, greater than or equal to`,
	{role: comparator, comparison: above}: `more than, over, above, greater than, larger than, bigger than, higher than, exceeding, exceed, exceeds,
		in excess of, north of, >, after, later than, post`,
	{role: comparator, comparison: atMost}: `at most, maximum, max, max., <=, up to, no more than, not more than, no greater than, no larger than, no bigger than,
		not over, not above, not exceeding, capped at, no later than, not after, in or before, on or before, until, less than or equal to`,
	{role: comparator, comparison: below}:   `less than, fewer than, under, below, smaller than, lower than, sub, <, before, earlier than, prior to, pre`,
	{role: comparator, comparison: older}:   `older than`,
	{role: comparator, comparison: younger}: `younger than, newer than`,
	{role: comparator, comparison: between}: `between, ranging from`,
	{role: comparator, comparison: around}:  `around, roughly, approximately, approx, circa, ~`,
	{role: comparator, comparison: exactly}: `exactly, precisely, equal to`,
	{role: comparator, comparison: orMore}: `+, or more, or above, or over, or higher, or greater, or larger, or bigger, or later, or after, or newer,
		and up, and above, and over, and later, onwards, onward, upwards`,
	{role: comparator, comparison: orLess}: `or less, or fewer, or under, or below, or lower, or smaller, or earlier, or before, and under, and below, and earlier, tops`,
}

// cuedFields are where a value may go after a cue, best first. A company that uses a product does not sell it.
var cuedFields = map[field][]field{
	noField:      vocabularyFields,
	industries:   {industries, hashtags, products},
	technologies: {technologies, hashtags},
	products:     {products, industries, hashtags},
	hashtags:     {hashtags},
	skills:       {skills, industries},
	topics:       {topics, industries},
	mentioned:    {topics, industries, technologies, products, hashtags},
	headcount:    {skills, industries, technologies, products, topics, hashtags},
}
