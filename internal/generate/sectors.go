package generate

// sector holds what its companies draw their traits from, commonest first.
type sector struct {
	// field names the sector in prose, and portfolio the minister who oversees it.
	field, portfolio string
	// nouns end the companies' names.
	nouns, industries, products, hashtags, technologies, customers []string
	// craft is the profession that is particular to the sector.
	craft *profession
}

func newSector(field, portfolio string, craft *profession, nouns, industries, products, hashtags, technologies, customers string) *sector {
	return &sector{
		field, portfolio,
		commas(nouns), commas(industries), commas(products), commas(hashtags), commas(technologies), commas(customers), craft,
	}
}

var (
	software = newSector("software", "Digital Affairs", engineering,
		"Software, Systems, Labs, Cloud, Data",
		"Software, Cloud Computing, Data Analytics, Developer Tools",
		"sales automation, data warehousing, workflow software, customer support software, payroll software, application monitoring, document search, billing software",
		"saas, cloud, ai, devtools, opensource, automation",
		"Kubernetes, PostgreSQL, React, GraphQL, Kafka, Terraform, Neo4j, Rust",
		"mid-sized businesses, engineering teams, sales teams, public bodies")
	retail = newSector("retail", "Trade", operations,
		"Retail, Stores, Goods, Brands, Outfitters",
		"Retail, E-commerce, Consumer Goods, Apparel",
		"home furnishings, outdoor clothing, grocery delivery, kitchenware, footwear, loyalty cards, garden supplies, toys",
		"ecommerce, retail, omnichannel, fashion, resale, shoplocal",
		"RFID, Point of Sale, Recommendation Engines, Elasticsearch, Self-checkout, Redis",
		"young families, city shoppers, independent shops, hotel chains")
	logistics = newSector("logistics", "Transport", operations,
		"Logistics, Freight, Shipping, Cargo, Transport",
		"Logistics, Freight Forwarding, Warehousing, Maritime Shipping",
		"freight tracking, cold storage, parcel delivery, customs clearance, route planning, container leasing, fleet management, returns handling",
		"supplychain, logistics, lastmile, shipping, coldchain, ports",
		"Telematics, RFID, EDI, Warehouse Robotics, GIS, Kafka",
		"importers, supermarkets, online shops, manufacturers")
	health = newSector("health care", "Health", research,
		"Health, Therapeutics, Medical, Bio, Diagnostics",
		"Healthcare, Biotechnology, Medical Devices, Pharmaceuticals",
		"blood testing, patient monitoring, vaccine research, surgical instruments, medical imaging, gene therapy, trial management, hearing aids",
		"healthtech, biotech, medtech, genomics, telehealth, oncology",
		"Gene Sequencing, FHIR, Lab Automation, Mass Spectrometry, Computer Vision, DICOM",
		"hospitals, family doctors, research institutes, care homes")
	banking = newSector("financial services", "Finance", finance,
		"Financial, Payments, Bank, Insurance, Credit",
		"Financial Services, Payments, Insurance, Banking",
		"card processing, business loans, fraud screening, savings accounts, cargo insurance, currency exchange, invoice finance, pension plans",
		"fintech, payments, openbanking, insurtech, lending, regtech",
		"Java, ISO 20022, Kafka, Mainframes, Neo4j, Tokenization",
		"small businesses, exporters, first-time savers, online marketplaces")
	energy = newSector("energy", "Energy", research,
		"Energy, Power, Renewables, Grid, Solar",
		"Energy, Renewable Energy, Utilities, Energy Storage",
		"battery storage, solar panels, wind turbines, heat pumps, vehicle charging, smart meters, hydrogen fuel, grid balancing",
		"cleantech, netzero, renewables, batteries, climate, grid",
		"SCADA, Power Electronics, Digital Twins, GIS, Electrolysis, Superconductors",
		"grid operators, housing associations, heavy industry, city councils")
	manufacturing = newSector("manufacturing", "Industry", operations,
		"Industries, Robotics, Engineering, Materials, Works",
		"Manufacturing, Robotics, Aerospace, Automotive",
		"robot arms, precision bearings, carbon composites, machine tools, industrial sensors, electric motors, packaging lines, drone airframes",
		"manufacturing, robotics, automation, 3dprinting, aerospace, reshoring",
		"CAD, PLC, CNC Machining, 3D Printing, Computer Vision, Digital Twins",
		"car makers, shipyards, food processors, aircraft builders")
	security = newSector("cybersecurity", "Digital Affairs", engineering,
		"Security, Cyber, Networks, Defence, Identity",
		"Cybersecurity, Software, Identity Management, Telecommunications",
		"threat detection, password management, firewalls, penetration testing, email filtering, backup services, identity checks, encrypted messaging",
		"infosec, zerotrust, privacy, cloud, ransomware, compliance",
		"Rust, SIEM, Kubernetes, eBPF, Elasticsearch, Hardware Keys",
		"banks, hospitals, law firms, government departments")
	media = newSector("media", "Culture", marketing,
		"Media, Studios, Publishing, Interactive, Audio",
		"Media, Advertising, Publishing, Video Games",
		"video streaming, podcasts, mobile games, trade magazines, audience measurement, audiobooks, outdoor advertising, newsletters",
		"streaming, adtech, gaming, creators, podcasting, journalism",
		"CDN, React, Recommendation Engines, Game Engines, WebRTC, Speech Recognition",
		"commuters, advertisers, sports fans, schools")
	food = newSector("food", "Agriculture", research,
		"Foods, Farms, Harvest, Kitchens, Growers",
		"Food and Beverage, Agriculture, Aquaculture, Restaurants",
		"plant proteins, crop sensors, frozen meals, oat drinks, seed treatments, farmed seaweed, roasted coffee, irrigation systems",
		"agtech, foodtech, plantbased, organic, foodwaste, climate",
		"Fermentation, Hydroponics, Satellite Imaging, Cold Chain Sensors, Drones, GIS",
		"supermarkets, school caterers, arable farmers, restaurant groups")
	construction = newSector("construction", "Housing", operations,
		"Construction, Homes, Properties, Build, Structures",
		"Construction, Real Estate, Architecture, Building Materials",
		"timber frames, rental housing, insulation, site surveys, recycled concrete, office refits, bridge repair, roofing",
		"proptech, housing, retrofit, infrastructure, masstimber, netzero",
		"BIM, CAD, Drones, Lidar, Prefabrication, 3D Printing",
		"housing associations, city councils, developers, universities")
	funds = newSector("investment", "Finance", finance,
		"Capital, Ventures, Partners, Equity",
		"Venture Capital, Private Equity, Asset Management, Financial Services",
		"seed funding, growth funding, venture debt, buyout funds, infrastructure funds, portfolio advice",
		"venturecapital, startups, investing, privateequity, impact, founders",
		"Portfolio Analytics, Data Rooms, Python, Neo4j",
		"founders, family firms, pension funds, university spin-offs")

	sectors = []*sector{software, retail, logistics, health, banking, energy, manufacturing, funds, security, media, food, construction}
)

