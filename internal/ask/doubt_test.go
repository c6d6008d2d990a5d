package ask

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/store/testdb"
)

func TestNoConditionTurnsIntoItsOpposite(t *testing.T) {
	service := newService(loadGraph(t, testdb.Embedded(t)), Options{})
	plainly := map[string]string{"France": "not in France", "AWS": "not using AWS", "500": "not over 500 employees", "layoffs": "with no layoffs"}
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
			"that are AWS skeptics", "with AWS fatigue",
		},
		"500":     {"short of 500 employees", "with headcount ≯ 500", "unable to reach 500 employees"},
		"layoffs": {"untouched by layoffs", "spared from recent layoffs", "that escaped layoffs", "with 0 layoffs"},
	} {
		for _, wording := range wordings {
			answer := mustAsk(t, service, "banks "+wording)
			if !strings.Contains(strings.Join(answer.Ignored, "|"), denied) {
				assert.Equal(t, brief(t, mustAsk(t, service, "banks "+plainly[denied])), brief(t, answer), wording)
				continue
			}
			// A turn that follows its condition may reach the subject too.
			answer.Filter.Cities = nil
			assert.Contains(t, []domain.CompanyFilter{mustAsk(t, service, "banks").Filter, {}}, answer.Filter, wording)
		}
	}
}
