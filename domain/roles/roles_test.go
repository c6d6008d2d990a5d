package roles_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/roles"
)

func passes(title, wanted string) bool {
	held := roles.Words(title)
	return !slices.ContainsFunc(roles.Words(wanted), func(word string) bool { return !slices.Contains(held, word) })
}

func TestSpellingsOfOneTitleGiveTheSameWords(t *testing.T) {
	for _, same := range [][]string{
		{"CTO", "c.t.o.", "Chief Technology Officer", "chief technical officer", "CTOs", "ＣＴＯ", "C\u200bTO"},
		{"CEO", "Chief Executive", "The Chief Executive Officer (CEO)"},
		{"SVP, HR", "Sr. V.P. of Human Resources", "Senior Vice-President - HR", "Sr.VP HR"},
		{"V.P.Sales", "vice president of sales"},
		{"Cofounder & Chairwoman", "Co-Founder and Chair", "chairman+co founder"},
		{"Advisors", "adviser"},
		{"R&D Engineers", "Research and Development Engineer"},
		{"Node.js Developer, Zürich", "nodejs developers zurich"},
	} {
		for _, title := range same[1:] {
			assert.ElementsMatch(t, roles.Words(same[0]), roles.Words(title), title)
		}
	}
	require.Equal(t, []string{"head", "c++", "c#"}, roles.Words("Head of the C++ & C#"))
	require.Empty(t, roles.Words("@ * of &"))
}

func TestWhatAFilterFinds(t *testing.T) {
	for _, c := range []struct {
		wanted, title string
		passes        bool
	}{
		{"founder", "Cofounder", true},
		{"VP", "EVP Sales", true},
		{"CTO", "Chief Product and Technology Officer", true},
		{"CRO", "Chief Risk Officer", true},
		{"CRO", "Chief Revenue Officer", true},
		{"chief", "CRO", true},
		{"PM", "Product Manager", true},
		{"Chief Revenue Officer", "CRO", false},
		{"Managing Director", "Physician, MD", false},
		{"CEO", "Executive Vice President and Chief Operating Officer", false},
		{"CTO", "Chief Financial Officer, Technology Group", false},
		{"executive director", "Founder and Exec. Director", true},
		{"executive director", "CEO & Director", false},
		{"executive director", "Non-exec Director", false},
		{"NED", "Non-Executive Director", true},
		{"CMO", "Chief Medical Officer", false},
		{"CIO", "Chief Information Security Officer", false},
		{"VP", "Vice Chair and President", false},
		{"cofounder", "Founder and Co-CEO", false},
		{"C#", "C++ Developer", false},
		{"engineer", "VP Engineering", false},
	} {
		assert.Equal(t, c.passes, passes(c.title, c.wanted), "%+v", c)
	}
}

func TestSeniorities(t *testing.T) {
	for want, titles := range map[string][]string{
		"BOARD": {"Director", "Lead Independent Director", "Non-Executive Director, Europe", "Vice Chairman", "Member of the Board of Directors",
			"Director, Audit Committee", "Director (Independent)", "Trustee", "Director at Northwind", "Chair and former CEO", "Director, Investor",
			"Class II Director", "Director since 2010", "Nominee Director", "NED"},
		"BOARD CHIEF":          {"Chairman, President and CEO", "CEO & Director", "Director, CEO"},
		"BOARD FOUNDER":        {"Founder and Director", "Director Founder"},
		"FOUNDER":              {"Cofounder and Engineer", "Founding Partner", "Founder, ex-CTO"},
		"FOUNDER CHIEF":        {"Co-founder & CEO", "Founding CTO", "Founder CEO"},
		"CHIEF":                {"CRO", "President", "Managing Director", "Managing Partner", "General Counsel", "Chief Product and Technology Officer", "Deputy CFO"},
		"CHIEF VICE_PRESIDENT": {"EVP and COO"},
		"VICE_PRESIDENT":       {"Assistant Vice President", "V.P., Partner Sales", "AVP", "VP of Product Managers", "VP Go-to-Market"},
		"DIRECTOR": {"Director of Sales", "Director, Sales", "Sales, Director", "Art Director", "Senior Director", "Executive Director", "Head of Growth",
			"Managing Director, Nordics", "Director / Head of Brand", "Director, Office of the CEO", "Director, Partner Marketing", "Editor in Chief"},
		"MANAGER": {"Product Manager", "Tech Lead", "GM", "Job Board Manager"},
		"ADVISER": {"Advisory Board Member", "Board of Advisors", "Chair, Advisory Board", "Chairman of the Advisory Board", "Adviser to the Board", "Board Advisor", "Consultant"},
		"STAFF": {"Assistant to the CEO", "Assistant to the Chairman and CEO", "CEO's Assistant", "Founder's Associate", "Account Executive", "Founding Engineer",
			"Lead Developer", "Member of Technical Staff", "Financial Advisor", "Deputy General Counsel", "Circuit Board Designer", "Loan Officer", "Product Owner"},
		"": {"", "Partner", "Former CEO", "Chairman Emeritus", "Chief of Staff", "Chief of Staff to the CEO", "Office of the President", "Board Observer", "Investor", "MD", "Sales", "Director Nominee"},
	} {
		for _, title := range titles {
			got, _ := roles.Read(title)
			assert.Equal(t, "["+want+"]", fmt.Sprint(got), title)
		}
	}
}

func TestFunctions(t *testing.T) {
	for want, titles := range map[string][]string{
		"GENERAL_MANAGEMENT":  {"CEO", "President", "General Manager", "Managing Director"},
		"ENGINEERING":         {"CTO", "Founding Engineer", "VP R&D", "IT Director", "Engineer at Northwind Finance"},
		"ENGINEERING PRODUCT": {"Chief Product and Technology Officer"},
		"PRODUCT":             {"Product Manager", "Product Owner"},
		"SALES":               {"Account Executive", "Vice President, Biz Dev", "Chief Revenue Officer"},
		"SALES MARKETING":     {"Head of Sales & Marketing"},
		"MARKETING":           {"CMO", "Product Marketing Manager", "PR Lead"},
		"FINANCE":             {"CFO", "Treasurer"},
		"OPERATIONS":          {"COO", "Head of Supply Chain"},
		"PEOPLE":              {"HR Manager", "People Operations", "Technical Recruiter"},
		"LEGAL":               {"General Counsel"},
		"":                    {"Founder", "Director", "CRO", "CPO", "Assistant to the CFO", "Former CTO", "Head of Financial Services", "Chief Medical Officer"},
	} {
		for _, title := range titles {
			_, got := roles.Read(title)
			assert.Equal(t, "["+want+"]", fmt.Sprint(got), title)
		}
	}
}

func FuzzAnyTitleIsRead(f *testing.F) {
	for _, title := range []string{"@chief", "a&", "x.", "to", "office of, director", "chief a & b", "c+\xff#", "advisory", "managing director", "director, to the", "á\u00a0b"} {
		f.Add(title)
	}
	f.Fuzz(func(t *testing.T, title string) {
		roles.Read(title)
		for _, word := range roles.Words(title) {
			require.False(t, word == "" || word[0] == '@' || strings.ContainsFunc(word, unicode.IsSpace), "%q", word)
		}
	})
}

func BenchmarkTitle(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		roles.Words("Co-founder and SVP of Sales")
		roles.Read("Co-founder and SVP of Sales")
	}
}
