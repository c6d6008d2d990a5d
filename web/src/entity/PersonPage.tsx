import { useApi } from "../api/hooks";
import { Posts } from "../boards/Posts";
import { Stakes } from "../boards/Stakes";
import { EditNode } from "../edit/buttons";
import { PersonDocument } from "../generated/graphql";
import { identifierText, joined, plural } from "../ui/format";
import { NotFound } from "../ui/Heading";
import { NodeLink } from "../ui/NodeLink";
import { Loaded } from "../ui/States";
import { useAddress } from "../ui/useAddress";
import { Colleagues } from "./Colleagues";
import { Facts } from "./Facts";
import { Profile } from "./Profile";
import { Timeline } from "./Timeline";

export function PersonPage() {
  const [param] = useAddress();
  const result = useApi(PersonDocument, { key: param("key") });
  return (
    <Loaded result={result}>
      {({ person, denied }) =>
        !person ? (
          <NotFound what="person" />
        ) : (
          <Profile
            key={person.id}
            entity={person}
            lede={joined(person.employments.nodes.map((job) => joined([job.title, job.company.name], ", ")))}
            actions={<EditNode type="Person" node={person} />}
            views={{ Colleagues: <Colleagues person={person} />, Holdings: <Stakes of={person} leading /> }}
            facts={
              <Facts
                of={person}
                graphiql={result.graphiql}
                facts={{
                  "Also called": joined(person.aliases),
                  "As a minister": person.minister && <NodeLink node={person.minister} />,
                  Skills: joined(person.skills),
                  Contact: denied.includes("email") ? (
                    <small>Needs the contact scope</small>
                  ) : (
                    joined([person.email, person.phone], "\n")
                  ),
                  "Ad IDs": denied.includes("maids") ? (
                    <small>Needs the identity scope</small>
                  ) : (
                    person.maids?.length && <AdIds maids={person.maids} />
                  ),
                  Identifiers: joined(person.identifiers.map(identifierText), "\n"),
                  Key: person.key,
                }}
              />
            }
          >
            <Timeline of={person} />
            {person.minister && <Posts minister={person.minister} />}
          </Profile>
        )
      }
    </Loaded>
  );
}

function AdIds({ maids }: { maids: { key: string }[] }) {
  return (
    <details>
      <summary>{plural(maids.length, "ID")}</summary>
      {maids.map(({ key }) => (
        <p key={key}>
          <code>{key}</code>
        </p>
      ))}
    </details>
  );
}
