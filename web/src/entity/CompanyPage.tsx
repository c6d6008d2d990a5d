import { Link } from "react-router";
import { asList, useApi } from "../api/hooks";
import { address, type Named } from "../api/nodes";
import { Board } from "../boards/Board";
import { Interlocks } from "../boards/Interlocks";
import { Ownership } from "../boards/Ownership";
import { EditNode } from "../edit/buttons";
import { CompanyDocument, SimilarDocument } from "../generated/graphql";
import { count, identifierText, joined, money } from "../ui/format";
import { NotFound } from "../ui/Heading";
import { NodeLinks } from "../ui/NodeLink";
import { Loaded } from "../ui/States";
import { useAddress } from "../ui/useAddress";
import { Deals } from "./Deals";
import { Facts } from "./Facts";
import { Likenesses } from "./Likenesses";
import { Profile } from "./Profile";
import { Timeline } from "./Timeline";

const traits = (nodes: Named[]) => nodes.length > 0 && <NodeLinks nodes={nodes} />;

export function CompanyPage() {
  const [param] = useAddress();
  const result = useApi(CompanyDocument, { key: param("key") });
  return (
    <Loaded result={result}>
      {({ company }) =>
        !company ? (
          <NotFound what="company" />
        ) : (
          <Profile
            key={company.id}
            entity={company}
            lede={company.description}
            actions={
              <>
                <Link className="button" to={address("/introductions", { to: company.id })}>
                  Get introduced
                </Link>
                <EditNode type="Company" node={company} />
              </>
            }
            views={{
              Owners: <Ownership company={company} />,
              Board: <Board company={company} />,
              Interlocks: <Interlocks company={company} />,
              Deals: <Deals company={company} />,
              "Similar companies": <Similar companyKey={company.key} />,
            }}
            facts={
              <Facts
                of={company}
                graphiql={result.graphiql}
                facts={{
                  "Also called": joined(company.aliases),
                  Place: joined([company.city, company.country], ", "),
                  Domain: company.domain,
                  Staff: count(company.headcount),
                  Revenue: money(company.revenue),
                  Founded: company.founded,
                  Industries: traits(company.industries),
                  Products: traits(company.products),
                  "Former products": traits(company.formerProducts),
                  Technologies: traits(company.technologies),
                  Hashtags: traits(company.hashtags),
                  Identifiers: joined(company.identifiers.map(identifierText), "\n"),
                  Key: company.key,
                }}
              />
            }
          >
            <Timeline of={company} />
          </Profile>
        )
      }
    </Loaded>
  );
}

const mostSimilar = 10;

function Similar({ companyKey }: { companyKey: string }) {
  const result = useApi(SimilarDocument, { key: companyKey, first: mostSimilar });
  const list = asList(result, (data) => data.company?.similarCompanies);
  const note = list.total === mostSimilar && <small>These are the {mostSimilar} most alike.</small>;
  return <Likenesses title="Similar companies" list={list} controls={note} />;
}
