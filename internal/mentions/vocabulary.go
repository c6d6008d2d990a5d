package mentions

import (
	_ "embed" // for the word list
	"strings"
	"sync"
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		members[w] = true
	}
	return members
}

// The lists hold words' keys, so "co" also stands for "company".
var (
	// connectives stand in lower case inside names.
	connectives = set(`of the and for in on at to a an de del della der den di da do dos du des la le el al van von bin ibn y et und`)

	functionWords = set(`a about above according across after against ago all along also although am amid among an and another any
		are around as at be because been before behind being below beside besides between beyond both but by can could despite did
		do does during each earlier either even ever every except few for from had has have he hence her here him his how however i
		if in including inside instead into is it its just last later less like many may me meanwhile might more moreover most much
		must my near neither never nevertheless next no nor not now of off on once only onto or other our out outside over per
		perhaps several shall she should since so some soon still such than that the their them then there therefore these they this
		those though through throughout thus to today together tomorrow tonight too toward towards under unless unlike until up upon
		versus very via vs was we were what when whenever where whereas whether which while who whom whose why will with within
		without would yes yesterday yet you your`)

	calendarWords = set(`monday tuesday wednesday thursday friday saturday sunday january february march april may june july
		august september october november december`)

	// abbreviations end in a dot that does not end a sentence.
	abbreviations = set(`mr mrs ms dr prof st mt ft gen sen rep gov lt col sgt capt adm rev hon bros intl univ dept`)
	honorifics    = set(`mr mrs ms miss mx dr prof professor sir dame hon honorable honourable rev`)
	generations   = set(`jr sr ii iii iv`)
	degrees       = set(`md ph phd cpa cfa esq jd mba mph dds dvm mp qc kc obe cbe mbe ret`)

	// offices are the titles of members of a government.
	offices = set(`minister secretary senator sen chancellor premier governor gov mp congressman congresswoman representative rep pm`)

	// roles stand between an organisation and a person: "Acme Chief Executive Jane Doe".
	roles = set(`president chairman chairwoman chair chairperson chief ceo cfo coo cto cio vp executive officer director manager
		managing founder cofounder owner boss head leader spokesman spokeswoman spokesperson vice senior deputy acting interim former
		treasurer editor correspondent reporter analyst administrator commissioner ambassador judge justice mayor lord lady baroness
		king queen prince princess pope sheikh col lt sgt capt adm gen`)

	// nameOpeners begin longer names so often that their capital counts even at the start of a sentence.
	nameOpeners = set(`air bank north south east west northern southern eastern western central new old great greater upper lower
		royal national international federal united first general grand port fort lake mount cape saint st san radio team hotel
		pacific atlantic global standard real sky virgin golden red blue green black white big little uss hms hurricane operation`)

	// prefixes join a name with a hyphen and leave it whole.
	prefixes = set(`anti pro ex non pre post`)

	// locatives come before places.
	locatives = set(`in near across throughout`)

	// regions follow the names of towns: the states and provinces of North America, Britain and Australia.
	regions = set(`alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois
		indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska
		nevada newhampshire newjersey newmexico newyork northcarolina northdakota ohio oklahoma oregon pennsylvania rhodeisland
		southcarolina southdakota tennessee texas utah vermont virginia washington westvirginia wisconsin wyoming dc alberta
		britishcolumbia manitoba ontario quebec saskatchewan england scotland wales queensland tasmania`)

	// placeOpeners turn a person's name into a place's or a ship's.
	placeOpeners = set(`port fort lake mount cape camp uss hms`)

	// givenNames tell "Gerald Ford" from "Detroit's Ford". A name that is missing only weakens that test.
	givenNames = set(`aaron abdul adam ahmed alan albert alex alexander ali alice amanda amy andrew andy angela ann anna anne anthony
		arthur barbara barry ben benjamin betty bill billy bob bobby brad brian bruce carl carlos carol catherine charles charlie
		chris christine christopher craig dan daniel dave david deborah dennis diana dick donald donna doug douglas ed edward
		elizabeth emily emma eric francis frank fred gary george gerald gordon graham greg hans harold harry helen henry howard ian
		jack jacob james jane janet jason jean jeff jeffrey jennifer jeremy jerry jessica jim jimmy joan joe john jonathan jose
		joseph joshua juan judith julia julie justin karen kate katherine keith ken kenneth kevin kim larry laura lawrence lee linda
		lisa louis luis margaret maria marie mark martin mary matt matthew michael michelle mike mohamed mohammed muhammad nancy neil
		nicholas nick nicole oliver pamela patricia patrick paul peter phil philip pierre rachel ralph raymond rebecca richard rick
		rob robert roger ron ronald roy ruth ryan sam samuel sandra sarah scott sean sharon simon stephen steve steven stuart susan
		ted terry thomas tim timothy todd tom tony victor vincent walter warren wayne william`)

	// institutions head names that go on with "of": "Bank of New Zealand".
	institutions = set(`university college school academy institute museum bank church cathedral republic kingdom state states city
		county province district isle gulf bay sea battle treaty order society association federation union league council court
		department ministry house hall library`)

	// deeds are what news reports an organisation as doing.
	deeds = set(`said says say announced announces reported reports unveiled unveils launched launches released releases acquired
		acquires bought buys sold sells agreed agrees sued sues filed files hired hires fired posted posts declined denied denies
		confirmed confirms stated claimed claims plans planned expects expected recalled recalls introduced opened opens appointed
		named told warned employs owns paid pays raised raises`)

	// belongings follow an organisation's name: "Apple shares".
	belongings = set(`shares stock shareholders stores store employees workers staff executives customers spokesman spokeswoman
		spokesperson ceo cfo chairman chief founder executive boss headquarters earnings magazine newspaper`)

	// descriptions come before one: "the retailer Target".
	descriptions = set(`co firm retailer insurer maker manufacturer giant rival competitor chain brand airline carrier automaker
		carmaker lender utility startup conglomerate group publisher broadcaster magazine newspaper journal website supplier`)
)

// englishList holds the stems of ordinary English words; english.LICENSE says where they come from.
//
//go:embed english.txt
var englishList string

var english = sync.OnceValue(func() map[string]bool { return set(englishList) })

// endings turn an inflected word into the stems that it may come from.
var endings = [][2]string{
	{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}, {"ing", ""}, {"ing", "e"}, {"ly", ""},
}

// isOrdinary reports whether English writes the word in lower case.
func isOrdinary(key string) bool {
	const shortestStem = 3
	words := english()
	if words[key] {
		return true
	}
	for _, ending := range endings {
		if stem, ok := strings.CutSuffix(key, ending[0]); ok && len(stem) >= shortestStem && words[stem+ending[1]] {
			return true
		}
	}
	return false
}

func isFunctionWord(w *word) bool { return functionWords[w.key] && w.shape != upper }

func isTitle(key string) bool { return roles[key] || offices[key] || honorifics[key] }
