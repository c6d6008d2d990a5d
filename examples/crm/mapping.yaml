sources:
  - file: accounts.csv
    tables:
      - table: companies
        columns:
          key: Id
          name: Name
          domain: Website
          country: BillingCountry
          city: BillingCity
          description: Description
          headcount: NumberOfEmployees
          revenue: AnnualRevenue # in an organisation whose currency is US dollars
          industries: Industry
  - file: contacts.csv
    tables:
      - table: people
        columns:
          key: Id
          name: [FirstName, LastName]
          email: Email
          phone: Phone
      - table: employments
        skip_empty: [company] # a contact need not have an account
        columns:
          person: Id
          company: AccountId
          title: Title
          current: {value: true}
