import { useApi } from "../api/hooks";
import { Posts } from "../boards/Posts";
import { EditNode } from "../edit/buttons";
import { MinisterDocument } from "../generated/graphql";
import { identifierText, joined } from "../ui/format";
import { NotFound } from "../ui/Heading";
import { NodeLink } from "../ui/NodeLink";
import { Loaded } from "../ui/States";
import { useAddress } from "../ui/useAddress";
import { Facts } from "./Facts";
import { Profile } from "./Profile";
import { Timeline } from "./Timeline";

export function MinisterPage() {
  const [param] = useAddress();
  const result = useApi(MinisterDocument, { key: param("key") });
  return (
    <Loaded result={result}>
      {({ minister }) =>
        !minister ? (
          <NotFound what="minister" />
        ) : (
          <Profile
            key={minister.id}
            entity={minister}
            lede={joined([minister.portfolio, minister.party])}
            actions={<EditNode type="Minister" node={minister} />}
            facts={
              <Facts
                of={minister}
                graphiql={result.graphiql}
                facts={{
                  "Also called": joined(minister.aliases),
                  "As a person": minister.person && <NodeLink node={minister.person} />,
                  Portfolio: minister.portfolio,
                  Party: minister.party,
                  Identifiers: joined(minister.identifiers.map(identifierText), "\n"),
                  Key: minister.key,
                }}
              />
            }
          >
            <Posts minister={minister} />
            {minister.person && <Timeline of={minister.person} />}
          </Profile>
        )
      }
    </Loaded>
  );
}
