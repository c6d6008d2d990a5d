package mapping

import (
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/parse"
	"interlock/internal/ingest/source"
)

// convert reads a cell that is not empty as the column's type.
func (c *column) convert(cell source.Cell, value *Value) (err error) {
	switch c.Type {
	case kinds.Country:
		value.Text, err = domain.ParseCountry(cell.Text)
	case kinds.Date:
		var date domain.PartialDate
		date, err = c.date(cell.Text)
		value.Text = string(date)
	case kinds.Time:
		value.Time, err = pointer(c.dates.Time(cell.Text))
	case kinds.Year:
		value.Integer, err = pointer(c.dates.Year(cell.Text))
	case kinds.Boolean:
		value.Boolean, err = pointer(parse.Boolean(cell.Text))
	case kinds.Percentage:
		value.Amount, err = pointer(c.percentage(cell))
	case kinds.Amount:
		value.Amount, err = c.number(cell)
	case kinds.Integer:
		var whole *float64
		if whole, err = c.number(cell); whole != nil {
			value.Integer = new(int(*whole))
		}
	default:
		value.Text = c.text(cell.Text)
	}
	return err
}

func pointer[T any](value T, err error) (*T, error) { return &value, err }

func (c *column) text(text string) string {
	several := false
	switch text = c.Prefix + text; c.Name {
	case "email":
		text, several = parse.Email(text)
	case "domain":
		if text, several = parse.Domain(text); text == "" {
			c.note("no domain was stored, as this is no address of the company's own")
		}
	}
	if several {
		c.note("of several addresses, only the first was kept")
	}
	return text
}

func (c *column) date(text string) (domain.PartialDate, error) {
	date, err := c.dates.Date(text)
	if err != nil && c.Name == "end" && parse.IsOpenEnd(text) {
		return parse.NoEnd, nil
	}
	return date, err
}

func (c *column) number(cell source.Cell) (*float64, error) {
	if cell.Kind == source.Number {
		if exact, err := strconv.ParseFloat(cell.Text, 64); err == nil {
			return pointer(c.numbers.Scaled(exact))
		}
	}
	value, err := c.numbers.Parse(cell.Text)
	if err == nil {
		return &value, nil
	}
	lower, isBand, bandErr := c.numbers.Band(cell.Text)
	switch {
	case !isBand:
		return nil, err
	case lower == nil:
		c.note("a band without a lower end was read as no value")
	default:
		c.note("a band was read as its lower end")
	}
	return lower, bandErr
}

func (c *column) percentage(cell source.Cell) (float64, error) {
	if cell.Fraction {
		return parse.Numbers{Scale: 100}.Percentage(cell.Text)
	}
	return c.numbers.Percentage(cell.Text)
}
