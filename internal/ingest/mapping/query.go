package mapping

import (
	"cmp"
	"os"
	"regexp"

	"interlock/domain"
	"interlock/internal/ingest/source"
)

var (
	passwordInAddress = regexp.MustCompile(`://[^/@]*:[^$].*@|[?&]password=[^$]`)
	variable          = regexp.MustCompile(`\$\{\w+\}`)
)

func (e *sourceEntry) openQuery(name, since string) (source.Source, error) {
	if passwordInAddress.MatchString(e.Database) {
		return nil, domain.Invalid("keep the password out of the mapping: put it in an environment variable, and name that with password_env")
	}
	var missing error
	lookUp := func(name string) string {
		value, set := os.LookupEnv(name)
		if !set && name != "" {
			missing = domain.Invalid("the environment variable %s is not set", name)
		}
		return value
	}
	query := source.Query{Password: lookUp(e.PasswordEnv), Statement: e.Query, Since: cmp.Or(since, e.Since)}
	query.Address = variable.ReplaceAllStringFunc(e.Database, func(use string) string { return lookUp(use[2 : len(use)-1]) })
	if missing != nil {
		return nil, missing
	}
	return source.SQL(name, query)
}
