package ask

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func addIndustry(t *testing.T, st store.Store, name string) {
	trait := kinds.NewTrait(domain.KindIndustry, name)
	testdb.Put(t, st, &kinds.Company{Naming: kinds.Naming{Key: "acme", Name: "Acme"}}, trait, &kinds.TraitLink{Company: "acme", Trait: trait.ID()})
}

func TestAskUsesTheGraphsOwnValues(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		addIndustry(t, st, "Major Banks")
		testdb.Put(t, st,
			&kinds.Person{Naming: kinds.Naming{Key: "pat", Name: "Pat"}, Skills: []string{"Welding"}},
			&kinds.Story{Key: "story", Topics: []string{"Strikes"}})
		now := today
		service := New(st, Options{Now: func() time.Time { return now }})

		answer, err := service.Ask(t.Context(), "banks with welding skills and news of a strike")
		require.NoError(t, err)
		assert.Equal(t, "{about:[bank],employeeSkills:[welding],mentionedIn:{topics:[strikes]}}", brief(t, answer))

		answer, err = service.Ask(t.Context(), "shipyards")
		require.NoError(t, err)
		assert.Equal(t, Answer{Subject: SubjectCompanies, Interpreter: InterpreterRules, Ignored: []string{"shipyards"}}, answer)

		addIndustry(t, st, "Shipyard")
		now = now.Add(vocabularyLife)
		answer, err = service.Ask(t.Context(), "shipyards")
		require.NoError(t, err)
		assert.Equal(t, []string{"shipyards"}, answer.Filter.About)

		_, err = service.Ask(t.Context(), strings.Repeat("é", maxQuestionChars+1))
		assert.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(err))
	})
}
