package neo4j

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// migrations[n] takes a database from format n to n+1. A released one never changes, and the numbers keep to the embedded store's.
// Each statement commits alone and must be safe to repeat, as it is after an interrupted start.
var migrations = throughDeclared([][]string{
	0: slices.Concat(
		uniqueKeys("Company", "Person", "Minister", "Story", "Hashtag", "Industry", "Product", "Technology",
			"Skill", "Topic", "Job", "SuppressedMaid", "SuppressedPerson", "APIKey", "Setting", "VectorGeneration", "VectorFeature"),
		[]string{
			`CREATE CONSTRAINT worked_at_key IF NOT EXISTS FOR ()-[r:WORKED_AT]-() REQUIRE r.key IS UNIQUE`,
			`CREATE CONSTRAINT invested_in_key IF NOT EXISTS FOR ()-[r:INVESTED_IN]-() REQUIRE r.key IS UNIQUE`,
			`CREATE INDEX company_domain IF NOT EXISTS FOR (n:Company) ON (n.domain)`,
			`CREATE INDEX company_country IF NOT EXISTS FOR (n:Company) ON (n.country)`,
			`CREATE INDEX company_sort_name IF NOT EXISTS FOR (n:Company) ON (n.sortName, n.key)`,
			`CREATE INDEX company_headcount IF NOT EXISTS FOR (n:Company) ON (n.headcount, n.key)`,
			`CREATE INDEX company_revenue IF NOT EXISTS FOR (n:Company) ON (n.revenue, n.key)`,
			`CREATE INDEX company_founded IF NOT EXISTS FOR (n:Company) ON (n.founded, n.key)`,
			`CREATE INDEX person_email IF NOT EXISTS FOR (n:Person) ON (n.emailKey)`,
			`CREATE INDEX story_published IF NOT EXISTS FOR (n:Story) ON (n.published, n.key)`,
			`CREATE INDEX job_due IF NOT EXISTS FOR (n:Job) ON (n.kind, n.failed, n.due)`,
			`CREATE INDEX job_failed IF NOT EXISTS FOR (n:Job) ON (n.failed)`,
			`CREATE INDEX job_lease IF NOT EXISTS FOR (n:Job) ON (n.leasedUntil)`,
			fullText("entity_terms", "Company|Minister|Person", "terms", "whitespace"),
			fullText("story_terms", "Story", "terms", "whitespace"),
			fullText("person_maids", "Person", "maids", "keyword"),
		},
	),
	3: {
		`CREATE CONSTRAINT owns_key IF NOT EXISTS FOR ()-[r:OWNS]-() REQUIRE r.key IS UNIQUE`,
		`CREATE CONSTRAINT held_post_key IF NOT EXISTS FOR ()-[r:HELD_POST]-() REQUIRE r.key IS UNIQUE`,
	},
	4: {
		`CREATE CONSTRAINT settled_key IF NOT EXISTS FOR ()-[r:SETTLED]-() REQUIRE r.key IS UNIQUE`,
		uniqueKeys("SuppressedName")[0],
		`CREATE INDEX story_to_review IF NOT EXISTS FOR (n:Story) ON (n.toReview)`,
	},
	5: {
		// The lock keeps the numbers unique. A constraint would lock and seek each once more.
		`CREATE INDEX change_seq IF NOT EXISTS FOR (n:Change) ON (n.seq)`,
		`CREATE INDEX change_topic IF NOT EXISTS FOR (n:Change) ON (n.topic, n.seq)`,
		`CREATE INDEX change_tag0 IF NOT EXISTS FOR (n:Change) ON (n.tag0, n.seq)`,
		`CREATE INDEX change_tag1 IF NOT EXISTS FOR (n:Change) ON (n.tag1, n.seq)`,
		`CREATE INDEX change_tag2 IF NOT EXISTS FOR (n:Change) ON (n.tag2, n.seq)`,
	},
	6: {
		uniqueKeys("Card")[0],
		`CREATE INDEX card_tag0 IF NOT EXISTS FOR (n:Card) ON (n.tag0)`,
		`CREATE INDEX card_tag1 IF NOT EXISTS FOR (n:Card) ON (n.tag1)`,
		`CREATE INDEX card_tag2 IF NOT EXISTS FOR (n:Card) ON (n.tag2)`,
	},
	7: {},
	8: append(wordsIndexes(domain.KindCompany, domain.KindStory, domain.KindHashtag, domain.KindIndustry, domain.KindProduct, domain.KindTechnology),
		`CREATE INDEX company_city IF NOT EXISTS FOR (n:Company) ON (n.cityKey)`,
		`CREATE INDEX minister_party IF NOT EXISTS FOR (n:Minister) ON (n.partyKey)`,
		`CREATE TEXT INDEX worked_at_role IF NOT EXISTS FOR ()-[r:WORKED_AT]-() ON (r.role)`,
	),
	9:  uniqueKeys(meaningLabel),
	10: {`CREATE INDEX note_seq IF NOT EXISTS FOR (n:Note) ON (n.seq)`},
})

