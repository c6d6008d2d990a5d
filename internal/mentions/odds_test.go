package mentions_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

// filler makes a story long, and about nothing.
var filler = strings.Repeat(" It was late, and there was much to do.", 8)

func TestRolesThatDoNotFit(t *testing.T) {
	const insurer = "C:Globex@Insurance;"
	const rare, common = insurer + "P:Orla Tarnwick@Globex/Director", insurer + "P:Mary Brown@Globex/Director"
	run(t, []example{
		{rare, "Orla Tarnwick spoke." + filler, "Orla Tarnwick=Orla Tarnwick"},
		{common, "Mary Brown spoke.", "Mary Brown=Mary Brown"},
		{common, "Mary Brown spoke." + filler, "~Mary Brown"},
		{common, "Mary Brown spoke." + filler + " So did Globex.", "Globex=Globex; Mary Brown=Mary Brown"},
		{rare, "Prime Minister Dr. Orla Tarnwick spoke.", "~Orla Tarnwick"},
		{rare, "The Prime Minister of India, Orla Tarnwick, spoke.", "~Orla Tarnwick"},
		{rare, "The Prime Minister met Orla Tarnwick.", "Orla Tarnwick=Orla Tarnwick"},
		{rare, "According to the Prime Minister, Orla Tarnwick was late.", "Orla Tarnwick=Orla Tarnwick"},
		{rare, "Brig. Gen. Orla Tarnwick spoke.", "~Orla Tarnwick"},
		{"C:Globex@Defence;P:Orla Tarnwick@Globex", "Brig. Gen. Orla Tarnwick spoke.", "Orla Tarnwick=Orla Tarnwick"},
		{"C:Globex@Defence;P:Mary Brown@Globex", "Brig. Gen. Mary Brown spoke.", "~Mary Brown"},
		{insurer + "P:Orla T. Tarnwick@Globex", "General Orla T. Tarnwick spoke.", "Orla T. Tarnwick=Orla T. Tarnwick"},
		{rare, "The talk-show queen Orla Tarnwick spoke.", "Orla Tarnwick=Orla Tarnwick"},
		{rare, "Orla Tarnwick spoke. General Tarnwick left.", "~Orla Tarnwick"},
		{rare, "General Manager Orla Tarnwick spoke.", "Orla Tarnwick=Orla Tarnwick"},
		{rare, "Greens leader Orla Tarnwick spoke.", "~Orla Tarnwick"},
		{rare, "Orla Tarnwick, the veteran goalkeeper, spoke.", "~Orla Tarnwick"},
		{rare, "It was Orla Tarnwick, Bishop Jane Roe and others.", "Orla Tarnwick=Orla Tarnwick"},
		{rare, "Senator Orla Tarnwick spoke.", "Orla Tarnwick=Orla Tarnwick"},
		{common, "Senator Mary Brown spoke in the election.", "~Mary Brown"},
		{common, "Mary Brown scored twice in the cup final.", "~Mary Brown"},
		{rare, "Orla Tarnwick scored twice in the cup final.", "Orla Tarnwick=Orla Tarnwick"},
		{"C:Globex;P:Mary Brown@Globex/Head Coach", "Coach Mary Brown won the cup.", "Mary Brown=Mary Brown"},
		{"C:Ministry of Tarn;P:Mary Brown@Ministry of Tarn", "Minister Mary Brown spoke.", "Mary Brown=Mary Brown"},
		{rare + ";M:O. Tarnwick-Hale@Orla Tarnwick", "Prime Minister Orla Tarnwick spoke.", "Orla Tarnwick=Orla Tarnwick"},
		{rare, "Orla Tarnwick was sworn in as prime minister.", "~Orla Tarnwick"},
		{rare, "The prime minister, Ms Orla Tarnwick, spoke.", "~Orla Tarnwick"},
		{rare, "Le Premier ministre Orla Tarnwick a démissionné.", "~Orla Tarnwick"},
		{rare, "Orla Tarnwick, a key player in the deal, spoke.", "Orla Tarnwick=Orla Tarnwick"},
		{rare, "Orla Tarnwick, the minister said, was right.", "Orla Tarnwick=Orla Tarnwick"},
		{common, "Mary Brown (R-Ohio) voted no.", "~Mary Brown"},
		{common, "Mary Brown, a mother of three, spoke.", "~Mary Brown"},
		{common, "Northbay Airlines chief executive Mary Brown resigned.", "~Mary Brown"},
		{common, "Retired Gen. Mary Brown has joined the board of Globex.", "Globex=Globex; Mary Brown=Mary Brown"},
		{"P:Orla Tarnwick", "Prime Minister Orla Tarnwick spoke.", "Orla Tarnwick=Orla Tarnwick"},
		{"M:Mary Brown", "Striker Mary Brown scored.", "~Mary Brown"},
	})
}

