package rig

import (
	"fmt"
	"strings"
)

// How many keys of each kind the writes share.
const (
	churnCompanies = 8
	churnPeople    = 10
	churnMinisters = 3
	churnStories   = 6
	churnLinks     = 10
)

// writeKinds has the commoner kinds more than once.
var writeKinds = []func(*Churn, *write){
	(*Churn).putCompany, (*Churn).putCompany, (*Churn).putPerson, (*Churn).putPerson, (*Churn).putPerson, (*Churn).putMinister,
	(*Churn).putStory, (*Churn).putStory, (*Churn).putJob, (*Churn).putJob, (*Churn).putJob, (*Churn).putStake, (*Churn).putPost,
	(*Churn).tieCompanies, (*Churn).judge, (*Churn).judge, (*Churn).settleName, (*Churn).setLinking, (*Churn).syncStory, (*Churn).syncJobs,
	(*Churn).deleteLinks, (*Churn).deleteNode, (*Churn).optOut, (*Churn).erase,
}

func companyKey(i int) string  { return fmt.Sprint("company-", i) }
func ministerKey(i int) string { return fmt.Sprint("minister-", i) }
func storyKey(i int) string    { return fmt.Sprint("story-", i) }

// personKey is part of no other.
func personKey(i, life int) string { return fmt.Sprintf("person-%d-%d.", i, life) }

func pick[T any](c *Churn, choices ...T) T { return choices[c.dice.IntN(len(choices))] }

func (c *Churn) company() string  { return companyKey(c.dice.IntN(churnCompanies)) }
func (c *Churn) minister() string { return ministerKey(c.dice.IntN(churnMinisters)) }
func (c *Churn) story() string    { return storyKey(c.dice.IntN(churnStories)) }
func (c *Churn) link(kind string) string {
	return fmt.Sprint(kind, "-", c.dice.IntN(churnLinks))
}

func (c *Churn) person() string {
	i := c.dice.IntN(churnPeople)
	return personKey(i, c.lives[i])
}

func (c *Churn) entity() string {
	return pick(c, "Company:"+c.company(), "Person:"+c.person(), "Minister:"+c.minister())
}

// A name now and then changes, which sets the linker to work. Two people share each.
func (c *Churn) companyName(i int) string {
	return fmt.Sprintf("Zorv%cx %s", 'a'+i, pick(c, "Freight", "Freight", "Mills"))
}

func (c *Churn) personName(i int) string {
	return fmt.Sprintf("%s Varn%cson", pick(c, "Ilka", "Ilka", "Orla"), 'a'+i/2)
}

func (c *Churn) labels() []string {
	return []string{pick(c, "Ships", "ships", "Tea"), pick(c, "Rope", "Sails", "Tar")}[:c.dice.IntN(3)]
}

func (c *Churn) maid() string {
	return fmt.Sprintf("%08x-0000-4000-8000-00000000beef", 1+len(c.writes)/40+c.dice.IntN(4))
}

func (c *Churn) stint(input Object) Object {
	input["start"], input["end"] = pick[any](c, nil, "2015", "2019-04"), pick[any](c, nil, nil, "2021", "2999-01-01")
	return input
}

func (w *write) mark(person string) string {
	w.person, w.marked = person, true
	return w.token
}

func (w *write) mutate(parameters, field string, variables Object) {
	w.route, w.request = "/graphql", Object{"query": fmt.Sprintf("mutation(%s) { %s }", parameters, field), "variables": variables}
}

func (w *write) upsert(plural, singular string, input Object, arguments ...string) {
	w.mutate("$input: "+singular+"Input!", fmt.Sprintf("upsert%s(inputs: [$input] %s) { key }", plural, strings.Join(arguments, " ")), Object{"input": input})
}

func (c *Churn) everyNode(w *write) {
	some := func(count int, key, name func(int) string, field string) (inputs []Object) {
		for i := range count {
			inputs = append(inputs, Object{"key": key(i), field: name(i)})
		}
		return inputs
	}
	w.mutate("$companies: [CompanyInput!]!, $people: [PersonInput!]!, $ministers: [MinisterInput!]!, $stories: [StoryInput!]!",
		`upsertCompanies(inputs: $companies) { key } upsertPeople(inputs: $people) { key }
		upsertMinisters(inputs: $ministers) { key } upsertStories(inputs: $stories) { key }`, Object{
			"companies": some(churnCompanies, companyKey, c.companyName, "name"),
			"people":    some(churnPeople, func(i int) string { return personKey(i, c.lives[i]) }, c.personName, "name"),
			"ministers": some(churnMinisters, ministerKey, c.personName, "name"),
			"stories":   some(churnStories, storyKey, c.body, "body"),
		})
}

func (c *Churn) body(int) string {
	return fmt.Sprintf("%s joined %s, a rival of %s.", c.personName(c.dice.IntN(churnPeople)), c.companyName(c.dice.IntN(churnCompanies)), c.companyName(0))
}

func (c *Churn) putCompany(w *write) {
	i := c.dice.IntN(churnCompanies)
	w.upsert("Companies", "Company", Object{
		"key": companyKey(i), "name": c.companyName(i), "city": w.mark(""), "revenue": pick[any](c, nil, 1.234, 5e9),
		pick(c, "products", "products", "industries", "hashtags", "technologies", "aliases"): c.labels(),
	}, "droppedProducts: "+pick(c, "ARCHIVE", "DELETE", "KEEP"))
}

