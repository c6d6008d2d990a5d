package mentions_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// example is a cast joined by ";", a story with "¶" after any title, and the summary of its result.
type example struct{ cast, story, want string }

func run(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		title, body, titled := strings.Cut(e.story, "¶")
		if !titled {
			title, body = "", title
		}
		assert.Equal(t, e.want, summary(castOf(strings.Split(e.cast, ";")...).check(t, title, body)), e.story)
	}
}

func TestSpelling(t *testing.T) {
	run(t, []example{
		{"C:Acme", "Acme’s results beat Acme's plan.", "Acme=Acme,Acme"},
		{"C:Acme", "Acmeology, preAcme and www.acme.com.", ""},
		{"C:Acme", "😀 An Acme-owned, anti-Acme “Acme” plant.", "Acme=Acme,Acme,Acme"},
		{"C:Nestlé", "NESTLE, Nestle\u0301 and Nes\u00adtlé.", "Nestlé=NESTLE,Nestle\u0301,Nes\u00adtlé"},
		{"P:Jane Doe", "It was Jane\r\n  Doe, or Jane\u00a0Doe.", "Jane Doe=Jane\r\n  Doe,Jane\u00a0Doe"},
		{"P:Jane Doe", "Ask Jane\n\nDoe rabbits. Ask Jane. Doe left, as did Jane, Doe and jane doe.", ""},
		{"P:Jane Doe", "About Jane¶Doe was there.", ""},
		{"P:Jane Doe;C:Globex", "GLOBEX HIRES JANE DOE AS CHIEF¶", "Globex=GLOBEX; Jane Doe=JANE DOE"},
		{"P:Jane Doe;C:Globex", "Troubled Globex Hires Jane Doe Again¶", "Globex=Globex; Jane Doe=Jane Doe"},
		{"P:Conan O'Brien", "With Conan O’Brien’s help.", "Conan O'Brien=Conan O’Brien"},
		{"C:eBay;C:lululemon", "eBay sells lululemon. Ebay grew.", "eBay=eBay,Ebay; lululemon=lululemon"},
		{"C:nordvik shipping", "It hired Nordvik Shipping.", "nordvik shipping=Nordvik Shipping"},
		{"C:AT&T;C:Procter & Gamble", "At AT&T and Procter and Gamble.", "AT&T=AT&T; Procter & Gamble=Procter and Gamble"},
		{"C:3M", "It paid $55.3m.", ""},
		{"C:3M;C:7-Eleven;C:Yahoo!", "Both 3M and 7-Eleven use Yahoo! now.", "3M=3M; 7-Eleven=7-Eleven; Yahoo!=Yahoo!"},
		{"C:C++ Works", "She joined C++ Works.", "C++ Works=C++ Works"},
		{"C:McDonald's", "Old McDonald ate at McDonald’s.", "McDonald's=McDonald’s"},
		{"C:Газпром", "Вчера ГАЗПРОМ и «Газпром» выросли.", "Газпром=ГАЗПРОМ,Газпром"},
		{"C:トヨタ自動車;P:豊田章男", "昨日トヨタ自動車の豊田章男氏は述べた。", "トヨタ自動車=トヨタ自動車; 豊田章男=豊田章男"},
		{"C:삼성전자", "어제 삼성전자는 발표했다.", "삼성전자=삼성전자"},
		{"C:أرامكو السعودية", "قالت أرامكو السعودية اليوم", "أرامكو السعودية=أرامكو السعودية"},
	})
}

func TestLongerNames(t *testing.T) {
	run(t, []example{
		{"C:Air New Zealand;C:New Zealand", "She flew Air New Zealand.", "Air New Zealand=Air New Zealand"},
		{"C:New Zealand", "She flew Air New Zealand. Air New Zealand was late, said the Bank of New Zealand.", ""},
		{"C:New Zealand", "AIR NEW ZEALAND CUTS FLIGHTS¶", ""},
		{"C:New Zealand", "Yesterday New Zealand won.", "New Zealand=New Zealand"},
		{"P:John Howard", "The John Howard Society met Michael John Howard.", ""},
		{"P:Donald Trump", "He met Donald Trump Jr. there.", ""},
		{"C:Royce;C:Johnson", "Rolls-Royce and Johnson & Johnson.", ""},
		{"C:Boeing;C:Airbus", "The Boeing-Airbus feud.", "Airbus=Airbus; Boeing=Boeing"},
		{"C:Globex;P:Jane Doe", "On Monday Globex Chief Executive Jane Doe spoke.", "Globex=Globex; Jane Doe=Jane Doe"},
		{"M:Tony Blair", "British Prime Minister Tony Blair Tuesday spoke.", "Tony Blair=Tony Blair"},
		{"C:US ENERGY CORP", "He met US Energy Secretary Bodman.", ""},
	})
}

func TestShorterForms(t *testing.T) {
	run(t, []example{
		{"C:NOVAVAX INC", "Novavax rose. So did Novavax, Inc. later.", "NOVAVAX INC=Novavax,Novavax, Inc"},
		{"C:The Boeing Company", "Boeing, or The Boeing Co.", "The Boeing Company=Boeing,The Boeing Co"},
		{"C:Merck & Co., Inc.", "It sued Merck.", "Merck & Co., Inc.=Merck"},
		{"C:Nordvik A/S", "Nordvik and Nordvik A/S.", "Nordvik A/S=Nordvik,Nordvik A/S"},
		{"C:BANK OF AMERICA CORP", "At Bank of America.", "BANK OF AMERICA CORP=Bank of America"},
		{"C:Packaging Corp. of America", "At Packaging Corporation of America.", "Packaging Corp. of America=Packaging Corporation of America"},
		{"P:Alice Mak (politician)", "Alice Mak won.", "Alice Mak (politician)=Alice Mak"},
		{"P:Dr. Andrea Rich, M.D.", "Andrea Rich won.", "Dr. Andrea Rich, M.D.=Andrea Rich"},
		{"P:Doe, Jane", "Jane Doe won.", "Doe, Jane=Jane Doe"},
		{"P:George H. W. Bush", "George H.W. Bush won.", "George H. W. Bush=George H.W. Bush"},
		{"C:United States Department of State", "The US State Department agreed.", "United States Department of State=State Department"},
	})
}

