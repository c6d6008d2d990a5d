package names

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFoldJoinsVariants(t *testing.T) {
	for _, pair := range [][2]string{
		{"Nestlé", "NESTLE"}, {"Straße", "strasse"}, {"Łódź Ørsted", "lodz orsted"}, {"İş", "is"}, {"Nguyễn", "nguyen"}, {"Ａｃｍｅ Ⅱ", "acme ii"},
		{"Nor\u00advan\u200btis", "norvantis"}, {"Οδός", "ΟΔΟΣ"}, {"Пётр", "петр"}, {"Ива\u0301н", "иван"},
		{"بانک کیمیاگر", "بانك كيمياگر"}, {"بانـک", "بانک"}, {"أَحْمَد", "احمد"}, {"شركة", "شركه"}, {"مصطفى", "مصطفي"}, {"ﺑﻨﻚ", "بنك"}, {"٢۴", "24"},
		{"שָׁלוֹם", "שלום"}, {"ﾊﾞﾝﾄﾞｳ", "バンドウ"}, {"ハ゛", "バ"}, {"\u1112\u1161\u11ab", "한"},
	} {
		assert.Equal(t, Fold(pair[1]), Fold(pair[0]))
	}
	assert.Equal(t, "バйї한", Fold("ﾊﾞЙЇ한"))
}

func TestFoldKeepsOtherLettersApart(t *testing.T) {
	for _, pair := range [][2]string{{"ハ", "バ"}, {"バ", "パ"}, {"й", "и"}, {"ї", "і"}, {"ў", "у"}, {"कमल", "कुमल"}, {"कमला", "किमला"}, {"กน", "กิน"}, {"ไม่", "ไม้"}} {
		assert.NotEqual(t, Fold(pair[1]), Fold(pair[0]))
	}
}

func TestParseCompany(t *testing.T) {
	for name, want := range map[string]Company{
		"Acme":                      {Core: "Acme"},
		" Pellam Bros., Inc. ":      {Core: "Pellam Bros.", Form: "inc"},
		"Acme Corporation":          {Core: "Acme", Form: "corp"},
		"Pellam & Co.":              {Core: "Pellam", Form: "co"},
		"Acme Co.,Ltd.":             {Core: "Acme", Form: "ltd"},
		"Acme (Pty) Ltd":            {Core: "Acme", Form: "ltd"},
		"Holzner GmbH & Co. KG":     {Core: "Holzner", Form: "kg"},
		"Nordvik Spa Ltd":           {Core: "Nordvik Spa", Form: "ltd"},
		"Wistar sp. z o. o.":        {Core: "Wistar", Form: "spzoo"},
		"Korbex Spółka Akcyjna":     {Core: "Korbex", Form: "sa"},
		"Tavira, S.A. de C.V.":      {Core: "Tavira", Form: "sa"},
		"Dravik d.o.o.":             {Core: "Dravik", Form: "doo"},
		"Dravik Doo":                {Core: "Dravik Doo"},
		"Acme U. S. A.":             {Core: "Acme U. S. A."},
		"Acme (Pellam Inc)":         {Core: "Acme (Pellam Inc)"},
		"DRH PUBLIC LTD CO":         {Core: "DRH", Form: "plc"},
		"HALCO CORP /DE/":           {Core: "HALCO", Form: "corp"},
		"TREVO INC/NEW":             {Core: "TREVO", Form: "inc"},
		"Halco Company (The)":       {Core: "Halco", Form: "co"},
		"AB/CD":                     {Core: "AB/CD"},
		"The Limited, Inc.":         {Core: "The Limited", Form: "inc"},
		"LLC":                       {Core: "LLC"},
		"株式会社":                      {Core: "株式会社"},
		"ООО «Велтранс»":            {Core: "Велтранс", Form: "llc", Leading: "ООО"},
		`Joint Stock Company "Kel"`: {Core: "Kel", Form: "jsc", Leading: "Joint Stock Company"},
		"PT Sarimas Tbk":            {Core: "Sarimas", Form: "pt", Leading: "PT"},
		"AB Norrvik":                {Core: "Norrvik", Form: "ab", Leading: "AB", Unsure: true},
		"SAS Tessel Inc.":           {Core: "SAS Tessel", Form: "inc"},
		"As You Wish":               {Core: "As You Wish"},
		"A. O. Pellam":              {Core: "A. O. Pellam"},
		"株式会社ミナトヤ":                  {Core: "ミナトヤ", Form: "kk", Leading: "株式会社"},
		"青岚科技股份有限公司":                {Core: "青岚科技", Form: "ltd"},
		"(주)한빛소재":                   {Core: "한빛소재", Form: "ltd", Leading: "(주)"},

		"Holzner Gesellschaft mit beschränkter Haftung": {Core: "Holzner", Form: "gmbh"},
	} {
		assert.Equal(t, want, ParseCompany(name), name)
	}
}

