schema: [schema.graphqls]
exec: {filename: graph/generated.go, package: graph}
model: {filename: graph/models_gen.go, package: graph}
autobind: [interlock/graph]
nullable_input_omittable: true
omit_complexity: true
omit_root_models: true
omit_gqlgen_version_in_file_notice: true
skip_mod_tidy: true
skip_validation: true

models:
  ID: {model: [github.com/99designs/gqlgen/graphql.ID, interlock/graph.GlobalID]}
  Int: {model: interlock/graph.Int}
  Float: {model: interlock/graph.Float}
  Time: {model: interlock/graph.Time}
  PartialDate: {model: interlock/graph.PartialDate}
  JSON: {model: interlock/graph.JSON}

  CompanyInput: {model: "map[string]interface{}"}
  PersonInput: {model: "map[string]interface{}"}
  MinisterInput: {model: "map[string]interface{}"}
  StoryInput: {model: "map[string]interface{}"}
  EmploymentInput: {model: "map[string]interface{}"}
  InvestmentInput: {model: "map[string]interface{}"}
  OwnershipInput: {model: "map[string]interface{}"}
  PostInput: {model: "map[string]interface{}"}

  Identifier: {model: interlock/domain.Identifier}
  CompanyFilter: {model: interlock/domain.CompanyFilter}
  PersonFilter: {model: interlock/domain.PersonFilter}
  JobFilter: {model: interlock/domain.JobFilter}
  MinisterFilter: {model: interlock/domain.MinisterFilter}
  Seniority: {model: interlock/domain.Seniority}
  JobFunction: {model: interlock/domain.JobFunction}
  StoryFilter: {model: interlock/domain.StoryFilter}
  PathFilter: {model: interlock/domain.PathFilter}
  Range: {model: interlock/domain.Range}
  CompanyOrder: {model: interlock/domain.CompanyOrder}
  CompanyOrderField: {model: interlock/domain.CompanyOrderField}
  JobStatus: {model: interlock/domain.JobStatus}
  LinkKind: {model: interlock/domain.LinkKind}
  StoryField: {model: interlock/domain.StoryField}
  DroppedProducts: {model: interlock/domain.DroppedProducts}
  MentionOrigin: {model: interlock/domain.Origin}
  CompanyMatchInput: {model: interlock/internal/match.CompanyRow}
  PersonMatchInput: {model: interlock/internal/match.PersonRow}
  IdentifierInput: {model: interlock/domain.Identifier}
  AnswerSubject: {model: interlock/internal/ask.Subject}
  Interpreter: {model: interlock/internal/ask.Interpreter}
  IntroductionKind: {model: interlock/internal/introductions.Kind}
  ChangeKind: {model: interlock/internal/feed.Kind}
  FieldChange: {model: interlock/internal/feed.FieldChange}
  EntityType:
    model: interlock/domain.Kind
    enum_values:
      COMPANY: {value: interlock/domain.KindCompany}
      PERSON: {value: interlock/domain.KindPerson}
      MINISTER: {value: interlock/domain.KindMinister}
  TraitKind:
    model: interlock/domain.Kind
    enum_values:
      INDUSTRY: {value: interlock/domain.KindIndustry}
      PRODUCT: {value: interlock/domain.KindProduct}
      HASHTAG: {value: interlock/domain.KindHashtag}
      TECHNOLOGY: {value: interlock/domain.KindTechnology}
  Linking:
    model: interlock/domain.Linking
    enum_values:
      AUTOMATIC: {value: interlock/domain.LinkingAutomatic}
      WITH_EVIDENCE: {value: interlock/domain.LinkingWithEvidence}
      NEVER: {value: interlock/domain.LinkingNever}
  MentionVerdict:
    model: interlock/domain.Verdict
    enum_values:
      PINNED: {value: interlock/domain.VerdictPinned}
      BLOCKED: {value: interlock/domain.VerdictBlocked}
      AUTOMATIC: {value: interlock/domain.VerdictNone}

  Company:
    model: interlock/graph.Company
    fields:
      name: {fieldName: DisplayName}
      identifiers: {fieldName: ParsedIdentifiers}
  Person:
    model: interlock/graph.Person
    fields:
      name: {fieldName: DisplayName}
      identifiers: {fieldName: ParsedIdentifiers}
      email: {resolver: true}
      phone: {resolver: true}
  Minister:
    model: interlock/graph.Minister
    fields:
      name: {fieldName: DisplayName}
      identifiers: {fieldName: ParsedIdentifiers}
  Story:
    model: interlock/graph.Story
    fields:
      body: {resolver: true}
  Employment:
    model: interlock/graph.Employment
    fields:
      person: {resolver: true}
      company: {resolver: true}
  Investment:
    model: interlock/graph.Investment
    fields:
      investor: {resolver: true}
      company: {resolver: true}
  Ownership:
    model: interlock/graph.Ownership
    fields:
      owner: {resolver: true}
      company: {resolver: true}
  Post:
    model: interlock/graph.Post
    fields:
      minister: {resolver: true}
      organisation: {resolver: true}
  Dataset:
    model: interlock/graph.Dataset
  Import:
    model: interlock/graph.Import
  Claim:
    model: interlock/graph.Claim
  Change:
    model: interlock/graph.Change
    fields:
      fields: {resolver: true}
      caller: {resolver: true}
      hash: {resolver: true}
