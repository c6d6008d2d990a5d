package edit

import (
	"context"

	"interlock/domain"
)

// removeEmployments plans deletions, and returns how many of the jobs exist.
func (p *Plan) removeEmployments(ctx context.Context, keys []string) (int, error) {
	jobs, err := p.openCareers(ctx, nil)
	if err != nil {
		return 0, err
	}
	if err := jobs.readHolders(ctx, keys); err != nil {
		return 0, err
	}
	for _, key := range keys {
		jobs.put(key, nil)
	}
	err = jobs.finish(ctx)
	return len(p.changes.RemoveEmployments), err
}

// removeNodes plans deletions of entities and stories, and returns how many exist.
func (p *Plan) removeNodes(ctx context.Context, ids []domain.ID) (int, error) {
	nodes, err := p.reader.Nodes(ctx, domain.Distinct(ids))
	for _, node := range nodes {
		if node == nil {
			continue
		}
		p.changes.RemoveNodes = append(p.changes.RemoveNodes, node.ID())
		if entity, ok := node.(domain.Entity); ok {
			p.relink(entity)
		}
		if company, ok := node.(*domain.Company); ok {
			p.embed(company.Key)
		}
	}
	return len(p.changes.RemoveNodes), err
}
