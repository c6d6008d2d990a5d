package mentions_test

import "testing"

func TestPeoplesOtherNames(t *testing.T) {
	run(t, []example{
		{"M:Bob Tarnwick", "Robert Tarnwick spoke, and Tarnwick left.", "Bob Tarnwick=Robert Tarnwick,Tarnwick"},
		{"P:Robert Tarnwick;P:Bob Tarnwick", "Bob Tarnwick spoke.", "Bob Tarnwick=Bob Tarnwick"},
		{"M:Bob Tarnwick", "Robert M. Tarnwick spoke.", "Bob Tarnwick=Robert M. Tarnwick"},
		{"P:Robert Smith", "Bob Smith spoke.", "~Robert Smith"},
		{"P:Patricia Tarnwick", "Patrick Tarnwick spoke.", ""},
		{`P:Rosalind "Roz" Tarnwick`, "Roz Tarnwick, or Rosalind Tarnwick.", `Rosalind "Roz" Tarnwick=Roz Tarnwick,Rosalind Tarnwick`},
		{"P:Thaddeus 'Tad' Tarnwick", "Thaddeus Tarnwick spoke.", "Thaddeus 'Tad' Tarnwick=Thaddeus Tarnwick"},
		{"P:Gideon Tarnwick", `On Monday, Gideon "Giddy" Tarnwick spoke.`, `Gideon Tarnwick=Gideon "Giddy" Tarnwick`},
		{"P:Orla T. Tarnwick", "Orla Tarnwick spoke.", "Orla T. Tarnwick=Orla Tarnwick"},
		{"P:Orla Thea Tarnwick", "Orla T. Tarnwick spoke.", "Orla Thea Tarnwick=Orla T. Tarnwick"},
		{"M:Owen W. Tarnwick|Owen Tarnwick", "Owen H. W. Tarnwick met Owen P. Tarnwick.", ""},
		{"P:Tarnwick Jr., Marcus", "On Monday, Marcus Tarnwick Jr. said so.", "Tarnwick Jr., Marcus=Marcus Tarnwick Jr."},
		{"P:Marcus Tarnwick Jr.", "Marcus Tarnwick spoke.", "~Marcus Tarnwick Jr."},
		{"P:Warrick Pellow, V", "On Monday, Warrick Pellow V said so.", "Warrick Pellow, V=Warrick Pellow V"},
		{"P:Do, Linh;P:Ma, Corwin", "Then Linh Do met Corwin Ma there.", "Do, Linh=Linh Do; Ma, Corwin=Corwin Ma"},
		{"P:Orla Tarnwick", "Orla Tarnwick PhD and Orla Tarnwick FRCS.", "Orla Tarnwick=Orla Tarnwick,Orla Tarnwick"},
		{"P:Jane Tarnwick", "Tarnwick, Jane. A Life\nIn Tarnwick, Jane said no.", "Jane Tarnwick=Tarnwick, Jane"},
		{"P:Jörg Tarnmüller", "Joerg Tarnmueller spoke.", "Jörg Tarnmüller=Joerg Tarnmueller"},
	})
}

func TestSurnamesAlone(t *testing.T) {
	const orla = "P:Orla Tarnwick"
	run(t, []example{
		{orla, "“It is late,” Tarnwick said.", "Orla Tarnwick=Tarnwick"},
		{orla, "Ms Tarnwick left.", "Orla Tarnwick=Tarnwick"},
		{orla, "She went to Tarnwick, where she studied.", ""},
		{orla, "Peter Tarnwick came, and Mr Tarnwick left.", ""},
		{orla, "Mr Tarnwick was charged.", ""},
		{orla + ";P:Owen Tarnwick", "Mr Tarnwick left.", ""},
		{orla + "@Globex;C:Globex", "Ms Tarnwick left.", ""},
		{orla + "@Globex;C:Globex", "Globex CEO Tarnwick quits¶", "Globex=Globex; Orla Tarnwick=Tarnwick"},
		{"P:Orla Smith", "Ms Smith left.", ""},
		{"M:Orla Tarnwick", "Minister Tarnwick left for the town of Tarnwick.", "Orla Tarnwick=Tarnwick,Tarnwick"},
	})
}

