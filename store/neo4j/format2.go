package neo4j

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// rewriteForFormat2 corrects jobs that end in the future, and takes the invisible characters from addresses.
func (s *Store) rewriteForFormat2(ctx context.Context) error {
	emails, err := s.rewriting(ctx, domain.KindPerson, "email", func(email string) params {
		return params{"email": orNull(domain.CleanAddress(email)), "emailKey": orNull(domain.EmailKey(email))}
	})
	if err != nil {
		return err
	}
	domains, err := s.rewriting(ctx, domain.KindCompany, "domain", func(host string) params {
		return params{"domain": orNull(domain.CleanDomain(host))}
	})
	if err != nil {
		return err
	}
	jobs, err := s.reviving(ctx)
	if err != nil {
		return err
	}
	return s.runEach(ctx, slices.Concat(emails, domains, jobs))
}

// reviving gives the statements that schedule the current jobs with a date ahead, and those that end in the future, which format 1 has as former.
func (s *Store) reviving(ctx context.Context) ([]statement, error) {
	today := string(domain.Today(ctx).Date())
	found, err := s.read(ctx, statement{
		name: "migrate", params: params{"today": today},
		cypher: `MATCH ()-[r:WORKED_AT]->() WHERE r.end > $today OR r.current AND (r.start > $today OR r.end + '~' > $today)
RETURN collect([r.key, r.start, r.end])`,
	})
	rows := decodeAll(found, func(link list) row {
		if link.text(2) < "9999" {
			return nodeRow(link.key(0), params{"current": true, "scheduled": true})
		}
		open := properties(&kinds.Employment{Stint: kinds.Stint{Start: domain.PartialDate(link.text(1))}})
		return nodeRow(link.key(0), params{
			"current": true, "scheduled": orNull(link.text(1) > today), "end": nil, "firstDay": open["firstDay"], "lastDay": open["lastDay"],
		})
	})
	return batches(step{name: "migrate", cypher: seekLink(kinds.Employments, "row[0]") + ` SET r += row[1]`, rows: rows}), err
}

// rewriting gives the statements that set new properties on the nodes whose property is not plain ASCII.
func (s *Store) rewriting(ctx context.Context, label domain.Kind, property string, rewrite func(string) params) ([]statement, error) {
	found, err := s.read(ctx, statement{
		name: "migrate", cypher: fmt.Sprintf(`MATCH (n:%[1]s) WHERE NOT n.%[2]s =~ '[ -~]*' RETURN collect([n.key, n.%[2]s])`, label, property),
	})
	rows := decodeAll(found, func(node list) row { return nodeRow(node.key(0), rewrite(node.text(1))) })
	return batches(setOnNodes(property, label, rows)), err
}
