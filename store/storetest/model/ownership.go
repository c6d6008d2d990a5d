package model

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Identified is Query.identified, for a parsed identifier.
func (g *Graph) Identified(identifier string) []domain.ID {
	return slices.DeleteFunc(g.Entities(), func(id domain.ID) bool {
		return !slices.Contains(domain.Map(g.Node(id).(kinds.Entity).Names().Identifiers, domain.IdentifierKey), domain.IdentifierKey(identifier))
	})
}

// Owners is Company.owners. Here and below, an empty asOf sets no condition.
func (g *Graph) Owners(company string, asOf domain.PartialDate) []*kinds.Ownership {
	return Where(g, kinds.Ownerships, func(stake *kinds.Ownership) bool { return stake.Company == company && g.touches(stake.Stint, asOf) })
}

// Holdings is a company's or a person's.
func (g *Graph) Holdings(owner domain.ID, asOf domain.PartialDate) []*kinds.Ownership {
	return Where(g, kinds.Ownerships, func(stake *kinds.Ownership) bool { return stake.Owner == owner && g.touches(stake.Stint, asOf) })
}

// PostsOf is Minister.posts.
func (g *Graph) PostsOf(minister string, asOf domain.PartialDate) []*kinds.Post {
	return Where(g, kinds.Posts, func(post *kinds.Post) bool { return post.Minister == minister && g.touches(post.Stint, asOf) })
}

func (g *Graph) touches(stint kinds.Stint, asOf domain.PartialDate) bool {
	span, known := knownSpan(stint, g.today())
	return asOf == "" || known && span.From <= asOf.LastDay() && asOf.FirstDay() <= span.To
}

// mayHold reports whether a stake is known neither to have ended nor to lie ahead.
func (g *Graph) mayHold(stint kinds.Stint) bool {
	status := statusOn(stint, g.today())
	ended := status == domain.StatusFormer || status != domain.StatusCurrent && stint.End != "" && stint.End.LastDay() < g.today()
	return !ended && (stint.Start == "" || stint.Start.FirstDay() <= g.today())
}

// Chains lists every chain of stakes that repeats no company, from an owner whom nobody owns down to the company.
func (g *Graph) Chains(company string, asOf domain.PartialDate) (chains [][]*kinds.Ownership) {
	owners := map[domain.ID][]*kinds.Ownership{}
	for _, id := range g.IDs(domain.KindCompany) {
		owners[id] = slices.DeleteFunc(g.Owners(id.Key, asOf), func(stake *kinds.Ownership) bool { return asOf == "" && !g.mayHold(stake.Stint) })
	}
	var climb func(passed []domain.ID, below []*kinds.Ownership)
	climb = func(passed []domain.ID, below []*kinds.Ownership) {
		stakes := owners[passed[0]]
		if len(stakes) == 0 && below != nil {
			chains = append(chains, below)
		}
		for _, stake := range stakes {
			if !slices.Contains(passed, stake.Owner) {
				climb(append([]domain.ID{stake.Owner}, passed...), append([]*kinds.Ownership{stake}, below...))
			}
		}
	}
	climb([]domain.ID{{Kind: domain.KindCompany, Key: company}}, nil)
	return chains
}

// Carried is the share, in per cent, that a chain carries; nil if one of its stakes is unknown.
func Carried(chain []*kinds.Ownership) *float64 {
	share := 100.0
	for _, stake := range chain {
		if stake.Share == nil {
			return nil
		}
		share *= *stake.Share / 100
	}
	return &share
}

// UltimateOwners gives the shares of Company.ultimateOwners, in per cent; nil where any chain's is unknown.
func (g *Graph) UltimateOwners(company string, asOf domain.PartialDate) map[domain.ID]*float64 {
	shares := map[domain.ID]*float64{}
	for _, chain := range g.Chains(company, asOf) {
		top, carried := chain[0].Owner, Carried(chain)
		if sum, seen := shares[top]; !seen || carried == nil {
			shares[top] = carried
		} else if sum != nil {
			*sum += *carried
		}
	}
	return shares
}
