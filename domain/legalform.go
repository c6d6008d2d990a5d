package domain

// legalForms are folded, without dots or slashes: "S.A." is "sa" and "A/S" is "as".
var legalForms = map[string]bool{
	"inc": true, "incorporated": true, "corp": true, "corporation": true, "co": true, "company": true,
	"companies": true, "cos": true, "ltd": true, "limited": true, "llc": true, "llp": true, "lp": true,
	"plc": true, "gmbh": true, "ag": true, "kg": true, "kgaa": true, "se": true, "sa": true, "sas": true,
	"sarl": true, "spa": true, "srl": true, "nv": true, "bv": true, "ab": true, "as": true, "asa": true,
	"aps": true, "oy": true, "oyj": true, "pty": true, "pte": true, "pvt": true, "kk": true, "bhd": true,
}

// IsLegalForm reports whether a folded word, at the end of a company's name, only states its legal form.
func IsLegalForm(word string) bool { return legalForms[word] }
