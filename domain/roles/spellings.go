package roles

import (
	"slices"
	"strings"
)

// abbreviations stand for their first phrase. The other phrases mean the same.
var abbreviations = map[string]string{
	"ceo":       "chief executive officer, chief executive",
	"cfo":       "chief financial officer, chief finance officer",
	"chro":      "chief human resources officer",
	"cio":       "chief information officer",
	"ciso":      "chief information security officer",
	"cmo":       "chief marketing officer",
	"coo":       "chief operating officer, chief operations officer",
	"cto":       "chief technology officer, chief technical officer",
	"vp":        "vice president",
	"evp":       "executive vice president",
	"svp":       "senior vice president",
	"ned":       "non executive director",
	"gm":        "general manager",
	"cofounder": "co founder",
	"bizdev":    "business development, business dev",
	"hr":        "human resources",
	"it":        "information technology",
	"pr":        "public relations",
	"qa":        "quality assurance",
	"sdr":       "sales development representative",
	"bdr":       "business development representative",
	"sre":       "site reliability engineer",
	"swe":       "software engineer",
	"ux":        "user experience",
	"ui":        "user interface",
	"r&d":       "research & development, r & d",
	"m&a":       "mergers & acquisitions, m & a",
}

// ambiguous abbreviations give only the words that all their meanings share. So "CRO" finds a Chief Revenue Officer
// and a Chief Risk Officer, and neither of those finds a "CRO".
var ambiguous = map[string]struct{ spelled, meanings string }{
	"avp": {"avp vice president", "assistant vice president, associate vice president, area vice president"},
	"cvp": {"cvp vice president", "corporate vice president"},
	"gvp": {"gvp vice president", "group vice president, global vice president"},
	"rvp": {"rvp vice president", "regional vice president"},
	"cao": {"chief cao officer", "chief accounting officer, chief administrative officer, chief analytics officer"},
	"cbo": {"chief cbo officer", "chief business officer, chief brand officer"},
	"cco": {"chief cco officer", "chief commercial officer, chief compliance officer, chief creative officer, chief customer officer, chief communications officer, chief content officer"},
	"cdo": {"chief cdo officer", "chief data officer, chief digital officer, chief design officer, chief development officer"},
	"clo": {"chief clo officer", "chief legal officer, chief learning officer"},
	"cpo": {"chief cpo officer", "chief product officer, chief people officer, chief privacy officer, chief procurement officer"},
	"cro": {"chief cro officer", "chief revenue officer, chief risk officer"},
	"cso": {"chief cso officer", "chief strategy officer, chief security officer, chief scientific officer, chief sales officer"},
	"ed":  {"ed", "executive director"},
	"md":  {"md", "managing director, medical director"},
	"pm":  {"pm", "product manager, project manager, program manager, portfolio manager"},
}

// variants are other ways to write a word or two.
var variants = map[string]string{
	"adviser":           "advisor advisors",
	"assistant":         "asst",
	"associate":         "assoc",
	"business":          "biz",
	"chair":             "chairman chairmen chairwoman chairperson",
	"co chair":          "cochair cochairman",
	"communications":    "comms communication",
	"corporate":         "corp",
	"director":          "dir",
	"engineer":          "engr",
	"engineering":       "eng engg",
	"executive":         "exec",
	"international":     "intl",
	"junior":            "jr jnr",
	"management":        "mgmt",
	"manager":           "mgr",
	"marketing":         "mktg",
	"non executive":     "nonexecutive",
	"operations":        "ops",
	"president":         "pres",
	"program":           "programme",
	"representative":    "rep reps",
	"secretary":         "secretaries",
	"senior":            "sr snr",
	"tech lead":         "techlead",
	"team lead":         "teamlead",
	"technology":        "technologies",
	"vice chair":        "vicechair vicechairman",
	"vice president":    "vicepresident",
	"board of director": "bod",
}

// countable are the words whose plural in -s is the same word.
const countable = `account accountant administrator adviser analyst architect assistant associate attorney board chair chief
	consultant controller coordinator designer developer director editor engineer executive founder head intern investor
	lawyer lead leader manager marketer member mentor officer owner partner president product programmer recruiter
	representative researcher scientist specialist treasurer trustee writer`

// spellings gives the usual words for one that is written otherwise.
var spellings = func() map[string][]string {
	spelled := map[string][]string{}
	for word := range strings.FieldsSeq(countable) {
		spelled[word], spelled[word+"s"] = []string{word}, []string{word}
	}
	for usual, others := range variants {
		for other := range strings.FieldsSeq(others) {
			spelled[other] = strings.Fields(usual)
		}
	}
	add := func(short, long string) {
		words := wordsOf(long)
		spelled[short] = words
		if len(words) > 1 && spelled[words[len(words)-1]] != nil {
			spelled[short+"s"] = words
		}
	}
	for short, phrases := range abbreviations {
		first, _, _ := strings.Cut(phrases, ",")
		add(short, first)
	}
	for short, each := range ambiguous {
		add(short, each.spelled)
	}
	return spelled
}()

// phrase is a run of words that gives more words to a title.
type phrase struct{ words, gives []string }

func (p phrase) begins(tokens []token) bool {
	if len(tokens) < len(p.words) {
		return false
	}
	for i := 1; i < len(p.words); i++ {
		if tokens[i].word != p.words[i] || tokens[i].gap == stop {
			return false
		}
	}
	return true
}

// phrasesFrom lists the phrases by their first word.
var phrasesFrom = func() map[string][]phrase {
	from := map[string][]phrase{}
	add := func(phrases string, gives []string) {
		for text := range strings.SplitSeq(phrases, ",") {
			words := wordsOf(text)
			from[words[0]] = append(from[words[0]], phrase{words, gives})
		}
	}
	for short, phrases := range abbreviations {
		// Single letters and "dev" say too little to be given to the other forms, so those forms give the full words.
		gives := slices.DeleteFunc(wordsOf(phrases), func(word string) bool { return len(word) == 1 || word == "dev" })
		add(phrases, append(gives, short))
	}
	for short, each := range ambiguous {
		add(each.meanings, []string{short})
	}
	return from
}()

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !inWord(r) })
}
