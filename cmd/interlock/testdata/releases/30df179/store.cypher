CREATE CONSTRAINT `apikey_key` FOR (n:`APIKey`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `company_key` FOR (n:`Company`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `hashtag_key` FOR (n:`Hashtag`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `industry_key` FOR (n:`Industry`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `interlock_key` FOR (n:`Interlock`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `invested_in_key` FOR ()-[r:`INVESTED_IN`]-() REQUIRE (r.`key`) IS UNIQUE;
CREATE CONSTRAINT `job_key` FOR (n:`Job`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `minister_key` FOR (n:`Minister`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `person_key` FOR (n:`Person`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `product_key` FOR (n:`Product`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `setting_key` FOR (n:`Setting`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `skill_key` FOR (n:`Skill`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `story_key` FOR (n:`Story`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `suppressedmaid_key` FOR (n:`SuppressedMaid`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `suppressedperson_key` FOR (n:`SuppressedPerson`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `technology_key` FOR (n:`Technology`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `topic_key` FOR (n:`Topic`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `vectorfeature_key` FOR (n:`VectorFeature`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `vectorgeneration_key` FOR (n:`VectorGeneration`) REQUIRE (n.`key`) IS UNIQUE;
CREATE CONSTRAINT `worked_at_key` FOR ()-[r:`WORKED_AT`]-() REQUIRE (r.`key`) IS UNIQUE;
CREATE RANGE INDEX `company_country` FOR (n:`Company`) ON (n.`country`);
CREATE RANGE INDEX `company_domain` FOR (n:`Company`) ON (n.`domain`);
CREATE VECTOR INDEX `company_embeddingA` FOR (n:`Company`) ON (n.`embeddingA`) OPTIONS {indexConfig: {`vector.dimensions`: 256,`vector.hnsw.ef_construction`: 100,`vector.hnsw.m`: 16,`vector.quantization.enabled`: false,`vector.similarity_function`: 'COSINE'}};
CREATE VECTOR INDEX `company_embeddingB` FOR (n:`Company`) ON (n.`embeddingB`) OPTIONS {indexConfig: {`vector.dimensions`: 64,`vector.hnsw.ef_construction`: 100,`vector.hnsw.m`: 16,`vector.quantization.enabled`: false,`vector.similarity_function`: 'COSINE'}};
CREATE RANGE INDEX `company_founded` FOR (n:`Company`) ON (n.`founded`, n.`key`);
CREATE RANGE INDEX `company_headcount` FOR (n:`Company`) ON (n.`headcount`, n.`key`);
CREATE RANGE INDEX `company_revenue` FOR (n:`Company`) ON (n.`revenue`, n.`key`);
CREATE RANGE INDEX `company_sort_name` FOR (n:`Company`) ON (n.`sortName`, n.`key`);
CREATE FULLTEXT INDEX `entity_terms` FOR (n:`Company`|`Minister`|`Person`) ON EACH [n.`terms`] OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace',`fulltext.eventually_consistent`: false}};
CREATE RANGE INDEX `job_due` FOR (n:`Job`) ON (n.`kind`, n.`failed`, n.`due`);
CREATE RANGE INDEX `job_failed` FOR (n:`Job`) ON (n.`failed`);
CREATE RANGE INDEX `job_lease` FOR (n:`Job`) ON (n.`leasedUntil`);
CREATE RANGE INDEX `person_email` FOR (n:`Person`) ON (n.`emailKey`);
CREATE FULLTEXT INDEX `person_maids` FOR (n:`Person`) ON EACH [n.`maids`] OPTIONS {indexConfig: {`fulltext.analyzer`: 'keyword',`fulltext.eventually_consistent`: false}};
CREATE RANGE INDEX `story_published` FOR (n:`Story`) ON (n.`published`, n.`key`);
CREATE FULLTEXT INDEX `story_terms` FOR (n:`Story`) ON EACH [n.`terms`] OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace',`fulltext.eventually_consistent`: false}};
CREATE
(n0:APIKey {created: 1798536989719, key: "04956cff27bb47d59152de5155093a166b7133805efc153b574abde2140be263", name: "crm", revoked: false, scopes: ["read", "write", "contact", "identity"]}),
(n1:APIKey {created: 1798536990547, key: "76ffc5572ad716c04fbb7f56193a08dacc8c04c7e4ddd5e50e6ecb030f884a94", name: "retired", revoked: true, scopes: ["read"]}),
(n2:Company {key: "ORREL", name: "Upper Orrelby", sortName: "upper orrelby", terms: "@Company cb4 ciuo cnupperorrelby cpo cpor cporr cporre cporrelb csu csup csupp csuppe csuppero csupperorr csupperorrel ct12arorrelby ct12buppeelby ct12cupperorr ct5apper ct5buer ct5cupp ct7arelby ct7borlby ct7corre cworrelby cwupper llzbu6dm82"}),
(n3:Company {domain: "brindle.example​", key: "brindle", name: "Brindle Freight", sortName: "brindle freight", terms: "@Company cb5 cibf cnbrindlefreight cpf cpfr cpfre cpfrei cpfreigh csb csbr csbri csbrin csbrindl csbrindlef csbrindlefre csbrindlefreigh ct14adlefreight ct14bbrineight ct14cbrindlefr ct7aeight ct7aindle ct7bbrdle ct7bfrght ct7cbrin ct7cfrei cwbrindle cwfreight l9au895oa7"}),
(n4:Company {embeddingB: $bytes_f03881f8b908f87f0027c84000000040001038d1c87fd127084000f80008f008f8f8d1084008b940c87f00475008d17710c0f0007700c047b9d9000000000000, key: "café", name: "Café Ombra", sortName: "cafe ombra", terms: "@Company cb3 cico cncafeombra cpo cpom cpomb cpombr csc csca cscaf cscafe cscafeom cscafeombr ct4aafe ct4bcfe ct4cca ct5ambra ct5bora ct5comb ct9aeombra ct9bcafbra ct9ccafeom cwcafe cwombra l8vgdbmoj7"}),
(n5:Company {embeddingB: $bytes_ab00abd6ab2ad65500ab002b0000002b0055002a00552aab2a2b00d6002aab2ad6d62a2a2b2aab2b005500557f2a2a2a55d5ab002a00d555ab55000000000000, key: "café", name: "Café Lumen", sortName: "cafe lumen", terms: "@Company cb3 cicl cncafelumen cpl cplu cplum cplume csc csca cscaf cscafe cscafelu cscafelume ct4aafe ct4bcfe ct4cca ct5aumen ct5blen ct5clum ct9aelumen ct9bcafmen ct9ccafelu cwcafe cwlumen l2ityldgnk"}),
(n6:Company {domain: "möllen.example", key: "moller", name: "Möllen Optik", sortName: "mollen optik", terms: "@Company cb4 cimo cnmollenoptik cpo cpop cpopt cpopti csm csmo csmol csmoll csmollen csmollenop csmollenopti ct11alenoptik ct11bmolptik ct11cmolleno ct5aptik ct5boik ct5copt ct6allen ct6bmoen ct6cmoll cwmollen cwoptik l9r8uiuu45"}),
(n7:Company {key: "nameless", sortName: "nameless"}),
(n8:Company {key: "o'neil \"x\" OR (c*) \\", name: "Quillon \u0026 Sons", sortName: "quillon \u0026 sons", terms: "@Company cb4 ciqs cnquillonsons cps cpso cpson csq csqu csqui csquil csquillo csquillons csquillonson ct11allonsons ct11bquisons ct11cquillon ct4aons ct4bsns ct4cso ct7aillon ct7bqulon ct7cquil cwquillon cwsons l2bfwz4qi4"}),
(n9:Company {aliases: ["Orrelworks"], city: "Leeds", country: "GB", description: "Pumps and valves for water works.", domain: "orrel.example", embeddingB: $bytes_2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f001acbb115c7b2, founded: 1961, headcount: 240, key: "orrel", name: "Orrel Pumps Ltd", revenue: 3.15000005e07, sortName: "orrel pumps ltd", terms: "@Company cb3 ciop cnorrelpumps cnorrelpumpsltd cnorrelworks cpp cppu cppum cppump cso csor csorr csorre csorrelp csorrelpum csorrelpumps csorrelw csorrelwor ct10aelpumps ct10aelworks ct10borrorks ct10borrumps ct10correlp ct10correlw ct13alpumpsltd ct13borrepsltd ct13correlpum ct5arrel ct5aumps ct5boel ct5bpps ct5corr ct5cpum cworrel cworrelworks cwpumps lc8uvhso7p lo69l09y6p"}),
(n10:Company {country: "DE", description: "Bread and cakes.", embeddingB: $bytes_a5dcedd3c92dd3130081240900000009005bdc52241352812d0900d3002da52dd3d3522d092dc90924130037642d52e55bf7a500e500f737c97f3aecb2000000, headcount: 30, key: "sollen", name: "Sollen Bakeries", sortName: "sollen bakeries", terms: "@Company cb5 cisb cnsollenbakeries cpb cpba cpbak cpbake cpbakeri css csso cssol cssoll cssollen cssollenba cssollenbake cssollenbakerie ct14aenbakeries ct14bsolleries ct14csollenbak ct6allen ct6bsoen ct6csoll ct8akeries ct8bbaies ct8cbaker cwbakeries cwsollen l6pr4ys74m"}),
(n11:Company {country: "US", key: "tarn", name: "Tarn Capital", sortName: "tarn capital", terms: "@Company cb4 citc cntarncapital cpc cpca cpcap cpcapi cpcapita cst csta cstar cstarn cstarnca cstarncapi cstarncapita ct11ancapital ct11btarital ct11ctarncap ct4aarn ct4btrn ct4cta ct7apital ct7bcatal ct7ccapi cwcapital cwtarn l847alndhj"}),
(n12:Company {key: "term", name: "Termagant Trust", sortName: "termagant trust", terms: "@Company cb5 citt cntermaganttrust cpt cptr cptru cptrus cst cste cster csterm cstermag cstermagan cstermagantt cstermaganttrus ct14aaganttrust ct14btermtrust ct14ctermagant ct5arust ct5btst ct5ctru ct9amagant ct9bterant ct9ctermag cwtermagant cwtrust lb34f1na4z"}),
(n13:Company {country: "GB", description: "Valves and pumps for water works.", domain: "vantry.example", embeddingB: $bytes_2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f001dcdb1000000, founded: 1987, headcount: 200, key: "vantry", name: "Vantry Valves", sortName: "vantry valves", terms: "@Company cb4 civv cnvantryvalves cpv cpva cpval cpvalv csv csva csvan csvant csvantry csvantryva csvantryvalv ct12aryvalves ct12bvantlves ct12cvantryva ct6alves ct6antry ct6bvaes ct6bvary ct6cvalv ct6cvant cwvalves cwvantry la4o06oob7"}),
(n14:Company {key: "z퟿ff5e", name: " Wavelet", sortName: "퟿e000 wavelet", terms: "@Company cb2 cnwavelet csw cswa cswav cswave cswavele ct7avelet ct7bwalet ct7cwave cwwavelet lj2yqzfepr"}),
(n15:Company {key: "z😀", name: "東雲商事", sortName: "東雲商事", terms: "@Company cb0 cn東雲商事 cs東 cs東雲 cs東雲商 ct4a雲商事 ct4b東商事 ct4c東雲 cw東雲商事 lj1eritcxu"}),
(n16:Hashtag {key: "flow", name: "flow"}),
(n17:Industry {key: "finance", name: "Finance"}),
(n18:Industry {key: "food", name: "Food"}),
(n19:Industry {key: "haulage​", name: "Haulage​"}),
(n20:Industry {key: "hôtellerie", name: "Hôtellerie"}),
(n21:Industry {key: "machinery", name: "Machinery"}),
(n22:Industry {key: "water", name: "Water"}),
(n23:Interlock {format: 1, key: "store"}),
(n24:Job {attempts: 0, due: 1798536995729, failed: false, key: "link-story:late", kind: "link-story", leasedUntil: -62135596800000, revision: 1, subject: "late"}),
(n25:Minister {aliases: ["R. Stannard"], key: "rhea", name: "Rhea Stannard", party: "Meadow Party", portfolio: "Water", terms: "@Minister mb3 mb4 mnrheastannard mnrstannard mps mpst mpsta mpstan mpstanna msr msrh msrhe msrhea msrheast msrheastan msrheastanna msrs msrst msrsta msrstann msrstannar mt4ahea mt4brea mt4crh mt8aannard mt8bstard mt8cstann mwr mwrhea mwstannard l9h0qplkeh lamct2g6ku"}),
(n26:Person {aliases: ["Addie Fenwright"], email: "Ada@Orrel.example", emailKey: "ada@orrel.example", key: "ada", maids: ["00000001-abcd-4000-8000-00000000beef", "00000002-abcd-4000-8000-00000000beef"], name: "Ada Fenwright", phone: "+44 20 7946 0000", skills: ["Hydraulics", "Straße"], terms: "@Person pb4 pb5 pnadafenwright pnaddiefenwright ppf ppfe ppfen ppfenw ppfenwri pr1 psa psad psada psadaf psadafen psadafenwr psadafenwrig psadd psaddi psaddief psaddiefen psaddiefenwr psaddiefenwrigh pt5addie pt5baie pt5cadd pt9awright pt9bfenght pt9cfenwri pwada pwaddie pwfenwright lhp6d5f295 lj4ugcuh06"}),
(n27:Person {key: "ben", maids: ["00000002-abcd-4000-8000-00000000beef"], name: "Ben Okoro-Vale", skills: ["hydraulics"], terms: "@Person pb4 pnbenokorovale ppo ppok ppoko ppokor ppv ppva ppval psb psbe psben psbeno psbenoko psbenokoro psbenokorova pt4aale pt4bvle pt4cva pt5akoro pt5boro pt5coko pwben pwokoro pwvale liu0wrrhgv"}),
(n28:Person {key: "cleo", name: "Cleo Marchbank", terms: "@Person pb4 pncleomarchbank ppm ppma ppmar ppmarc ppmarchb psc pscl pscle pscleo pscleoma pscleomarc pscleomarchb pt4aleo pt4bceo pt4ccl pt9achbank pt9bmarank pt9cmarchb pwcleo pwmarchbank lmf9e4x9ql"}),
(n29:Person {key: "ivo", name: "Ivo Sandle", terms: "@Person pb3 pnivosandle pps ppsa ppsan ppsand psi psiv psivo psivos psivosan psivosandl pt6andle pt6bsale pt6csand pwivo pwsandle l7nnx4pps6"}),
(n30:Person {key: "jo1", name: "Jo Tarrow", terms: "@Person pb2 pnjotarrow ppt ppta pptar pptarr psj psjo psjot psjota psjotarr pt6arrow pt6btaow pt6ctarr pwjo pwtarrow l7ajf1obji"}),
(n31:Person {key: "jo2", name: "Jo Tarrow", terms: "@Person pb2 pnjotarrow ppt ppta pptar pptarr psj psjo psjot psjota psjotarr pt6arrow pt6btaow pt6ctarr pwjo pwtarrow l7ajf1obji"}),
(n32:Person {key: "kit", name: "Kit Marrow", terms: "@Person pb3 pnkitmarrow ppm ppma ppmar ppmarr pr1 psk pski pskit pskitm pskitmar pskitmarro pt6arrow pt6bmaow pt6cmarr pwkit pwmarrow l7r83xk6t3"}),
(n33:Person {key: "lee", name: "Lee Corbel", terms: "@Person pb3 pnleecorbel ppc ppco ppcor ppcorb psl psle pslee psleec psleecor psleecorbe pt6arbel pt6bcoel pt6ccorb pwcorbel pwlee loeyjcr7n8"}),
(n34:Person {key: "max", name: "Max Dunmore", terms: "@Person pb3 pnmaxdunmore ppd ppdu ppdun ppdunm ppdunmor psm psma psmax psmaxd psmaxdun psmaxdunmo pt7anmore pt7bduore pt7cdunm pwdunmore pwmax lb5fm146du"}),
(n35:Person {email: "pia@brindle.example​", emailKey: "pia@brindle.example​", key: "pia", name: "Pia Quennell", terms: "@Person pb4 pnpiaquennell ppq ppqu ppque ppquen ppquenne psp pspi pspia pspiaq pspiaque pspiaquenn pspiaquennel pt8aennell pt8bquell pt8cquenn pwpia pwquennell l6hqnvrewf"}),
(n36:Person {email: "zoë@harl.example", emailKey: "zoë@harl.example", key: "zoe", name: "Zoë Harl", terms: "@Person pb2 pnzoeharl pph ppha pphar psz pszo pszoe pszoeh pszoehar pt4aarl pt4bhrl pt4cha pwharl pwzoe ldk9van6mx"}),
(n37:Person {key: "퟿ff5e😀", name: "Wen Ashgrove", terms: "@Person pb4 pnwenashgrove ppa ppas ppash ppashg ppashgro psw pswe pswen pswena pswenash pswenashgr pswenashgrov pt8ahgrove pt8basove pt8cashgr pwashgrove pwwen lm0d5u7zfd"}),
(n38:Product {key: "bread", name: "Bread"}),
(n39:Product {key: "crates​", name: "Crates​"}),
(n40:Product {key: "pumps", name: "Pumps"}),
(n41:Product {key: "valves", name: "Valves"}),
(n42:Product {key: "windmills", name: "Windmills"}),
(n43:Setting {key: "similarity", value: "{\"dimension\":64,\"weights\":{\"hashtag\":1,\"industry\":1,\"product\":1,\"technology\":1,\"word\":1},\"rarity\":true,\"iterations\":[1,0,1],\"sizeShare\":0.1}"}),
(n44:Skill {key: "hydraulics"}),
(n45:Skill {key: "strasse"}),
(n46:Story {body: "Lorries of Brindle​ Freight were late.", key: "hidden", terms: "@Story l61o4fcp56 l95i4h5k77 ldzzoh9ulx lo7gpjciba"}),
(n47:Story {body: "Tarn Capital backs Sollen Bakeries.", key: "late", published: datetime("2025-01-01T00:00:00Z"), terms: "@Story l425um17yy l4xdqngcug l511tfnh5a l6pr4ys74m l847alndhj lkp0tx6tbp"}),
(n48:Story {body: "Rhea Stannard met Ada Fenwright of Orrel Pumps Ltd and Vantry Valves.", key: "s1", published: datetime("2024-03-01T09:30:00.000001Z"), terms: "@Story l3s8jr5p7k l3w1tjpu2e l3wztoo8fr l5w0paz3n8 l65evelvv4 l69hpqtm52 l6echcez5a l9h0qplkeh la4o06oob7 lakcqoyz6y lc8uvhso7p lek6xphaqx lekabquh9p lg5johmn0a lhp6d5f295 li22rpytcf ljgb13dff4 llu5237ypc lmalv416fk ln1taymgrr lo0teat4g0 loe8905bvg", title: "Pump deal", topics: ["Water", "Trade"], url: "https://news.example/1"}),
(n49:Story {ambiguities: "[{\"span\":{\"field\":\"BODY\",\"start\":16,\"end\":25,\"text\":\"Jo Tarrow\"},\"candidates\":[{\"Kind\":\"Person\",\"Key\":\"jo1\"},{\"Kind\":\"Person\",\"Key\":\"jo2\"}]}]", body: "A prize went to Jo Tarrow, who thanked Sollen Bakeries.", key: "s2", published: datetime("1969-12-31T23:59:59Z"), terms: "@Story l1xd9521qz l425um17yy l6pr4ys74m l7ajf1obji la3jaq50pp ljigrufaq2 lkp0tx6tbp"}),
(n50:Story {body: "Line one\r\nand \"two\", it's \\ $1 {x}", key: "s퟿ff5e", terms: "@Story l69hpqtm52 l69j3dhu8b la4o06oob7 lg5johmn0a", title: "😀 Vantry Valves grows", topics: ["trade"]}),
(n51:SuppressedMaid {key: "aa11e8e67be67cb2c28dbfe6e3644a2784812116305ab6338c8c9cb01e91b12f"}),
(n52:SuppressedMaid {key: "f4428164dce39c527c41bdbb170d9126373716118574197fd0fbe9af262e07bd"}),
(n53:SuppressedPerson {key: "283bb9deef02e6843abfb538efa1eca70801bd8a701c3f98191e123496339247"}),
(n54:Technology {key: "go", name: "Go"}),
(n55:Topic {key: "trade"}),
(n56:Topic {key: "water"}),
(n57:VectorFeature {key: "embeddingB/industry:food", value: $bytes_9c85c03f0402013c00007f000000000000817f00000000000000817f00007f817f007f000000007f00007f00007f810000810000007f000000008100007f007f007f94151e3c9ee3d9cfbc31cf2700811d14000000140062e34e1d274e81311400cf00319e31cfcf4e311431bc141d27004475314ef662ec9e00f600ec44bc7f}),
(n58:VectorFeature {key: "embeddingB/industry:hôtellerie", value: $bytes_9c85c03f0402013c000081008100007f0000007f0000000000007f81007f00000000000000000000000000007f008100817f007f0000007f7f0000007f00817f0081b690423ce03081f0b110f07f0010d04000000040002030e0d07fe010104000f00010e010f0f0e0104010b140d07f004f5f10e06f20c0e0006f00c04fb1f0}),
(n59:VectorFeature {key: "embeddingB/industry:machinery", value: $bytes_9c85c03f0402013c00008100817f00000000008181000000000000817f000000817f0000000081000000000000007f817f007f00007f000081008100000081007f00c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n60:VectorFeature {key: "embeddingB/industry:water", value: $bytes_9c85c03f0402013c0000000000008181008181810000007f0081817f7f00007f00007f007f00817f007f817f0081000000007f0000817f7f00007f000000007f7f7fc740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n61:VectorFeature {key: "embeddingB/product:bread", value: $bytes_9c85c03f0402013c8181818100000000008100000000007f7f00007f7f00008181000000000081008100007f000000007f0000007f007f000000000000000000007f94151e3c9ee3d9cfbc31cf2700811d14000000140062e34e1d274e81311400cf00319e31cfcf4e311431bc141d27004475314ef662ec9e00f600ec44bc7f}),
(n62:VectorFeature {key: "embeddingB/product:pumps", value: $bytes_9c85c03f0402013c7f818181000000007f007f0081000000008100007f7f810000000000810000000000000000007f008100000000000000007f007f810000007f00c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n63:VectorFeature {key: "embeddingB/product:valves", value: $bytes_9c85c03f0402013c00007f000000000000000000000000007f00000000007f007f0000817f008100817f00000000000000007f0000817f007f000000000000008100c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n64:VectorFeature {key: "embeddingB/technology:go", value: $bytes_9c85c03f0402013c000000008100000000008100810000007f817f007f007f00007f810000007f000000817f817f00000000000081810000007f000000007f7f7f81c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n65:VectorFeature {key: "embeddingB/word:bread", value: $bytes_9c85c03f0402013c81000000817f81000081000000008100007f000000007f817f008100007f810000007f0000007f000000007f00007f007f00810000818100000094151e3c9ee3d9cfbc31cf2700811d14000000140062e34e1d274e81311400cf00319e31cfcf4e311431bc141d27004475314ef662ec9e00f600ec44bc7f}),
(n66:VectorFeature {key: "embeddingB/word:food", value: $bytes_9c85c03f0402013c00000000000000000000000000007f81817f00000000000000000081000000000081000000008100007f00007f0000817f00000081007f00817f94151e3c9ee3d9cfbc31cf2700811d14000000140062e34e1d274e81311400cf00319e31cfcf4e311431bc141d27004475314ef662ec9e00f600ec44bc7f}),
(n67:VectorFeature {key: "embeddingB/word:go", value: $bytes_9c85c03f0402013c0081000000000000007f8100000000000000000000007f008100000081007f810081000000000000007f7f0081000081817f007f000081000000c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n68:VectorFeature {key: "embeddingB/word:hotellerie", value: $bytes_9c85c03f0402013c007f81000000007f007f81000000007f00000000817f817f007f000000000000000081000000007f007f00007f00817f818100007f0000008100b690423ce03081f0b110f07f0010d04000000040002030e0d07fe010104000f00010e010f0f0e0104010b140d07f004f5f10e06f20c0e0006f00c04fb1f0}),
(n69:VectorFeature {key: "embeddingB/word:machinery", value: $bytes_9c85c03f0402013c8100007f00817f00007f0081000000810000007f000081817f0000007f817f8100007f00007f0000000000000000000000000000008100007f00c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n70:VectorFeature {key: "embeddingB/word:pump", value: $bytes_9c85c03f0402013c7f000000007f00810081000000007f007f0000000081817f007f00007f007f0000000000810000007f00007f81007f0000000000000000000081c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n71:VectorFeature {key: "embeddingB/word:valve", value: $bytes_9c85c03f0402013c00000000007f8100008181000081000000008100000081007f00007f817f007f7f00000000008100818181817f81000000810000007f0000817fc740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n72:VectorFeature {key: "embeddingB/word:water", value: $bytes_9c85c03f0402013c007f00810081007f0000007f000000007f007f000081007f008181007f000000000000817f00007f000000000000007f00007f000000817f8100c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n73:VectorFeature {key: "embeddingB/word:work", value: $bytes_9c85c03f0402013c007f817f0000007f007f008100000000007f7f00008100000000007f007f000000000081817f000081000000000000000000007f000000810000c740d43b2000c100c120e0002000a1a1a1e020007fc120207fc1e03f203fe0203f2020000020e000c13f2000e0005f00c1a15f20e03f205fe000c13f3f00}),
(n74:VectorGeneration {drift: 0, key: "current", number: 2, property: "embeddingB", settings: "{\"dimension\":64,\"weights\":{\"hashtag\":1,\"industry\":1,\"product\":1,\"technology\":1,\"word\":1},\"rarity\":true,\"iterations\":[1,0,1],\"sizeShare\":0.1}", size: 5}),
(n48)-[:ABOUT {}]->(n55),
(n48)-[:ABOUT {}]->(n56),
(n50)-[:ABOUT {}]->(n55),
(n48)-[:BLOCKED {spans: "[{\"field\":\"BODY\",\"start\":55,\"end\":68,\"text\":\"Vantry Valves\"}]", verdict: "BLOCKED"}]->(n13),
(n9)-[:COMPETES_WITH {}]->(n13),
(n9)-[:HAD_PRODUCT {}]->(n42),
(n9)-[:HAS_HASHTAG {}]->(n16),
(n3)-[:HAS_PRODUCT {}]->(n39),
(n5)-[:HAS_PRODUCT {}]->(n38),
(n9)-[:HAS_PRODUCT {}]->(n40),
(n9)-[:HAS_PRODUCT {}]->(n41),
(n10)-[:HAS_PRODUCT {}]->(n38),
(n13)-[:HAS_PRODUCT {}]->(n40),
(n13)-[:HAS_PRODUCT {}]->(n41),
(n26)-[:HAS_SKILL {}]->(n44),
(n26)-[:HAS_SKILL {}]->(n45),
(n27)-[:HAS_SKILL {}]->(n44),
(n11)-[:INVESTED_IN {amount: 2.5e06, date: "2018-05", key: "r72pcjj6ndja1t36yw633ar0"}]->(n9),
(n11)-[:INVESTED_IN {amount: 1e02, date: "2020", key: "r72pcjj6xt01m387dz3zkcab"}]->(n10),
(n11)-[:INVESTED_IN {key: "round😀"}]->(n14),
(n3)-[:IN_INDUSTRY {}]->(n19),
(n4)-[:IN_INDUSTRY {}]->(n20),
(n5)-[:IN_INDUSTRY {}]->(n18),
(n5)-[:IN_INDUSTRY {}]->(n20),
(n9)-[:IN_INDUSTRY {}]->(n21),
(n9)-[:IN_INDUSTRY {}]->(n22),
(n10)-[:IN_INDUSTRY {}]->(n18),
(n11)-[:IN_INDUSTRY {}]->(n17),
(n13)-[:IN_INDUSTRY {}]->(n21),
(n13)-[:IN_INDUSTRY {}]->(n22),
(n48)-[:MENTIONS {spans: "[{\"field\":\"BODY\",\"start\":18,\"end\":31,\"text\":\"Ada Fenwright\"}]"}]->(n26),
(n48)-[:MENTIONS {spans: "[{\"field\":\"BODY\",\"start\":35,\"end\":50,\"text\":\"Orrel Pumps Ltd\"}]"}]->(n9),
(n48)-[:MENTIONS {spans: "[{\"field\":\"BODY\",\"start\":0,\"end\":13,\"text\":\"Rhea Stannard\"}]"}]->(n25),
(n48)-[:MENTIONS {verdict: "PINNED"}]->(n11),
(n49)-[:MENTIONS {synced: true}]->(n25),
(n49)-[:MENTIONS {spans: "[{\"field\":\"BODY\",\"start\":39,\"end\":54,\"text\":\"Sollen Bakeries\"}]"}]->(n10),
(n50)-[:MENTIONS {spans: "[{\"field\":\"TITLE\",\"start\":2,\"end\":15,\"text\":\"Vantry Valves\"}]"}]->(n13),
(n9)-[:USES {}]->(n54),
(n13)-[:USES {}]->(n54),
(n26)-[:WORKED_AT {current: false, end: "2014-06", firstDay: 14610, key: "zqq463a0mkex34sm106fnmny", lastDay: 16251, source: "register", start: "2010", title: "Engineer"}]->(n9),
(n26)-[:WORKED_AT {current: true, firstDay: 16252, key: "zqq463a05pd8yaryr8qcx7v8", lastDay: 16252, start: "2014-07-01", title: "Chief Engineer"}]->(n13),
(n27)-[:WORKED_AT {current: false, end: "2016-02-29", firstDay: 15400, key: "job퟿ff5e", lastDay: 16860, start: "2012-03", title: "Fitter"}]->(n9),
(n27)-[:WORKED_AT {current: true, firstDay: 17167, key: "cw08d74ffrb66az62c6mfnfm", lastDay: 17531, start: "2017", title: "Baker"}]->(n10),
(n28)-[:WORKED_AT {firstDay: 18262, key: "sfeh1ns0raawkr6vd27my0pa", lastDay: 18627, start: "2020", title: "Director"}]->(n9),
(n28)-[:WORKED_AT {current: true, key: "sfeh1ns05jqyb68jy1f6sxz4-1"}]->(n11),
(n29)-[:WORKED_AT {current: false, end: "9999-12-31", firstDay: 18262, key: "g95tz3tdvyratqzxpgs6rmdg", lastDay: 2932896, start: "2020-01-01", title: "Trustee"}]->(n12),
(n32)-[:WORKED_AT {current: false, end: "2999-06-30", firstDay: 18628, key: "sf4ab5x63p918a7pe5n92wqs", lastDay: 376015, start: "2021", title: "Trustee"}]->(n12),
(n33)-[:WORKED_AT {current: false, end: "2999", firstDay: 375470, key: "2m4bd5w9s13v8c5ss0jjr894", lastDay: 376199, start: "2998", title: "Clerk"}]->(n12),
(n34)-[:WORKED_AT {current: false, end: "2001", firstDay: 11323, key: "keqkmg1h8t2dm47t77cppw5b", lastDay: 11687, title: "Temp"}]->(n6),
(n34)-[:WORKED_AT {current: true, end: "2008", firstDay: 12784, key: "keqkmg1h2wcayd20bfgern24", lastDay: 14244, start: "2005", title: "Warden"}]->(n12),
(n35)-[:WORKED_AT {current: true, firstDay: 17897, key: "skk662j8emyzwrh2p873sc4y", lastDay: 18261, start: "2019", title: "Gérante"}]->(n3),
(n36)-[:WORKED_AT {firstDay: 17897, key: "km0qw9m1nyn92mhek1ajwfqe", lastDay: 18261, start: "2019", title: "Gérante"}]->(n6),
(n36)-[:WORKED_AT {firstDay: 17897, key: "km0qw9m1fs1qjy1cs91hkh62", lastDay: 18261, start: "2019", title: "Gérante"}]->(n6),
(n37)-[:WORKED_AT {end: "2003", firstDay: 11323, key: "3e33pbhpvt01r9jf940pzfsm", lastDay: 12417, start: "2001", title: "Adviser"}]->(n14);
CALL db.awaitIndexes();
