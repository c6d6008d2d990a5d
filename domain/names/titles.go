package names

// The lists hold folded words without dots.
var (
	honorifics = set(`mr mrs ms miss mx dr drs prof professor sir dame hon honorable honourable rt rev revd reverend fr rabbi
		gen adm lt ltg col maj capt sgt cmdr brig radm vadm admiral colonel lieutenant captain brigadier
		sen senator gov governor rep amb ambassador mme mlle herr frau dott ing shri smt`)
	// doubtfulHonorifics are also names, or belong to the name that a peer goes by.
	doubtfulHonorifics = set(`the right rear vice major general judge justice lord lady baron baroness gen sen hon ing col`)

	credentials = set(`md phd dphil edd psyd pharmd scd dsc drph dds dmd dvm mbbs mbchb jd llm llb lld esq esquire mba mph mpa msc bsc
		cpa cfa cfp cma fca aca acca cpcu clu chfc pmp sphr peng rn rph facp facs facc frcp frcs frs faia freng
		mp mep msp qc kc obe cbe mbe kbe dbe kcb kcmg ret retd retired usa usn usaf usmc uscg`)
	// doubtfulCredentials are also names, so they count only after a comma or with their dots.
	doubtfulCredentials = set(`do ma ba bs ms pe ra ca od dba ao ac am oc cm pc`)

	generations = set(`jr sr jnr snr ii iii iv 2nd 3rd 4th`)

	// particles begin surnames.
	particles = set(`van von de del della der den di da dos du la le el al ten ter st saint mac mc bin ibn abu`)
)

// IsHonorific reports whether a folded word without dots is a title that stands before a name: "dr", "sir", "gen".
func IsHonorific(word string) bool { return honorifics[word] }

// IsCredential reports whether a folded word without dots is a degree or an honour that follows a name: "phd", "obe", "ret".
// Those that are also common names or words, such as "ma" and "do", are left out.
func IsCredential(word string) bool { return credentials[word] && word != "usa" && word != "retired" }

// IsGeneration reports whether a folded word without dots tells a son from his father: "jr", "iii". "v" may be an initial, and is left out.
func IsGeneration(word string) bool { return generations[word] }
