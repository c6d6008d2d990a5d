package source

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
)

// The codes of the warnings with which a server may leave rows or values out.
const (
	mysqlMisreadValue     = 1292
	mysqlValueTooLong     = 1301
	mysqlIncompleteResult = 1931
)

// checkMySQLWarnings fails for a result that looks whole and is not.
func checkMySQLWarnings(ctx context.Context, conn *sql.Conn, arguments []string) error {
	warnings, err := conn.QueryContext(ctx, "SHOW WARNINGS")
	if err != nil {
		return err
	}
	defer warnings.Close()
	for warnings.Next() {
		var level, message string
		var code int
		if err := warnings.Scan(&level, &code, &message); err != nil {
			return err
		}
		misread := func(since string) bool { return strings.Contains(message, "'"+since+"'") && !survivesCut(since) }
		switch {
		case code == mysqlValueTooLong, code == mysqlIncompleteResult:
			return fmt.Errorf("the server warns: %s", message)
		case code == mysqlMisreadValue && slices.ContainsFunc(arguments, misread):
			return domain.Invalid("the server misread :since, so rows may be missing: give a number, or a time in UTC such as 2026-01-31 09:30:00")
		}
	}
	return warnings.Err()
}

// survivesCut reports whether a server that drops a time's zone, and takes what it cannot read for zero, still gets the meaning.
func survivesCut(since string) bool {
	at, isTime := momentOf(since)
	_, offset := at.Zone()
	return isTime && offset == 0 || since == "0"
}