// throughDeclared adds a step without commands for each later format that only adds a field.
func throughDeclared(steps [][]string) [][]string {
	for _, kind := range kinds.All {
		for _, field := range kind.Fields {
			steps = append(steps, make([][]string, max(0, field.Since-len(steps)))...)
		}
	}
	return steps
}

// rewrites[n] corrects the data of format n, after the schema's commands. It too must be safe to repeat.
var rewrites = map[int]func(*Store, context.Context) error{
	1: (*Store).rewriteForFormat2, 4: (*Store).queueUpgrade, 7: (*Store).queueUpgrade, 8: (*Store).rewriteForFormat9,
	9: (*Store).queueVectors, 10: (*Store).queueUpgrade,
}

// queueUpgrade has all terms and mentions computed again.
func (s *Store) queueUpgrade(ctx context.Context) error {
	rebuild := store.Work{TaskID: store.TaskID{Kind: store.TaskRebuildText, Subject: "upgrade"}, Due: time.UnixMilli(0)}
	return s.runEach(ctx, batches(step{name: "migrate", cypher: enqueue, rows: []row{workRow(rebuild)}}))
}

// queueVectors has the companies' vectors computed again. The old ones answer until then.
func (s *Store) queueVectors(ctx context.Context) error {
	counts, err := s.Counts(ctx)
	if err != nil || counts.Companies == 0 {
		return err
	}
	return s.runEach(ctx, batches(enqueueStep(store.Work{TaskID: store.RebuildVectors, Due: time.UnixMilli(0)})))
}

// firstWithLog is the format that brought the log of changes.
const firstWithLog = 6

// oweReload has the log begin with a reload if anything is stored, by an earlier format or from an export.
func (s *Store) oweReload(ctx context.Context) error {
	counts, err := s.Counts(ctx)
	if err != nil || counts == (store.Counts{}) {
		return err
	}
	return s.runEach(ctx, batches(enqueueStep(store.Work{TaskID: store.AnnounceReload, Due: time.UnixMilli(0)})))
}

var schemaText = strings.Join(slices.Concat(migrations...), "\n")

// hasIndex reports whether a migration indexes the nodes of a kind by just these properties.
func hasIndex(kind *kinds.Kind, properties ...string) bool {
	return strings.Contains(schemaText, fmt.Sprintf(`FOR (n:%s) ON (n.%s)`, kind.Name, strings.Join(properties, ", n.")))
}

func uniqueKeys(labels ...string) []string {
	commands := make([]string, len(labels))
	for i, label := range labels {
		commands[i] = fmt.Sprintf(`CREATE CONSTRAINT %s_key IF NOT EXISTS FOR (n:%s) REQUIRE n.key IS UNIQUE`, strings.ToLower(label), label)
	}
	return commands
}

func fullText(name, labels, property, analyzer string) string {
	return fmt.Sprintf("CREATE FULLTEXT INDEX %s IF NOT EXISTS FOR (n:%s) ON EACH [n.%s] "+
		"OPTIONS {indexConfig: {`fulltext.analyzer`: '%s', `fulltext.eventually_consistent`: false}}", name, labels, property, analyzer)
}

