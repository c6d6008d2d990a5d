package generate

import "strings"

// Names are put together from syllables, which gives millions of them and few real ones.

// tradition is a family of given names and of surnames that sound alike.
type tradition struct{ given, stems, joints, endings []string }

var traditions = []tradition{
	{
		given: commas(`Abigail, Adrian, Aisha, Alice, Amara, Andrew, Anika, Arjun, Arthur, Beatrice, Benjamin, Bethany, Caleb, Callum,
			Caroline, Cecily, Chloe, Colin, Daniel, Deborah, Declan, Dominic, Edith, Edmund, Eleanor, Elliot, Emeka, Esther, Ethan,
			Farah, Felix, Fiona, Gareth, Gemma, Gideon, Hannah, Harriet, Hassan, Helen, Hugh, Imran, Isaac, Isla, Jasper, Joanna,
			Jonah, Judith, Kavya, Keith, Kwame, Laura, Leila, Lewis, Lydia, Malcolm, Martha, Maya, Miriam, Nadia, Naomi, Nathan,
			Neil, Nora, Oliver, Omar, Owen, Phoebe, Priya, Rachel, Rohan, Rupert, Ruth, Samuel, Simon, Tariq, Tessa, Theo, Tobias,
			Vivian, Wesley, Yasmin, Zara`),
		stems: commas(`Ald, Amb, Ash, Bal, Barr, Beck, Bell, Birch, Black, Bram, Brack, Brind, Buck, Cald, Carr, Chad, Cliff, Cob, Cran,
			Crox, Dar, Dens, Dray, Dun, East, Eld, Elm, Farn, Fell, Finch, Frith, Gal, Gars, Glad, Gold, Gran, Had, Hal, Hart, Hawk,
			Hol, Horn, Ink, Kel, Ken, Kirk, Lang, Lark, Lin, Lock, Mad, Marl, Mel, Mill, Nor, Oak, Orm, Pem, Pen, Pick, Quen, Rad,
			Red, Ross, Rush, Sand, Sel, Shel, Stan, Tal, Thorn, Til, Wad, War, Whit, Win, Wool, Yar`),
		joints: commas(", , , , en, er, ing, in, el, on, an, i, an, am, is"),
		endings: commas(`bourne, bridge, brook, bury, by, combe, cott, court, croft, dale, den, field, fold, ford, gate, grave, grove,
			hall, ham, hill, holt, hurst, lake, land, leigh, low, mead, mere, mont, moor, ridge, shaw, stead, stone, thorpe, ton,
			vale, ward, well, wick, wood, worth`),
	},
	{
		given: commas(`Adriana, Alba, Alessio, Álvaro, Amélie, Andrés, Bianca, Bruno, Camila, Carmen, Céline, Chiara, Dario, Diego,
			Elena, Élodie, Emilio, Enzo, Fabio, Federica, Gabriel, Giulia, Gonzalo, Inés, Isabel, Javier, Joaquín, Leandro, Lorenzo,
			Lucía, Manon, Marco, Mariana, Mateo, Nicolás, Noémie, Paloma, Paolo, Rafael, Renata, Rémy, Sergio, Silvia, Sofía,
			Thiago, Valeria, Vicente, Ximena`),
		stems: commas(`Alb, Alm, Arr, Bald, Barb, Bel, Bern, Bon, Cal, Camp, Cant, Carv, Cast, Cord, Dal, Dur, Esc, Fabr, Falc, Ferr,
			Font, Gall, Garr, Grim, Lamb, Lomb, Lor, Mald, Mar, Mend, Mont, Mor, Nav, Oliv, Pal, Pell, Quint, Riv, Ros, Sal, Sant,
			Serr, Tav, Torr, Val, Vent, Vill, Zamb`),
		joints:  commas(", ab, ac, ad, ag, al, am, an, ar, av, ed, el, en, er, es, ic, id, il, im, in, ol, on, or, uc, ur"),
		endings: commas("ado, ales, ani, ano, ard, ari, aro, asco, eau, edo, eira, elli, ello, ero, esi, etti, ez, ier, illo, ini, ino, ón, one, osa, otti, ucci"),
	},
	{
		given: commas(`Agnieszka, Anders, Annika, Astrid, Axel, Birgit, Björn, Dagny, Elin, Emil, Erik, Freja, Greta, Gustav, Hanne,
			Henrik, Ilse, Ingrid, Jakob, Jonas, Karin, Katja, Klara, Lars, Lena, Linnea, Lukas, Magnus, Maren, Marek, Mika, Milena,
			Nils, Oskar, Petra, Rasmus, Signe, Sigrid, Søren, Stefan, Sven, Tomasz, Ulrike, Viktor`),
		stems: commas(`Adel, Ahl, Alm, Berg, Birk, Blom, Brand, Dahl, Eck, Eng, Falk, Fors, Gran, Grön, Hag, Hall, Hed, Hell, Holm, Isak,
			Kron, Lind, Lund, Mal, Mor, Nord, Nyl, Öst, Ram, Rehn, Ros, Sand, Sol, Stein, Sten, Strand, Sund, Tor, Ull, Vall, Vik, Wald`),
		joints: commas(", , a, e, en, er, el, ing, in, es, ar, ers, els, ens, an"),
		endings: commas(`bach, beck, berg, borg, brandt, dahl, dorf, feld, fors, gaard, gren, hagen, haus, heim, hoff, holm, kamp, lund,
			mann, mark, qvist, rud, sen, stad, stedt, ström, vall, vik`),
	},
	{
		given: commas(`Aiko, Akira, Ayumi, Chiyo, Daichi, Emi, Fumiko, Hana, Haruto, Hideo, Hiro, Jun, Kaito, Keiko, Kenji, Mai, Makoto,
			Mei, Midori, Naoki, Noriko, Ren, Rin, Ryo, Sakura, Satoshi, Shin, Sora, Takumi, Tomoko, Yui, Yuki`),
		stems: commas(`Aka, Ama, Ara, Asa, Fuji, Furu, Hama, Haya, Hira, Hoshi, Ina, Ishi, Iwa, Kami, Kana, Kawa, Kita, Kuro, Matsu, Mina,
			Miya, Mizu, Mori, Naga, Naka, Nishi, Oka, Saka, Shira, Sugi, Taka, Take, Tera, Toyo, Yama, Yoshi`),
		joints:  commas(", , , no, mi, ki, ga, ta, shi, ka, ri, to, ya, ma"),
		endings: commas("bashi, be, da, gawa, guchi, hara, hata, jima, kura, mori, moto, mura, naga, nami, no, oka, saki, sato, sawa, se, tani, uchi, wara, zono"),
	},
}

