package sqlite

import (
	"database/sql/driver"

	"modernc.org/sqlite"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Migrations call these functions on text. The driver takes functions only for all its connections at once.
func init() {
	for name, convert := range map[string]func(string) string{
		"clean_address": domain.CleanAddress, "clean_domain": domain.CleanDomain, "email_key": domain.EmailKey,
		"city_key":          func(city string) string { return (&kinds.Company{City: city}).CityKey() },
		"party_key":         func(party string) string { return (&kinds.Minister{Party: party}).PartyKey() },
		"role_of":           func(title string) string { return (&kinds.Employment{Title: title}).Role() },
		"description_words": func(text string) string { return hashed((&kinds.Company{Description: text}).Words()) },
		"words_of_trait":    func(name string) string { return hashed((&kinds.Trait{Name: name}).Words()) },
	} {
		register(name, 1, func(texts []string) string { return convert(texts[0]) })
	}
	register("words_of_story", 2, func(texts []string) string { return hashed((&kinds.Story{Title: texts[0], Body: texts[1]}).Words()) })
}

// register gives the function "" for NULL.
func register(name string, arguments int32, compute func([]string) string) {
	sqlite.MustRegisterDeterministicScalarFunction(name, arguments, func(_ *sqlite.FunctionContext, values []driver.Value) (driver.Value, error) {
		return compute(domain.Map(values, func(value driver.Value) string {
			text, _ := value.(string)
			return text
		})), nil
	})
}