func TestCrimeReports(t *testing.T) {
	const orla = "C:Globex@Coffee;P:Orla Tarnwick@Globex/Director"
	run(t, []example{
		{orla, "Police charged Jane Roe, 19, and Orla Tarnwick, 22.", "~Orla Tarnwick"},
		{orla, "22-year-old Orla Tarnwick was arrested.", "~Orla Tarnwick"},
		{orla, "Orla Tarnwick, 19, was charged with robbing a Globex branch.", "Globex=Globex; ~Orla Tarnwick"},
		{orla, "Orla Tarnwick, 47, is charged with cutting costs.", "Orla Tarnwick=Orla Tarnwick"},
		{"C:Globex;P:Mary Brown@Globex", "Mary Brown faces charges of abuse.", "~Mary Brown"},
		{"P:Orla Tarnwick", "Orla Tarnwick (22) was jailed.", "~Orla Tarnwick"},
		{orla, "Globex director Orla Tarnwick, 52, was charged with fraud.", "Globex=Globex; Orla Tarnwick=Orla Tarnwick"},
		{"C:Globex;P:Mary Brown@Globex", "Mary Brown, 19, was charged with a robbery outside Globex.", "Globex=Globex; ~Mary Brown"},
	})
}

func TestThingsNamedLikeCompanies(t *testing.T) {
	run(t, []example{
		{"C:Norvex Inc", "Stocks fell, and the Norvex closed 200 points lower.", "~Norvex Inc"},
		{"C:Norvex Inc", "Meanwhile Norvex fell 6.83 points to 2,141.", "~Norvex Inc"},
		{"C:Norvex Inc", "Norvex shares rose, though the Norvex index fell.", "Norvex Inc=Norvex"},
		{"C:Norvex", "Two soldiers rode in a Norvex armoured vehicle.", "~Norvex"},
		{"C:Norvex@Insurance", "They rode in a Norvex helicopter.", "~Norvex"},
		{"C:Norvex@Aerospace", "They rode in a Norvex helicopter.", "Norvex=Norvex"},
		{"C:Norvex Inc", "We went camping in the Norvex.", "~Norvex Inc"},
		{"C:Norvex", "You cannot even Norvex them.", "~Norvex"},
		{"C:Norvex Inc", "Norvex Falls 300 Points¶", "~Norvex Inc"},
		{"C:Norvex Inc;C:Globex", "Globex (NORVEX: GBX) grew.", "Globex=Globex; ~Norvex Inc"},
		{"C:Norvex@Medical devices", "A bomb hit their Norvex near the city.", "~Norvex"},
		{"C:Hexley", "The mayor of Hexley resigned.", "~Hexley"},
		{"C:Hexley", "She was born in Hexley, and left Hexley young.", "~Hexley"},
		{"C:Norvex", "Norvex, Ohio's largest employer, grew.", "Norvex=Norvex"},
		{"C:SENIOR PLC;C:FIRST;C:Rep;C:Raz", "The Senior Vice President met the First Lady and Rep. Roe (R-AZ).", ""},
		{"C:Jem;C:Motion", "The Justice and Equality Movement (JEM) sued Research In Motion.", ""},
		{"C:Dover Corp", "The ferry left for Dover.", "~Dover Corp"},
		{"C:Norvex Corp", "Norvex Dental shut a clinic, and Norvex said sorry.", "~Norvex Corp"},
		{"C:Norvex Corp@Dental supplies", "Norvex Dental shut a clinic, and Norvex said sorry.", "Norvex Corp=Norvex"},
		{"C:Norvex Corp", "It sued Norvex Ltd today.", "Norvex Corp=Norvex"},
		{"C:Universal Corp@Tobacco", "The band took its album to Universal.", "~Universal Corp"},
		{"C:on-web AG;C:News+;C:IT", "On the party's Web site, Channel 4 News said that the IT industry grew.", ""},
		{"C:Casey's General Stores;C:Casey's Inc", "Casey Tarnwick died. Casey's mother left.", ""},
	})
}