func (d dice) personName() string {
	t := popular(d, traditions)
	given := t.given
	if d.chance(0.3) {
		given = pick(d, traditions).given
	}
	return pick(d, given) + " " + pick(d, t.stems) + pick(d, t.joints) + pick(d, t.endings)
}

var (
	brandStarts = commas(`Abr, Aeth, Alv, Ambr, Ard, Asp, Auv, Bax, Belv, Bront, Bryl, Cadr, Calv, Cend, Cirr, Clov, Corv, Cresp, Dax,
		Delv, Dorv, Drav, Eld, Elv, Embr, Esk, Falv, Fend, Fjor, Flor, Frem, Galv, Gend, Glim, Grov, Halv, Hesp, Holv, Idr, Ilm, Isk,
		Jand, Jorv, Juv, Kalv, Kest, Kind, Korv, Lask, Lemb, Lorv, Lyr, Marv, Melk, Mirr, Morv, Nald, Nemb, Norv, Nyl, Obr, Olm, Orv,
		Osp, Pald, Pelv, Plov, Prav, Quav, Quor, Ralv, Remb, Rosk, Ryl, Sald, Selv, Skov, Sorv, Strav, Talv, Temb, Thal, Torv, Trev,
		Ulm, Umbr, Urv, Vald, Vesp, Vind, Vorl, Wend, Wyl, Xand, Yarr, Yelv, Zald, Zemb, Zorv`)
	brandJoints = commas(`ab, ac, ad, al, am, an, ap, ar, at, av, ed, el, em, en, er, es, et, ev, ic, id, il, im, in, ir, is, it, iv,
		ob, od, ol, om, on, or, os, ov, ud, ul, um, un, ur`)
	brandEndings = commas(`a, ada, ane, ant, ara, ax, ea, eda, el, ella, en, ent, eo, era, esa, ex, ia, ica, ida, ify, ik, ina, io, ion,
		iq, ira, is, ium, iva, ix, o, ola, on, ora, os, ova, um, una, us, yne`)
)

// brands coins words, each only once.
type brands map[string]bool

func (used brands) coin(d dice) string {
	for try := 0; ; try++ {
		// Words grow longer as the short ones run out.
		word := pick(d, brandStarts)
		for range (try + d.IntN(4)) / 3 {
			word += pick(d, brandJoints)
		}
		word += pick(d, brandEndings)
		if !used[word] {
			used[word] = true
			return word
		}
	}
}

func capitalize(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// place is a country, with its commonest legal form.
type place struct {
	country, legalForm string
	cities             []string
}

var places = []place{
	{"US", "Inc.", commas("New York, San Francisco, Boston, Chicago, Austin, Seattle, Denver, Atlanta, Pittsburgh, Raleigh")},
	{"GB", "Ltd", commas("London, Manchester, Edinburgh, Bristol, Leeds, Cardiff")},
	{"DE", "GmbH", commas("Berlin, Munich, Hamburg, Cologne, Leipzig")},
	{"FR", "SA", commas("Paris, Lyon, Toulouse, Nantes")},
	{"CA", "Corp.", commas("Toronto, Vancouver, Montréal")},
	{"IN", "Ltd", commas("Bengaluru, Mumbai, Pune, Chennai")},
	{"NL", "BV", commas("Amsterdam, Rotterdam, Eindhoven")},
	{"AU", "Pty Ltd", commas("Sydney, Melbourne, Perth")},
	{"JP", "KK", commas("Tokyo, Osaka, Fukuoka")},
	{"SE", "AB", commas("Stockholm, Gothenburg, Malmö")},
	{"ES", "SA", commas("Madrid, Barcelona, Valencia")},
	{"BR", "SA", commas("São Paulo, Curitiba, Recife")},
	{"SG", "Pte Ltd", commas("Singapore")},
	{"NO", "AS", commas("Oslo, Bergen")},
	{"KE", "Ltd", commas("Nairobi, Mombasa")},
	{"NZ", "Ltd", commas("Auckland, Wellington")},
}