func (c *Churn) tieCompanies(w *write) {
	w.upsert("Companies", "Company", Object{
		"key": c.company(), "city": w.mark(""), "competitors": []string{c.company()}[:c.dice.IntN(2)],
		"investments": []Object{{"company": c.company(), "amount": 1 + c.dice.IntN(3), "date": "2020"}}[:pick(c, 0, 1, 1)],
	})
}

func (c *Churn) putPerson(w *write) {
	i := c.dice.IntN(churnPeople)
	key := personKey(i, c.lives[i])
	input := Object{"key": key, "name": c.personName(i), "phone": w.mark(key), "skills": c.labels(), "maids": []string{c.maid()}[:pick(c, 0, 1, 1)]}
	if c.dice.IntN(4) == 0 {
		input["addEmployer"] = c.company()
	}
	w.upsert("People", "Person", input)
}

func (c *Churn) putMinister(w *write) {
	i := c.dice.IntN(churnMinisters)
	w.upsert("Ministers", "Minister", Object{"key": ministerKey(i), "name": c.personName(i), "portfolio": w.mark(""), "person": pick[any](c, nil, c.person(), c.person())})
}

func (c *Churn) putStory(w *write) {
	w.upsert("Stories", "Story", Object{
		"key": c.story(), "url": w.mark(""), "topics": c.labels(), "body": pick[any](c, nil, c.body(0), c.body(0), c.body(0)),
		"published": pick[any](c, nil, "2020-01-02", "2024-05-06T07:08:09.5Z"),
	})
}

// putJob also moves a job to another person or company, as putStake and putPost move theirs.
func (c *Churn) putJob(w *write) {
	person := c.person()
	input := Object{"key": pick[any](c, nil, c.link("job"), c.link("job")), "person": person, "company": c.company(), "title": pick(c, "Clerk", "Chair"), "source": w.mark(person)}
	w.upsert("Employments", "Employment", c.stint(input), fmt.Sprint("replace: ", c.dice.IntN(5) == 0))
}

func (c *Churn) putStake(w *write) {
	person, owner := c.person(), "Company:"+c.company()
	if c.dice.IntN(2) == 0 {
		owner = "Person:" + person
	} else {
		person = ""
	}
	w.upsert("Ownerships", "Ownership", c.stint(Object{"key": c.link("stake"), "owner": owner, "company": c.company(), "share": pick[any](c, nil, 12.5), "source": w.mark(person)}))
}

func (c *Churn) putPost(w *write) {
	w.upsert("Posts", "Post", c.stint(Object{"key": c.link("post"), "minister": c.minister(), "title": "Secretary", "organisation": pick[any](c, nil, c.company()), "source": w.mark("")}))
}

func (c *Churn) judge(w *write) {
	w.mutate("$story: String!, $entity: ID!, $verdict: MentionVerdict!", "setMention(story: $story, entity: $entity, verdict: $verdict) { key }",
		Object{"story": c.story(), "entity": pick(c, c.entity(), "Company:"+companyKey(0)), "verdict": pick(c, "PINNED", "BLOCKED", "AUTOMATIC")})
}

func (c *Churn) settleName(w *write) {
	w.mutate("$story: String!, $text: String!, $entity: ID", "settleMention(story: $story, text: $text, entity: $entity) { key }",
		Object{"story": c.story(), "text": c.companyName(0), "entity": pick[any](c, nil, c.entity())})
}

func (c *Churn) setLinking(w *write) {
	w.mutate("$entity: ID!, $linking: Linking!", "setLinking(entity: $entity, linking: $linking) { key }",
		Object{"entity": c.entity(), "linking": pick(c, "AUTOMATIC", "AUTOMATIC", "WITH_EVIDENCE", "NEVER")})
}

func (w *write) sync(relation, class, key, relatedClass string, related ...string) {
	w.route, w.request = "/sync/relations", Object{"relationType": relation, "nodeClass": class, "nodeID": key, "relatedNodeClass": relatedClass, "relatedNodeIDs": related}
}

func (c *Churn) syncStory(w *write) {
	if c.dice.IntN(2) == 0 {
		w.sync("REL_STORY", "Story", c.story(), "People", c.person(), c.person())
	} else {
		w.sync("REL_STORY", "Entity", c.company(), "Story", c.story())
	}
}

func (c *Churn) syncJobs(w *write) {
	w.sync("REL_EMPLOYMENT", "Entity", c.company(), "People", c.person(), c.person())
}

func (c *Churn) deleteLinks(w *write) {
	w.mutate("$keys: [String!]!", pick(c, "deleteEmployments", "deleteOwnerships", "deletePosts")+"(keys: $keys)",
		Object{"keys": []string{c.link("job"), c.link("stake"), c.link("post"), c.link("job"), c.link("stake"), c.link("post")}})
}

func (c *Churn) deleteNode(w *write) {
	w.mutate("$id: ID!", "deleteNodes(ids: [$id])", Object{"id": pick(c, c.entity(), c.entity(), "Story:"+c.story())})
}

func (c *Churn) optOut(w *write) {
	w.mutate("$maid: String!", "optOutMaids(maids: [$maid])", Object{"maid": c.maid()})
}

func (c *Churn) erase(w *write) {
	w.mutate("$key: String!", "erasePerson(key: $key)", Object{"key": c.doom(w)})
}

// doom picks a person to erase. The next writes for their place have a new key.
func (c *Churn) doom(w *write) string {
	i := c.dice.IntN(churnPeople)
	w.erases = personKey(i, c.lives[i])
	c.lives[i]++
	return w.erases
}
