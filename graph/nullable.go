package graph

// OrNull turns the domain's unknown text into the API's.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// Domain is null when unknown.
func (c *Company) Domain() *string { return OrNull(c.Company.Domain) }

// Country is null when unknown.
func (c *Company) Country() *string { return OrNull(c.Company.Country) }

// City is null when unknown.
func (c *Company) City() *string { return OrNull(c.Company.City) }

// Description is null when unknown.
func (c *Company) Description() *string { return OrNull(c.Company.Description) }

// Portfolio is null when unknown.
func (m *Minister) Portfolio() *string { return OrNull(m.Minister.Portfolio) }

// Party is null when unknown.
func (m *Minister) Party() *string { return OrNull(m.Minister.Party) }

// Title is null when unknown.
func (s *Story) Title() *string { return OrNull(s.Story.Title) }

// URL is null when unknown.
func (s *Story) URL() *string { return OrNull(s.Story.URL) }

// Title is null when unknown.
func (e *Employment) Title() *string { return OrNull(e.Employment.Title) }

// Source is null when unknown.
func (e *Employment) Source() *string { return OrNull(e.Employment.Source) }
