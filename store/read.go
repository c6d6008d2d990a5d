package store

import (
	"context"

	"interlock/domain"
)

// NodeReader reads nodes by key.
type NodeReader interface {
	// Nodes reads companies, people, ministers, stories and traits, in one statement.
	// An unknown id, or a Maid's, gives a nil interface.
	Nodes(ctx context.Context, ids []domain.ID) ([]domain.Node, error)
	// Exist is a cheaper Nodes for companies, people, ministers or stories.
	Exist(ctx context.Context, kind domain.Kind, keys []string) ([]bool, error)
	// Articles reads stories with their bodies.
	Articles(ctx context.Context, stories []string) ([]*domain.Article, error)
	// Maids reads each person's mobile ad IDs.
	Maids(ctx context.Context, people []string) ([][]string, error)
	// MaidHolders reads the people behind each parsed mobile ad ID.
	MaidHolders(ctx context.Context, maids []string) ([][]*domain.Person, error)
	// Counts takes no longer on a larger graph.
	Counts(ctx context.Context) (Counts, error)
}

// Counts is the size of the graph. Mentions counts the links that mention, so no blocked ones.
type Counts struct {
	Companies, People, Ministers, Stories, Employments, Mentions int
}

// LinkReader reads what each of many nodes is linked to. The window applies to each node alone.
// An empty list of statuses sets no condition. Here and in filters, a job's status is that of
// Employment.On(domain.Today(ctx)), but jobs are returned as they were written.
type LinkReader interface {
	// TraitLinks reads each company's links to traits of the given kinds (all, if
	// there are none), former products included, by trait id.
	TraitLinks(ctx context.Context, companies []string, kinds []domain.Kind) ([][]domain.TraitLink, error)
	// TraitCompanies reads the companies that have each trait now.
	TraitCompanies(ctx context.Context, traits []domain.ID, window domain.Window) ([]domain.Page[*domain.Company], error)

	// Employments reads the jobs of people or at companies, as of says, in the order of Employment.Position.
	Employments(ctx context.Context, of domain.Kind, keys []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Employment], error)
	EmploymentsByKey(ctx context.Context, keys []string) ([]*domain.Employment, error)
	// Employees lists each person once: CURRENT if any of their jobs at the company is, FORMER if all are, else UNKNOWN.
	Employees(ctx context.Context, companies []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Person], error)
	// Employers is Employees from the other end.
	Employers(ctx context.Context, people []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Company], error)

	// Competitors lists each competitor once, whichever side stated it.
	Competitors(ctx context.Context, companies []string, window domain.Window) ([]domain.Page[*domain.Company], error)
	// StatedCompetitors reads the keys that each company itself named.
	StatedCompetitors(ctx context.Context, companies []string) ([][]string, error)

	Investments(ctx context.Context, companies []string, side Side, window domain.Window) ([]domain.Page[*domain.Investment], error)
	InvestmentsByKey(ctx context.Context, keys []string) ([]*domain.Investment, error)

	// StoriesMentioning reads the stories that mention each entity, in the order of Story.Position.
	StoriesMentioning(ctx context.Context, entities []domain.ID, filter domain.StoryFilter, window domain.Window) ([]domain.Page[*domain.Story], error)
	// StoryLinks reads each story's links, blocked ones too, by entity id.
	StoryLinks(ctx context.Context, stories []string) ([][]domain.StoryLink, error)
	// SyncedLinks reads one entity's links that have Synced set, by story key.
	SyncedLinks(ctx context.Context, entity domain.ID) ([]domain.StoryLink, error)
	// Ambiguities reads each story's list as it was written. Candidates may have been deleted since.
	Ambiguities(ctx context.Context, stories []string) ([][]domain.Ambiguity, error)
}

// Side is a company's part in an investment.
type Side int

// The sides.
const (
	Made Side = iota
	Received
)

// RecordReader reads what is kept beside the graph.
type RecordReader interface {
	// APIKeys reads all keys, revoked ones too, by hash.
	APIKeys(ctx context.Context) ([]domain.APIKey, error)
	// Suppressed reports which of the suppressions are stored.
	Suppressed(ctx context.Context, suppressions []domain.Suppression) ([]bool, error)
	// Suppressions lists those of one kind by hash, which is the position's Key.
	Suppressions(ctx context.Context, kind domain.SuppressionKind, window domain.Window) (domain.Page[domain.Suppression], error)
	// Setting reads a named value; "" if there is none.
	Setting(ctx context.Context, name string) (string, error)
}

// NodesOf reads nodes of one kind as their own type, such as *domain.Company; nil where there is none.
func NodesOf[T domain.Node](ctx context.Context, from NodeReader, kind domain.Kind, keys []string) ([]T, error) {
	nodes, err := from.Nodes(ctx, domain.IDs(kind, keys))
	return domain.Map(nodes, func(node domain.Node) T {
		typed, _ := node.(T)
		return typed
	}), err
}
