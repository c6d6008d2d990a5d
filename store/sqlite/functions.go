package sqlite

import (
	"database/sql/driver"

	"modernc.org/sqlite"

	"interlock/domain"
)

// Migrations call these functions on text. The driver takes functions only for all its connections at once.
func init() {
	for name, convert := range map[string]func(string) string{
		"clean_address": domain.CleanAddress, "clean_domain": domain.CleanDomain, "email_key": domain.EmailKey,
	} {
		sqlite.MustRegisterDeterministicScalarFunction(name, 1, func(_ *sqlite.FunctionContext, values []driver.Value) (driver.Value, error) {
			text, _ := values[0].(string)
			return convert(text), nil
		})
	}
}