func TestCompaniesOtherNames(t *testing.T) {
	run(t, []example{
		{"C:Korbex Spółka Akcyjna", "Shares in Korbex rose.", "Korbex Spółka Akcyjna=Korbex"},
		{"C:OOO Tramek", "It went to Tramek last year.", "OOO Tramek=Tramek"},
		{"C:Tramek LLC", "It went to OOO Tramek last year.", "Tramek LLC=Tramek"},
		{"C:株式会社ミナトヤ", "昨日ミナトヤは発表した", "株式会社ミナトヤ=ミナトヤ"},
		{"C:HALCO CORP /DE/", "It sued Halco.", "HALCO CORP /DE/=Halco"},
		{"C:Tarnmart", "Workers at Tarn-Mart struck.", "Tarnmart=Tarn-Mart"},
		{"C:Tarn-Mart Inc", "Workers at Tarnmart struck.", "Tarn-Mart Inc=Tarnmart"},
		{"C:NorvoMobil", "It sued Norvo Mobil Corp.", "NorvoMobil=Norvo Mobil"},
		{"C:Tarn Mills Scotland Ltd", "Tarn Mills (Scotland) Ltd shut.", "Tarn Mills Scotland Ltd=Tarn Mills (Scotland"},
		{"C:Tarn Airlines Group", "He flew with Tarn Airlines.", "Tarn Airlines Group=Tarn Airlines"},
		{"C:Kestwick Marine", "Shares in Kestwick rose.", "Kestwick Marine=Kestwick"},
		{"C:Kestwick Marine", "They sailed to Kestwick.", "~Kestwick Marine"},
		{"C:Kestwick Marine;C:Kestwick Foods", "Shares in Kestwick rose.", ""},
		{"C:Kestwick Marine", "Kestwick Dental grew, and shares in Kestwick rose.", ""},
		{"C:Kestwick University", "She taught at Kestwick.", "Kestwick University=Kestwick"},
		{"C:Supreme Court of Victoria", "The Victorian Supreme Court sat.", "Supreme Court of Victoria=Victorian Supreme Court"},
		{"C:United States Senate", "In Washington, the Senate met.", "United States Senate=Senate"},
		{"C:United States Senate", "In Canberra, the Senate met.", ""},
		{"C:Ohio Department of Health", "In Ohio, the Department of Health said so.", "Ohio Department of Health=Department of Health"},
		{"C:Ohio Department of Health", "In Utah, the Department of Health said so.", ""},
		{"C:Liberal Party", "Voters left the Liberals and the Liberal party.", "Liberal Party=Liberals,Liberal party"},
		{"C:Acme Co.|Ltd", "It was Globex (Basel) Ltd then.", ""},
	})
}

func TestAcronyms(t *testing.T) {
	const authority = "C:Northern Vale Water Authority"
	run(t, []example{
		{authority, "The NVWA raised its fees.", "Northern Vale Water Authority=NVWA"},
		{authority + ";C:New Valley Women's Association", "The NVWA raised its fees.", ""},
		{authority, "The National Village Workers Alliance (NVWA) met. The NVWA grew.", ""},
		{authority + ";C:NVWA", "The NVWA raised its fees.", "NVWA=NVWA"},
		{authority + ";C:NVWA", "The Northern Vale Water Authority (NVWA) met.", "Northern Vale Water Authority=Northern Vale Water Authority,NVWA"},
		{"C:Kestwick Marine", "Kestwick Marine plc (KWM) grew, and KWM hired.", "Kestwick Marine=Kestwick Marine,KWM,KWM"},
		{"C:Fenwick Business Institute", "The FBI raided a house.", "~Fenwick Business Institute"},
		{"C:Fortune Bay Instruments Inc@Machinery", "The FBI raided a house.", ""},
		{"C:Kestwick Marine Transport", "KMT said that it would hire.", "Kestwick Marine Transport=KMT"},
	})
}

func TestOtherLanguages(t *testing.T) {
	run(t, []example{
		{"C:Norvantis", "Selon Norvantis, le marché monte.", "Norvantis=Norvantis"},
		{"C:Norvantis", "Według Norvantis rynek szybko rośnie.", "Norvantis=Norvantis"},
		{"C:Kestwick Marine", "Según Kestwick Marine, el mercado sube.", "Kestwick Marine=Kestwick Marine"},
		{"C:Norvantis", "Gestern hat Norvantis Zahlen vorgelegt.", "Norvantis=Norvantis"},
		{"C:Norvantis", "Gestern hat die Norvantis Bank Zahlen vorgelegt.", ""},
		{"C:Airvane", "Le patron d'Airvane a démissionné.", "Airvane=Airvane"},
		{"C:Norvantis", "Banco Norvantis sube en el mercado.", ""},
		{"C:Norvantis", "Kestwick Norvantis said that it would grow.", ""},
		{"C:بانک کیمیاگر", "امروز بانك كيمياگر و بانـک کیمیاگر اعلام کرد", "بانک کیمیاگر=بانك كيمياگر,بانـک کیمیاگر"},
		{"C:バンドウ電機", "今日、ﾊﾞﾝﾄﾞｳ電機は発表した", "バンドウ電機=ﾊﾞﾝﾄﾞｳ電機"},
		{"C:バンドウ電機", "今日、ハントウ電機は発表した", ""},
		{"C:कमला वस्त्र", "आज किमला वस्त्र ने कहा", ""},
	})
}

func TestHTML(t *testing.T) {
	run(t, []example{
		{"C:Pellam & Grove", "é <p>Shares in Pellam &amp; Grove rose.", "Pellam & Grove=Pellam &amp; Grove"},
		{"C:Müllerhof Werke", "M&uuml;llerhof <b>Werke</b> wins¶<i>Müllerhof</i>&nbsp;Werke rose.", "Müllerhof Werke=M&uuml;llerhof <b>Werke,Müllerhof</i>&nbsp;Werke"},
		{"C:Globex;C:Norvantis", `<a href="a">Globex</a><a href="b">Norvantis<sup>1</sup></a>`, "Globex=Globex; Norvantis=Norvantis"},
		{"P:Jane Doe", "<td>Jane</td><td>Doe</td>", ""},
		{"C:Globex", `<a href="/Globex" title="Globex">More</a><script>load("Globex")</script><!-- Globex -->`, ""},
	})
}
