package mentions_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/internal/mentions"
)

func TestBears(t *testing.T) {
	orla := &domain.Person{Naming: domain.Naming{Key: "p", Name: "Orla T. Venn"}}
	mills := &domain.Company{Naming: domain.Naming{Key: "c", Name: "The Tarn Mills Inc."}}
	for written, bearer := range map[string]domain.Entity{
		"Orla Venn": orla, "ORLA T. VENN": orla, "Tarn Mills": mills, "The Tarn Mills Inc.": mills,
		"Orla Venn Smith": nil, "Mary Orla Venn": nil, "Venn": nil, "": nil,
	} {
		for _, entity := range []domain.Entity{orla, mills} {
			assert.Equal(t, entity == bearer, mentions.Bears(entity, written), "%s as %q", entity.ID(), written)
		}
	}
}
