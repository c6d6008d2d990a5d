package generate

import (
	"fmt"
	"slices"
	"strings"

	"interlock/internal/layout"
)

// One in so many companies is in the register, or listed, and one in so many people is in the register of officers.
const registeredEvery, listedEvery, officerEvery = 4, 50, 100

// companyIdentifiers go by a company's place by size, so they are unique. The largest are listed.
func (w *world) companyIdentifiers(place int) string {
	c := w.companies[place]
	listed := place < len(w.companies)/listedEvery || slices.Contains(w.cast.companies, c)
	var identifiers []string
	if listed || place%registeredEvery == 0 {
		identifiers = append(identifiers, fmt.Sprintf("registry:%s-%07d", c.place.country, place+1))
	}
	if listed {
		identifiers = append(identifiers, "ticker:"+strings.ToUpper(c.brand))
	}
	return layout.JoinList(identifiers)
}

func personIdentifiers(number int) string {
	if number%officerEvery != 0 {
		return ""
	}
	return fmt.Sprintf("officer:%07d", number/officerEvery+1)
}