var (
	// productKinds and toolKinds give traits their long tail.
	productKinds = commas("low-cost, premium, on-demand, bespoke, certified, regional, low-carbon, subscription, wholesale, entry-level, export, white-label")
	toolKinds    = commas("CRM, ERP, DB, Analytics, Payroll, Helpdesk")

	parties = commas("Lantern Party, Meadow Alliance, Harbour League, Commonweal Union")
)

// profession is a ladder of titles, and the skills that go with it.
type profession struct{ titles, skills []string }

var (
	engineering = &profession{
		commas("Software Engineer, Senior Software Engineer, Engineering Manager, VP of Engineering, Chief Technology Officer"),
		commas("Python, SQL, Go, Kubernetes, Machine Learning, TypeScript, Java, Distributed Systems, GraphQL, Rust, C++, Cryptography"),
	}
	research = &profession{
		commas("Research Associate, Scientist, Principal Scientist, Head of Research, Chief Scientific Officer"),
		commas("Statistics, Python, Experiment Design, Chemistry, Regulatory Affairs, Machine Learning, Patents, Simulation"),
	}
	operations = &profession{
		commas("Operations Analyst, Operations Manager, Procurement Manager, Head of Operations, Chief Operating Officer"),
		commas("Project Management, Procurement, Supply Chain, Lean, Forecasting, Quality Control, Negotiation, Customs"),
	}
	finance = &profession{
		commas("Financial Analyst, Accountant, Financial Controller, Finance Director, Chief Financial Officer"),
		commas("Accounting, Financial Modelling, Forecasting, Risk Management, Due Diligence, Tax, SQL, Fundraising"),
	}
	marketing = &profession{
		commas("Marketing Associate, Product Marketer, Marketing Manager, Head of Marketing, Chief Marketing Officer"),
		commas("Copywriting, Market Research, SEO, Branding, Public Relations, Video Editing, Statistics, Events"),
	}
	sales = &profession{
		commas("Sales Associate, Account Executive, Sales Manager, Head of Sales, Chief Revenue Officer"),
		commas("Negotiation, Account Management, Prospecting, Partnerships, Forecasting, Public Speaking, Pricing, Tendering"),
	}
	management = &profession{
		commas("Business Analyst, Product Manager, Director of Strategy, General Manager, Chief Executive Officer"),
		commas("Leadership, Product Management, Strategy, Hiring, Fundraising, Public Speaking, Negotiation, Mergers"),
	}

	// everywhere lists the professions that every sector employs.
	everywhere = []*profession{sales, engineering, operations, management, finance, marketing}
)
