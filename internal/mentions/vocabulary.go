package mentions

import (
	"strings"

	"interlock/domain/names"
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
		britishcolumbia manitoba newbrunswick newfoundland novascotia ontario quebec saskatchewan england scotland wales queensland tasmania newsouthwales america americas
		latinamerica middleeast westbank`)

	// placeOpeners turn a person's name into a place's or a ship's.
	placeOpeners = set(`port fort lake mount cape camp uss hms`)

	// nationalities are listed, since endings would take in Erdogan and Nardelli.
	nationalities = set(`afghan african albanian algerian american angolan arab argentine argentinian armenian asian australian
		austrian bangladeshi belarusian belgian bolivian bosnian brazilian british bulgarian burmese cambodian canadian caribbean
		chilean chinese colombian congolese croatian cuban cypriot czech danish dutch ecuadorian egyptian emirati english estonian
		ethiopian european fijian filipino finnish french georgian german ghanaian greek haitian hebrew arabic latin hindi honduran hungarian icelandic indian
		indonesian iranian iraqi irish israeli italian jamaican japanese jordanian kazakh kenyan korean kurdish kuwaiti latvian
		lebanese liberian libyan lithuanian malaysian mexican moroccan nepalese nepali nigerian norwegian pakistani palestinian
		peruvian philippine polish portuguese qatari romanian russian rwandan saudi scottish serbian singaporean slovak slovenian
		somali soviet spanish sudanese swedish swiss syrian taiwanese tanzanian thai tibetan tunisian turkish ugandan uk ukrainian us
		uzbek venezuelan vietnamese welsh yemeni zambian zimbabwean`)

	// bodies are what an organisation that is no business calls itself. It often goes by its initials or its first word.
	bodies = set(`administration agency alliance army assembly association authority board broadcasting bureau center church
		club coalition college commission committee conference congress council court department federation force foundation front
		government institute institution laboratory league ministry movement museum navy office organization parliament party police
		presse school senate society union university`)

	// lowerEndings close a name, with or without their capital: "the Labour party".
	lowerEndings = set(`party army navy police government store`)

	// holders close the name of a firm's parent, which news hardly tells from it.
	holders = set(`group holding holdings`)

	// descriptors close a firm's full name, and are often left out.
	descriptors = set(`group holding holdings international worldwide global enterprises industries brands partners systems
		technologies technology solutions services stores motor motors financial investments pharmaceuticals communications
		laboratories labs networks platforms media entertainment`)

	// firmWords close the name of a firm, and not of its product: "Delta Dental", but not "Microsoft Windows".
	firmWords = set(`air airlines airways bank bancorp capital chemical chemicals construction dental electric electronics energy
		engineering estates foods gas health healthcare homes hotels insurance life logistics marine medical mining mobile oil petroleum
		pharma pictures power properties realty records resources securities shipping steel studios telecom ventures water works`)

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

func isFunctionWord(w *word) bool { return functionWords[w.key] && w.shape != upper }

func isTitle(key string) bool { return roles[key] || offices[key] || names.IsHonorific(key) }
