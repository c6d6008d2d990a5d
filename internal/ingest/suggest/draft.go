package suggest

import (
	"slices"

	"interlock/domain"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
)

// table is one entry of a source's tables.
type table struct {
	name      string
	note      string
	skipEmpty []string
	// rules go by the names of the table's columns. Without any, the source is in the layout already.
	rules map[string]rule
}

// rule is where one column of a table gets its values.
type rule struct {
	columns []*column
	value   string
	// byName marks a key that is a name.
	hash, byName bool
	settings
}

func (r rule) known() bool { return r.columns != nil || r.value != "" }

func (r rule) noted(note string) rule {
	r.note = note
	return r
}

func (r rule) asKey() rule {
	r.byName = true
	return r.noted("The name is the key, so namesakes become one, and a new name makes a new record.")
}

// draft gives each file its tables. A company or a person has the same key in all of them, as far as their columns allow.
func draft(files []*file) {
	byName := len(files) > 1 && slices.ContainsFunc(files, (*file).refersByNameOnly) && !slices.ContainsFunc(files, (*file).refersByIDOnly)
	first := map[subject]*file{}
	for _, f := range files {
		if first[f.about] == nil {
			first[f.about] = f
		}
	}
	for _, f := range files {
		if f.draftAsItIs() {
			continue
		}
		d := drafting{file: f, companiesByName: byName, companiesElsewhere: f.about != company && first[company] != nil}
		if earlier := first[f.about]; earlier != f && !f.continues(earlier) {
			d.prefix = f.stem
		}
		d.draft()
	}
}

func (f *file) columnNames() []string {
	return domain.Map(f.columns, func(c *column) string { return c.name })
}

// continues holds for a file with an earlier one's columns, and none of its sampled ids.
func (f *file) continues(earlier *file) bool {
	own, earliers := f.placed[role{f.about, "key"}], earlier.placed[role{f.about, "key"}]
	return own != nil && earliers != nil && slices.Equal(earlier.columnNames(), f.columnNames()) &&
		own[0].count(func(id string) bool { return slices.Contains(earliers[0].values, id) }) == 0
}

func (f *file) has(of subject, field string) bool { return f.placed[role{of, field}] != nil }

func (f *file) refersByNameOnly() bool {
	return f.about != company && f.has(company, "name") && !f.has(company, "key")
}

func (f *file) refersByIDOnly() bool { return f.has(company, "key") && !f.has(company, "name") }

// draftAsItIs takes a file that has a table's name, its required columns, and no others.
func (f *file) draftAsItIs() bool {
	for _, of := range layout.Tables {
		known, given := domain.Map(of.ColumnNames(), source.NameKey), domain.Map(f.columnNames(), source.NameKey)
		lacks := func(column layout.Column) bool {
			return column.Required && !slices.Contains(given, source.NameKey(column.Name))
		}
		unknown := func(name string) bool { return name != "" && !slices.Contains(known, name) }
		// A feed's columns are the stories', whatever its name.
		if (source.NameKey(f.stem) == source.NameKey(of.Name) || slices.Equal(known, given)) && !slices.ContainsFunc(of.Columns, lacks) && !slices.ContainsFunc(given, unknown) {
			f.tables, f.columns = []*table{{name: of.Name, note: "Its columns are the table's own."}}, nil
			return true
		}
	}
	return false
}

// drafting is the making of one file's tables.
type drafting struct {
	*file
	companiesByName, companiesElsewhere bool
	// prefix, unless empty, keeps the file's ids apart from an earlier file's.
	prefix string
}

func (d drafting) draft() {
	switch d.about {
	case "":
		d.notes = append(d.notes, "The headers do not show what the rows are about.")
	case story:
		d.add(story, "", map[string]rule{"key": d.storyKey()})
	case minister:
		d.add(minister, "", map[string]rule{"key": either(d.id(minister), d.rule(minister, "name").asKey())})
	default:
		companyKey := d.companyKey()
		d.draftCompanies(companyKey)
		d.draftPeople(companyKey)
		d.draftTies(investment, "investor", companyKey)
		d.draftTies(rivalry, "competitor", companyKey)
	}
}

func (d drafting) rule(of subject, field string) rule {
	columns := d.placed[role{of, field}]
	if columns == nil {
		return rule{}
	}
	r := rule{columns: columns}
	for _, c := range slices.Backward(columns) {
		if c.settings != (settings{}) {
			r.settings = c.settings
		}
	}
	return r
}

func either(rules ...rule) rule {
	if i := slices.IndexFunc(rules, rule.known); i >= 0 {
		return rules[i]
	}
	return rule{}
}

func (d drafting) id(of subject) rule {
	r := d.rule(of, "key")
	if of == d.about {
		r = d.filled(r, of)
	}
	if r.known() && of == d.about && d.prefix != "" {
		r.Prefix, r.note = d.prefix+"-", "The prefix keeps these ids apart from an earlier file's. Drop it if they are the same ids."
	}
	return r
}

