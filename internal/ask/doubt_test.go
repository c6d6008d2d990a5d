package ask

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoConditionTurnsIntoItsOpposite(t *testing.T) {
	known := testVocabulary(t)
	for denied, wordings := range map[string][]string{
		"France": {
			"abroad from France", "outside France", "outside of France", "rather than France", "apart from France", "anywhere but France",
			"far from France", "foreign to France", "elsewhere than in France", "with the exception of France", "in lieu of France",
			"that pulled out of France", "boycotting France", "with no dealings with France", "excl. France", "w/o France",
			"with country ≠ France", "with country <> France", "-France", "!France", "but those in France", "excluding, of course, France",
			"(France not included)", "(France and Spain excluded)", "(France aside)", "ABROAD FROM France",
		},
		"AWS": {
			"that no longer use AWS", "that use AWS no longer", "that used AWS but not anymore", "that used AWS but have since stopped",
			"shunning AWS", "in Berlin shunning AWS", "that refuse to use AWS", "that gave up on AWS", "unfamiliar with AWS", "that once used AWS",
			"with an aversion to AWS", "except those in France using AWS", "that are non-AWS", "that are anti-AWS", "that are AWS-less", "where AWS is banned", "where AWS isn't popular",
		},
		"500":     {"short of 500 employees", "with headcount ≯ 500", "unable to reach 500 employees"},
		"layoffs": {"untouched by layoffs", "spared from recent layoffs", "that escaped layoffs", "with 0 layoffs"},
	} {
		for _, wording := range wordings {
			answer := interpretByRules("banks "+wording, known, today)
			// A negation that follows its condition may reach the subject too.
			assert.Contains(t, []string{`{"industries":["banking"]}`, `{}`}, asJSON(t, answer.Filter), wording)
			assert.Contains(t, strings.Join(answer.Ignored, "|"), denied, wording)
		}
	}
}

func TestDoubtReachesNoFurtherThanItMust(t *testing.T) {
	known := testVocabulary(t)
	const frenchBanks = `{"countries": ["FR"], "industries": ["banking"]}`
	for question, want := range map[string]string{
		"banks abroad from France":                        `{"industries": ["banking"]}`,
		"all banks but French ones":                       `{"industries": ["banking"]}`,
		"banks, France and Spain excluded":                `{"industries": ["banking"]}`,
		"Banks Abroad From France":                        `{"industries": ["banking"]}`,
		"don't show me banks in France":                   `{}`,
		"French companies in the field of banking":        frenchBanks,
		"banks shunning AWS in France":                    frenchBanks,
		"fast-growing French banks":                       frenchBanks,
		"French mid-sized banks":                          frenchBanks,
		"Paris-based banks in France":                     frenchBanks,
		"banks situated in France":                        frenchBanks,
		"banks with offices in France":                    frenchBanks,
		"which banks in France are not profitable":        frenchBanks,
		"top 10 banks in France":                          frenchBanks,
		"French companies in the booming banking sector":  frenchBanks,
		"banks in San Francisco using AWS":                `{"industries": ["banking"], "technologies": ["aws"]}`,
		"banks that are profitable with over 50 staff":    `{"industries": ["banking"], "headcount": {"min": 51}}`,
		"all banks with over 50 but fewer than 500 staff": `{"industries": ["banking"], "headcount": {"min": 51, "max": 499}}`,
	} {
		assert.JSONEq(t, want, asJSON(t, interpretByRules(question, known, today).Filter), question)
	}
}