func TestLegalFormsInRunningText(t *testing.T) {
	for word := range strings.FieldsSeq("inc corporation companies gmbh sa as kk bhd tbk aktiengesellschaft") {
		assert.True(t, IsLegalForm(word), word)
	}
	for word := range strings.FieldsSeq("ad na pc doo too cia sia pt private group") {
		assert.False(t, IsLegalForm(word), word)
	}
	assert.True(t, IsLeadingLegalForm("ооо"))
	assert.False(t, IsLeadingLegalForm("inc"))
}

func TestEachSpellingHasOneForm(t *testing.T) {
	tokens := map[string]string{}
	for token, spellings := range legalForms {
		for spelling := range strings.SplitSeq(spellings, ", ") {
			key := string(appendKey(nil, spelling))
			assert.Contains(t, []string{"", token}, tokens[key], spelling)
			tokens[key] = token
		}
	}
}

func TestParsePerson(t *testing.T) {
	for name, want := range map[string]Person{
		"Jane  Doe":                       {Name: "Jane Doe"},
		"Tolliver Jr., Marcus":            {Name: "Marcus Tolliver", Generation: "Jr."},
		"Ashgrove, Denton, Jr.":           {Name: "Denton Ashgrove", Generation: "Jr."},
		"Ashgrove, Denton III":            {Name: "Denton Ashgrove", Generation: "III"},
		"Warrick Pellow, V":               {Name: "Warrick Pellow", Generation: "V"},
		"Warrick Pellow V":                {Name: "Warrick Pellow", Generation: "V"},
		"Pellow, Warrick V":               {Name: "Warrick V Pellow"},
		"Ma, Corwin":                      {Name: "Corwin Ma"},
		"Do, Linh":                        {Name: "Linh Do"},
		"Brannock, Ed":                    {Name: "Ed Brannock"},
		"Brannock, J.D.":                  {Name: "J.D. Brannock"},
		"van der Oost, M.D.":              {Name: "M.D. van der Oost"},
		"Lloyd Tennick, Andrew":           {Name: "Andrew Lloyd Tennick"},
		"Tennick, Dr. Pia, PhD":           {Name: "Pia Tennick"},
		"Linh Thi Do":                     {Name: "Linh Thi Do"},
		"Paul Obame Mba":                  {Name: "Paul Obame Mba"},
		"Dr. Jane Doe, M.D., Ph. D.":      {Name: "Jane Doe"},
		"Jane Doe CPA":                    {Name: "Jane Doe"},
		"Jane Doe, DACVP":                 {Name: "Jane Doe"},
		"Jane Doe, Treasurer":             {Name: "Jane Doe", Qualifier: "Treasurer"},
		"Gen. Ames Tolliver (USA, Ret.)":  {Name: "Ames Tolliver"},
		"The Rt Hon Sir Ames Tolliver MP": {Name: "Ames Tolliver"},
		"Dr. Doe":                         {Name: "Dr. Doe"},
		"M.S. Ravi Tennick":               {Name: "M.S. Ravi Tennick"},
		"Lord Pellow of Kestwick":         {Name: "Lord Pellow of Kestwick"},
		"Thaddeus 'Tad' Wexcombe":         {Name: "Thaddeus Wexcombe", Nickname: "Tad"},
		"Cornelia “Nell” O'Farrow, Jr.":   {Name: "Cornelia O'Farrow", Nickname: "Nell", Generation: "Jr."},
		"Bertram (Bert) Oakhollow":        {Name: "Bertram Oakhollow", Nickname: "Bert"},
		"Oakhollow, Robert (Bob)":         {Name: "Robert Oakhollow", Nickname: "Bob"},
		"Jane Doe (politician)":           {Name: "Jane Doe", Qualifier: "politician"},
		"Piet van 't Oost":                {Name: "Piet van 't Oost"},
		"(unknown)":                       {Name: "(unknown)"},
	} {
		assert.Equal(t, want, ParsePerson(name), name)
	}
}

func TestPlainNamesAreParsedWithoutAllocating(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		ParsePerson("Jane Q. Doe")
		ParseCompany("Kestwick Marine Holdings, Inc.")
	}))
}

func TestWordLists(t *testing.T) {
	assert.ElementsMatch(t, []string{"robert", "rob", "bobby"}, Nicknames("bob"))
	assert.Subset(t, Nicknames("pat"), []string{"patrick", "patricia"})
	assert.NotContains(t, Nicknames("patrick"), "patricia")
	for word := range strings.FieldsSeq("john manmohan giuseppe jurgen сергей") {
		assert.True(t, IsGivenName(word), word)
	}
	assert.False(t, IsGivenName("the"))
	assert.InEpsilon(t, 0.01, SurnameShare("smith"), 0.3)
	assert.Greater(t, SurnameShare("singh"), 100*SurnameShare("tolliver"))
	assert.Greater(t, GivenShare("john"), 100*GivenShare("thaddeus"))
	assert.Zero(t, SurnameShare("wexcombe"))
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{`Dr. A "B" (C) Doe, Jr., Ph. D.`, "ООО «Х» & Co /DE/", "㈱ﾊﾞ", ", /"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		company, person, blank := ParseCompany(name), ParsePerson(name), strings.TrimSpace(name) == ""
		require.Contains(t, name, company.Core)
		require.Equal(t, blank, company.Core == "")
		require.Equal(t, blank, person.Name == "")
	})
}
