package kinds

import (
	"interlock/domain"
	"interlock/domain/markup"
	"interlock/domain/roles"
	"interlock/domain/words"
)

// These derived fields are what filters search. Stores hold them from this format on.
const firstWithWords = 9

// WordsName is that of the field by whose words a kind of node is found.
const WordsName = "words"

func wordsOf[T any](line func(T) string) *Field {
	return derived(WordsName, "text", func(record T) any { return line(record) }).since(firstWithWords)
}

func keyOf[T any](name string, key func(T) string) *Field {
	return derived(name, "text", func(record T) any { return key(record) }).since(firstWithWords)
}

// Words is the words.Line of its description.
func (c *Company) Words() string { return words.LineOf(markup.Read(c.Description).Plain) }

// CityKey is the form in which cities are compared.
func (c *Company) CityKey() string { return words.City(c.City) }

// PartyKey is the form in which parties are compared.
func (m *Minister) PartyKey() string { return words.Key(m.Party) }

// Words is the words.Line of what its title and its body show.
func (s *Story) Words() string {
	return words.LineOf(markup.Read(s.Title).Plain, markup.Read(s.Body).Plain)
}

// Words is the words.Line by which subjects find it.
func (t *Trait) Words() string { return words.Line(words.OfTrait(t.Name)) }

// roleWords keeps a role within what an index takes.
const roleWords = 100

// Role is the words.Line of its title's words, and of a RoleMark for each seniority and function.
func (e *Employment) Role() string {
	if e.Title == "" {
		return ""
	}
	seniorities, functions := roles.Read(e.Title)
	all := roles.Words(e.Title)
	all = append(all[:min(len(all), roleWords):min(len(all), roleWords)], domain.Map(seniorities, RoleMark)...)
	return words.Line(append(all, domain.Map(functions, RoleMark)...))
}

// RoleMark is the word that stands for a seniority or a function in a role.
func RoleMark[T domain.Seniority | domain.JobFunction](of T) string { return "@" + string(of) }