var (
	readFormat = statement{name: "format", cypher: `CALL () { MATCH (n:Interlock {key: 'store'}) RETURN max(n.format) AS format } RETURN [format]`}
	findAliens = statement{name: "foreign nodes", cypher: `
MATCH (n:Company|Person|Minister|Story) WHERE n.key IS NULL
WITH n LIMIT 1
RETURN labels(n)`}
	awaitIndexes = `CALL db.awaitIndexes(86400)`
)

// migrate applies the migrations that the database lacks, under the write lock, so that replicas may start together.
func (s *Store) migrate(ctx context.Context, steps [][]string) error {
	stored, err := s.read(ctx, readFormat)
	if err != nil || stored.whole(0) == len(steps) {
		return err
	}
	if stored.whole(0) == 0 {
		if err := s.adopt(ctx); err != nil {
			return err
		}
	}
	return s.locked(ctx, len(steps), func(lock *session, format int) error {
		ctx := lock.fence(ctx)
		for _, command := range append(slices.Concat(steps[format:]...), awaitIndexes) {
			if err := s.alter(ctx, command); err != nil {
				return err
			}
		}
		// A database without a format is empty, or was filled from an export.
		for from := format; from > 0 && from < len(steps); from++ {
			if rewrite := rewrites[from]; rewrite != nil {
				if err := rewrite(s, ctx); err != nil {
					return err
				}
			}
		}
		if format < firstWithLog {
			if err := s.oweReload(ctx); err != nil {
				return err
			}
		}
		_, err := lock.run(ctx, statement{
			name: "set format", cypher: `MATCH (n:Interlock {key: 'store'}) SET n.format = $format`, params: params{"format": len(steps)},
		})
		if err != nil {
			return err
		}
		return lock.commit(ctx)
	})
}

// adopt makes the write lock possible in a database that has no format yet, unless another application lives there.
func (s *Store) adopt(ctx context.Context) error {
	labels, err := s.read(ctx, findAliens)
	if err != nil {
		return err
	}
	if len(labels) > 0 {
		return fmt.Errorf("the Neo4j database %q holds %s nodes that are not Interlock's: name an empty one in NEO4J_DATABASE", s.database, labels.text(0))
	}
	return s.alter(ctx, uniqueKeys("Interlock")[0])
}

var createsConstraint = regexp.MustCompile(`^CREATE CONSTRAINT (\w+) IF NOT EXISTS FOR \S*:(\w+)`)

// alter runs a schema command. A client that was killed while it made a constraint leaves its index, which would block every later start.
func (s *Store) alter(ctx context.Context, command string) error {
	err, constraint := s.alterBesideReplicas(ctx, command), createsConstraint.FindStringSubmatch(command)
	if constraint == nil || !strings.Contains(codeOf(err), ".Schema.") {
		return err
	}
	leftOver, _ := s.read(ctx, statement{ // If this fails too, the first failure says more.
		name: "migrate", unplanned: true, params: params{"name": constraint[1], "label": constraint[2]},
		cypher: `SHOW INDEXES YIELD name, labelsOrTypes, properties, owningConstraint
WHERE name = $name AND labelsOrTypes = [$label] AND properties = ['key'] AND owningConstraint IS NULL RETURN [name]`,
	})
	if len(leftOver) == 0 {
		return err
	} else if err := s.alterBesideReplicas(ctx, `DROP INDEX `+constraint[1]+` IF EXISTS`); err != nil {
		return err
	}
	return s.alterBesideReplicas(ctx, command)
}

// alterBesideReplicas tries again, since IF NOT EXISTS does not cover a replica that gives the same command at the same moment.
func (s *Store) alterBesideReplicas(ctx context.Context, command string) error {
	return retry(ctx, func() (bool, error) {
		_, err := s.read(ctx, statement{name: "migrate", cypher: command, unplanned: true})
		return strings.Contains(codeOf(err), ".Schema."), err
	})
}

var errNewerFormat = errors.New("the Neo4j database has a newer format than this Interlock knows: upgrade Interlock")
