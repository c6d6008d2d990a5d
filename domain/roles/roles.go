// Package roles reads job titles.
package roles

import (
	"interlock/domain"
	"interlock/domain/words"
)

// Words gives a title's words as they are compared.
func Words(title string) []string { return words.Of(title) }

// Read gives what a title says of seniority and function.
func Read(string) ([]domain.Seniority, []domain.JobFunction) { return nil, nil }