func TestOrdinaryWords(t *testing.T) {
	const words = "C:Target|TARGET CORP;C:Southern|The Southern Company;C:PROGRESSIVE CORP;C:Apple Inc.;P:Brian C. Cornell@Target"
	run(t, []example{
		{words, "It set a target of 3%. Target practice began.", ""},
		{words, "In Southern California, and in Southern and Central Europe.", ""},
		{words, "Progressive voters stayed home, and he wooed Progressive voters as a Progressive.", ""},
		{words, "Inflation Target Missed¶", ""},
		{words, "SOUTHERN STATES MISS TARGET¶Southern towns flooded.", ""},
		{words, "She shops at Target.", "Target=Target"},
		{words, "Apple unveils a phone¶", "Apple Inc.=Apple"},
		{words, "Target Cuts Jobs¶The retailer Target is shrinking.", "Target=Target,Target"},
		{words, "Progressive Corp rose. Progressive is an insurer.", "PROGRESSIVE CORP=Progressive Corp,Progressive"},
		{words, "Target is shrinking, said Brian Cornell.", "Target=Target; Brian C. Cornell=Brian Cornell"},
		{"C:WHO", "Who said so? The WHO did.", "WHO=WHO"},
		{"C:Harris Corp", "Kamala Harris spoke, and later Harris left.", ""},
		{"C:Dover Corp", "In Dover, Delaware, it rained. Dover flooded.", ""},
		{"C:Jordan Ltd", "He flew to Jordan.", ""},
	})
}

func TestNamesakes(t *testing.T) {
	const smiths = "P:John Smith#1@Acme;P:John Smith#2@Globex;C:Acme;C:Globex"
	const howard = "P:John L. Howard@Grainger;C:Grainger"
	run(t, []example{
		{smiths, "John Smith of Globex spoke.", "Globex=Globex; John Smith#2=John Smith"},
		{smiths, "John Smith spoke. John Smith left. Smith is gone.", "?John Smith=John Smith#1,John Smith#2"},
		{smiths, "John Smith left Acme for Globex.", "Acme=Acme; Globex=Globex; ?John Smith=John Smith#1,John Smith#2"},
		{howard, "Prime Minister John Howard spoke.", "~John L. Howard"},
		{howard, "John Howard of Grainger spoke.", "Grainger=Grainger; John L. Howard=John Howard"},
		{howard, "John W. Howard of Grainger spoke.", "Grainger=Grainger"},
		{howard, "John L. Howard spoke, and John Howard left.", "John L. Howard=John L. Howard,John Howard"},
		{howard + ";M:John Howard", "John Howard spoke.", "John Howard=John Howard"},
		{"P:John A. Smith;P:John B. Smith", "John Smith spoke.", "?John Smith=John A. Smith,John B. Smith"},
		{"P:Michael Jordan", "Michael B. Jordan acted.", "~Michael Jordan"},
		{"P:Jane Doe@Acme;C:Acme", "Jane Q. Doe of Acme.", "Acme=Acme; Jane Doe=Jane Q. Doe"},
		{"M:Jane Doe#1;P:Jane Doe#2", "Finance Minister Jane Doe spoke.", "Jane Doe#1=Jane Doe"},
		{"C:Acme Ltd;C:Acme Inc", "It is Acme.", "?Acme=Acme Inc,Acme Ltd"},
		{"C:Acme Ltd;C:Acme Inc", "It is Acme Limited, or Acme.", "Acme Ltd=Acme Limited,Acme"},
		{"C:Acme Ltd;C:Acme Inc;P:Jane Doe@Acme Inc", "Jane Doe runs Acme.", "Acme Inc=Acme; Jane Doe=Jane Doe"},
		{"C:Labour Party (UK);C:Labour Party (Hong Kong)", "In Hong Kong, the Labour Party won.", "Labour Party (Hong Kong)=Labour Party"},
	})
}

func TestLaterReferences(t *testing.T) {
	run(t, []example{
		{"M:Tony Blair", "Blair resigns¶Tony Blair left. Mr. Blair waved, and Blair's car came.", "Tony Blair=Blair,Tony Blair,Blair,Blair"},
		{"M:Tony Blair", "Blair left.", ""},
		{"M:Tony Blair", "Tony Blair met Cherie Blair. Blair waved.", "Tony Blair=Tony Blair"},
		{"M:Tony Blair;P:Dennis Blair", "Tony Blair met Dennis Blair. Blair waved.", "Tony Blair=Tony Blair; Dennis Blair=Dennis Blair"},
		{"M:Gordon Brown", "Gordon Brown spoke. Brown shoes suit him, Brown said.", "Gordon Brown=Gordon Brown,Brown"},
		{"C:Ford Motor Company", "Ford Motor grew, and Ford said so to Gerald Ford.", "Ford Motor Company=Ford Motor,Ford"},
		{"C:General Motors", "General Motors (GM) grew. General unease did too.", "General Motors=General Motors,GM"},
	})
}