func TestCitedPublishers(t *testing.T) {
	const post = "C:Tarn Daily Post"
	run(t, []example{
		{post, "She told the Tarn Daily Post that she would go.", "cited Tarn Daily Post=Tarn Daily Post"},
		{post, "According to the Tarn Daily Post, it rained.", "cited Tarn Daily Post=Tarn Daily Post"},
		{post, "The Tarn Daily Post reported a loss.", "Tarn Daily Post=Tarn Daily Post"},
		{post, "Tarn Daily Post is sold¶The Tarn Daily Post reported the sale.", "Tarn Daily Post=Tarn Daily Post,Tarn Daily Post"},
		{post, "She sued the Tarn Daily Post.", "Tarn Daily Post=Tarn Daily Post"},
		{post, "The judge told the Tarn Daily Post to hand over its notes.", "Tarn Daily Post=Tarn Daily Post"},
		{"C:Tarn Mail@Logistics", "Tarn Mail said deliveries were late.", "Tarn Mail=Tarn Mail"},
		{"C:Norvex@Media", "The minister told Norvex that he would go.", "cited Norvex=Norvex"},
		{"C:Norvex", "LONDON (Norvex) - It rained. Photo: Jane Roe/Norvex", "cited Norvex=Norvex,Norvex"},
		{"C:Norvex", "According to Norvex, it rained.", "Norvex=Norvex"},
		{"C:Norvex@Newspapers", "According to Norvex, it rained.", "cited Norvex=Norvex"},
		{"C:Norvex", "She said so in an interview with Norvex.", "cited Norvex=Norvex"},
		{post + ";P:Mary Brown@Tarn Daily Post", "Prime Minister Mary Brown told the Tarn Daily Post so.", "cited Tarn Daily Post=Tarn Daily Post; ~Mary Brown"},
	})
}

func TestDuplicates(t *testing.T) {
	const rich, story = "C:Globex#1@Aerospace/globex.example;", "It sued Globex."
	run(t, []example{
		{rich + "C:Globex#2", story, "Globex#1=Globex"},
		{rich + "C:GLOBEX CO", "It sued Globex Co. and then Globex.", "Globex#1=Globex Co,Globex"},
		{rich + "C:Globex#0@Aerospace/www.globex.example", story, "Globex#0=Globex"},
		{"C:Globex#1;C:Globex#2", story, "?Globex=Globex#1,Globex#2"},
		{"C:The Globex Company@Aerospace/globex.example;C:Globex@Banking/other.example", story, "Globex=Globex"},
		{"C:The Globex Company|Globex Aero@Aerospace/globex.example;C:Globex@Banking/other.example", story, "?Globex=Globex,The Globex Company"},
		{rich + "C:Globex#2@Banking", story, "?Globex=Globex#1,Globex#2"},
		{rich + "C:Globex#2@Banking", "Globex raised its loan rates.", "Globex#2=Globex"},
		{rich + "C:Globex#2@/other.example", story, "?Globex=Globex#1,Globex#2"},
		{"C:Globex Inc@Aerospace;C:Globex Ltd", "It sued Globex Ltd.", "Globex Ltd=Globex Ltd"},
		{rich + "C:Globex#2;P:Jane Doe@Globex#2", "Jane Doe runs Globex.", "Globex#2=Globex; Jane Doe=Jane Doe"},
		{rich + "C:Globex#2;P:Jane Doe#1@Globex#1;P:Jane Doe#2@Globex#2", "Jane Doe runs Globex.", "Globex#1=Globex; Jane Doe#1=Jane Doe"},
		{rich + "P:Jane Q. Doe|Janie Doe@Globex#1;P:JANE DOE@Globex#1", "Jane Doe spoke.", "Jane Q. Doe=Jane Doe"},
		{rich + "P:Jane Q. Doe@Globex#1;P:Jane R. Doe@Globex#1", "Jane Doe spoke.", "?Jane Doe=Jane Q. Doe,Jane R. Doe"},
		{rich + "P:Owen Doe Jr.|Ow Doe@Globex#1;P:Owen Doe@Globex#1", "Owen Doe spoke.", "Owen Doe=Owen Doe"},
		{rich + "P:John Smith#1@Globex#1;P:John Smith#2@Globex#1", "John Smith runs Globex.", "Globex#1=Globex; ?John Smith=John Smith#1,John Smith#2"},
		{"M:Jane Doe#1@Jane Doe#2;P:Jane Doe#2", "Jane Doe spoke.", "Jane Doe#1=Jane Doe"},
		{"M:Jane Doe#1;P:Jane Doe#2", "Jane Doe spoke.", "?Jane Doe=Jane Doe#1,Jane Doe#2"},
		{"M:Jane Doe#1;P:Jane Doe#2", "Jane Doe lost the election.", "Jane Doe#1=Jane Doe"},
	})
}

func TestLinking(t *testing.T) {
	run(t, []example{
		{"?P:Jane Doe@Globex;C:Globex", "Jane Doe spoke.", "~Jane Doe"},
		{"?P:Jane Doe@Globex;C:Globex", "Jane Doe left Globex.", "Globex=Globex; Jane Doe=Jane Doe"},
		{"?C:Globex;P:Jane Doe@Globex", "It sued Globex.", "~Globex"},
		{"?P:Jane Doe#1;P:Jane Doe#2", "Jane Doe spoke.", "?Jane Doe=Jane Doe#1,Jane Doe#2"},
		{"?P:Jane Doe#1;M:Jane Doe#2", "Jane Doe spoke.", "Jane Doe#2=Jane Doe"},
		{"!C:Globex#1;C:Globex#2", "It sued Globex.", "Globex#2=Globex"},
		{"!P:Jane Doe@Globex;C:Globex", "Jane Doe of Globex spoke.", "Globex=Globex"},
		{"!P:Jane Doe#1@Globex;P:Jane Doe#2;C:Globex", "Jane Doe of Globex spoke.", "Globex=Globex"},
	})
}

