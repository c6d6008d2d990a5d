package mentions_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

func TestBears(t *testing.T) {
	orla := &kinds.Person{Naming: kinds.Naming{Key: "p", Name: "Orla T. Venn"}}
	mills := &kinds.Company{Naming: kinds.Naming{Key: "c", Name: "The Tarn Mills Inc."}}
	for written, bearer := range map[string]kinds.Entity{
		"Orla Venn": orla, "ORLA T. VENN": orla, "Tarn Mills": mills, "The Tarn Mills Inc.": mills,
		"Orla Venn Smith": nil, "Mary Orla Venn": nil, "Venn": nil, "": nil,
	} {
		for _, entity := range []kinds.Entity{orla, mills} {
			assert.Equal(t, entity == bearer, mentions.Bears(entity, written), "%s as %q", entity.ID(), written)
		}
	}
}