// filled is a rule only if its column has as many values as the subject's names have, as a key needs.
func (d drafting) filled(r rule, of subject) rule {
	for _, field := range []string{"name", "first", "last", "title", "body"} {
		if names := d.rule(of, field); r.known() && names.known() && len(r.columns[0].values) < len(names.columns[0].values) {
			r.columns[0].why = "it is empty in some rows, so it cannot be their key"
			return rule{}
		}
	}
	return r
}

func (d drafting) storyKey() rule {
	text := slices.Concat(d.rule(story, "title").columns, d.rule(story, "body").columns)
	address := d.filled(d.rule(story, "url"), story)
	address.hash = true
	return either(d.id(story), address, rule{columns: text, hash: true}.noted("The key is a hash of the text, so an edited story becomes a new one."))
}

func (d drafting) companyKey() rule {
	name := d.rule(company, "name").asKey()
	if d.companiesByName {
		return name
	}
	code := d.filled(d.rule(company, "identifiers"), company)
	if code.Prefix == "" || d.companiesElsewhere {
		code = rule{}
	}
	if id := d.id(company); id.known() && id.columns[0].countsRows() {
		return either(code, id)
	}
	return either(d.id(company), code, name)
}

func (d drafting) draftCompanies(key rule) {
	switch {
	case d.about == company:
		d.add(company, "", map[string]rule{"key": key})
	case d.has(company, "name") && (!d.companiesElsewhere || !d.has(company, "key")):
		d.add(company, "name", map[string]rule{"key": key})
	case d.has(company, "name"):
		d.placed[role{company, "name"}][0].why = "the companies come from their own file"
	}
}

func (d drafting) draftPeople(companyKey rule) {
	name := either(d.rule(person, "name"), rule{columns: slices.Concat(d.rule(person, "first").columns, d.rule(person, "last").columns)})
	key := either(d.id(person), d.filled(d.rule(person, "profile"), person), name.asKey())
	if key.byName && companyKey.known() {
		key.columns = slices.Concat(name.columns, companyKey.columns)
		key.note = "The key is the name and the company, so someone at two companies is two people. Keyed by name alone, namesakes would be one."
	}
	if !key.known() {
		return
	}
	if name.known() {
		d.add(person, "name", map[string]rule{"key": key, "name": name})
	}
	if maid := d.rule(person, "maid"); maid.known() {
		d.addTable(layout.Maids, []string{"maid"}, map[string]rule{"person": key.noted(""), "maid": maid})
	}
	if companyKey.known() {
		d.draftJobs(key.noted(""), companyKey.noted(""), name)
	}
}

func (d drafting) draftJobs(personKey, companyKey, name rule) {
	rules := map[string]rule{"person": personKey, "company": companyKey, "key": {}}
	// An address book and a list of companies with their chiefs both tell of today.
	ofToday := d.about == company || d.about == person && (d.has(person, "email") || d.has(person, "phone") || d.has(person, "profile"))
	if ofToday && !d.has(job, "current") && !d.has(job, "end") {
		rules["current"] = rule{value: "true"}.noted("Each job is taken to be current. Drop this line if that is not known.")
	}
	jobs := d.add(job, "company", rules)
	if jobs == nil {
		return
	}
	// A key that holds the company is not empty where only the name is, so the title must tell.
	if jobs.skipEmpty = append(jobs.skipEmpty, "person"); d.about == company && d.has(job, "title") && len(personKey.columns) > len(name.columns) {
		jobs.skipEmpty = append(jobs.skipEmpty, "title")
	}
}

// draftTies adds the links to a second company, and that company if only its name is given.
func (d drafting) draftTies(of subject, end string, companyKey rule) {
	name, id := d.rule(of, end), d.rule(of, end+" key")
	key := either(id, name)
	if !key.known() || !companyKey.known() {
		return
	}
	if name.known() && id.known() != companyKey.byName {
		d.addTable(layout.Named(string(company)), []string{"name"}, map[string]rule{"key": key, "name": name})
	} else if !id.known() {
		name.columns[0].why = "it names companies, whose keys here are ids"
		return
	}
	d.add(of, end, map[string]rule{end: key, "company": companyKey.noted(""), "key": {}})
}

// add makes a subject's table from the given rules and all else that was placed for it.
func (d drafting) add(of subject, skipEmpty string, rules map[string]rule) *table {
	into := layout.Named(string(of))
	for _, name := range into.ColumnNames() {
		if _, given := rules[name]; !given {
			rules[name] = d.rule(of, name)
		}
	}
	if skipEmpty == "" {
		return d.addTable(into, nil, rules)
	}
	return d.addTable(into, []string{skipEmpty}, rules)
}

func (d drafting) addTable(of *layout.Table, skipEmpty []string, rules map[string]rule) *table {
	for _, column := range of.Columns {
		if column.Required && !rules[column.Name].known() {
			d.notes = append(d.notes, "No column was found for the "+column.Name+" of "+of.Name+".")
			return nil
		}
	}
	for _, r := range rules {
		for _, c := range r.columns {
			c.used = true
		}
	}
	d.tables = append(d.tables, &table{name: of.Name, skipEmpty: skipEmpty, rules: rules})
	return d.tables[len(d.tables)-1]
}