func TestJudgements(t *testing.T) {
	first, other := domain.ID{Kind: domain.KindPerson, Key: "Jane Doe#1"}, domain.ID{Kind: domain.KindMinister, Key: "Other"}
	c := castOf("P:Jane Doe#1", "P:Jane Doe#2@Target", "C:Target", "P:Cherie Roe")
	link := func(judged mentions.Judgements) string {
		return summary(c.linkJudged(&kinds.Story{Body: "Jane Doe of Target missed a target. Cherie Roe met Roe."}, judged))
	}
	settled := func(text string, entity domain.ID) mentions.Judgements {
		return mentions.Judgements{Settled: []mentions.Settled{{Name: text, Entity: entity}}}
	}
	assert.Equal(t, "Target=Target; Cherie Roe=Cherie Roe,Roe; Jane Doe#2=Jane Doe", link(mentions.Judgements{}))
	assert.Equal(t, "Target=Target; Cherie Roe=Cherie Roe,Roe; Jane Doe#1=Jane Doe", link(mentions.Judgements{Pinned: []domain.ID{first}}))
	assert.Equal(t, "Target=Target; Cherie Roe=Cherie Roe,Roe; Jane Doe#1=Jane Doe", link(settled("JANE DOE", first)))
	assert.Equal(t, "Target=Target; Cherie Roe=Cherie Roe,Roe", link(settled("Jane Doe", domain.ID{})))
	assert.Equal(t, "Target=Target; Other=Roe; Cherie Roe=Cherie Roe; Jane Doe#2=Jane Doe", link(settled("Roe", other)))
	assert.Equal(t, link(mentions.Judgements{}), link(settled("Target", domain.ID{Kind: domain.KindCompany, Key: "Target"})), "it still vouches for her")
	assert.Equal(t, "Other=Target; Cherie Roe=Cherie Roe,Roe; ?Jane Doe=Jane Doe#1,Jane Doe#2", link(settled("Target", other)))
}

func TestWhereASettledNameIsWritten(t *testing.T) {
	c := castOf("C:Zelbrook Corporation")
	for story, e := range map[string]struct{ name, want string }{
		"Shares of Orlen Mfg. Group rose.":          {"Orlen Mfg. Group", "x=Orlen Mfg. Group"},
		"Who is Joran? Velmont met Joran, Velmont.": {"Joran Velmont", ""},
		"Kamala Harris sued Harris.":                {"Harris", "x=Harris"},
		"Zelbrook News is run by Zelbrook.":         {"zelbrook", "x=Zelbrook,Zelbrook"},
	} {
		judged := mentions.Judgements{Settled: []mentions.Settled{{Name: e.name, Entity: domain.ID{Kind: domain.KindCompany, Key: "x"}}}}
		assert.Equal(t, e.want, summary(c.linkJudged(&kinds.Story{Body: story}, judged)), story)
	}
}

func TestUnknownNames(t *testing.T) {
	c := castOf("C:Globex", "P:Jane Doe", "P:Mary Brown@Globex")
	for story, want := range map[string][]string{
		"Finance Minister Orla Tarnwick met Jane Doe of Globex, and Tarnwick left.":    {"Orla Tarnwick"},
		"Yesterday Kestwick Marine sued the Bank of Tarn and Pellam &amp; Grove.":      {"Bank of Tarn", "Kestwick Marine", "Pellam & Grove"},
		"Norvantis said that Piet van Tarn had joined Kestrix.":                        {"Kestrix", "Norvantis", "Piet van Tarn"},
		"On Monday, in New York and South Africa, the Prime Minister spoke in French.": nil,
		"Prime Minister Mary Brown visited Globex Dental.":                             {"Globex Dental"},
		"I've told MPs that Anna King met Jean-Luc de la Tour.":                        {"Anna King", "Jean-Luc de la Tour"},
		"They met Han Ki-moon of al-Tarni at Fenwhistle Holdings Ltd.":                 {"al-Tarni", "Fenwhistle Holdings", "Han Ki-moon"},
		"Gestern hat die Regierung neue Zahlen und Pläne vorgelegt.":                   nil,
	} {
		assert.Equal(t, want, c.check(t, "Big Plans Fail Again", story).Unknown, story)
	}
}
