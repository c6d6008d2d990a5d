import { kindOf, nameOf, type Named } from "../api/nodes";
import type {
  StakeFragment,
  JobFragment,
  LikenessFragment,
  NeighboursQuery,
  PostFragment,
  FundingFragment,
} from "../generated/graphql";
import { capitalised, joined, money, years } from "../ui/format";

export const linkKinds = [
  "job",
  "post",
  "mention",
  "investment",
  "ownership",
  "competition",
  "identity",
  "trait",
] as const;

/** What a legend calls a kind of link. */
export const linkName = (kind: Link["kind"]) => (kind === "trait" ? "Has trait" : capitalised(kind));

/** Two links between one pair differ in id, and are drawn apart. */
export interface Link {
  id: string;
  kind: (typeof linkKinds)[number];
  from: Named;
  to: Named;
  label: string;
  undirected?: boolean;
}

/** A link that a pair can have only once, whichever end it is seen from. */
export function pairLink(kind: Link["kind"], from: Named, to: Named, label: string): Link {
  return { id: JSON.stringify([kind, ...[from.id, to.id].sort()]), kind, from, to, label };
}

export function jobLink(job: JobFragment): Link {
  return {
    id: `job ${job.key}`,
    kind: "job",
    from: job.person,
    to: job.company,
    label: joined([job.title ?? "Job", years(job)], ", "),
  };
}

export function mentionLink(a: Named, b: Named) {
  return kindOf(a.id) === "story" ? pairLink("mention", a, b, "mentions") : pairLink("mention", b, a, "mentions");
}

export const rivalLink = (a: Named, b: Named) => pairLink("competition", a, b, "competes with");
const traitLink = (company: Named, trait: Named) => pairLink("trait", company, trait, "has");

export function fundingLink({ key, investor, company, amount, date }: FundingFragment): Link {
  return {
    id: `stake ${key}`,
    kind: "investment",
    from: investor,
    to: company,
    label: joined(["invested", money(amount), date && `(${date})`, "in"], " "),
  };
}

export function stakeLink(holding: StakeFragment): Link {
  return {
    id: `holding ${holding.key}`,
    kind: "ownership",
    from: holding.owner,
    to: holding.company,
    label: joined([holding.share == null ? "Stake" : `${holding.share}% stake`, years(holding)], ", "),
  };
}

export function postLink(office: PostFragment, organisation: Named): Link {
  const label = joined([office.title, years(office)], ", ");
  return { id: `office ${office.key}`, kind: "post", from: office.minister, to: organisation, label };
}

export function identityLink(a: Named, b: Named): Link {
  return { ...pairLink("identity", a, b, "is the same person as"), undirected: true };
}

/** Links along a chain in which stories and entities take turns. */
export const chainLinks = (chain: Named[]) => chain.slice(1).map((node, i) => mentionLink(chain[i]!, node));

export function likenessLinks({ company, similarTo, sharedTraits }: LikenessFragment) {
  if (sharedTraits.length === 0) return [pairLink("trait", company, similarTo, "is like")];
  return sharedTraits.slice(0, 3).flatMap((trait) => [traitLink(similarTo, trait), traitLink(company, trait)]);
}

export const describeLink = (link: Link) => joined([nameOf(link.from), link.label, nameOf(link.to)], " — ");

/** A node's first links, and how many it has in all. */
export function neighbourhood({ node }: NeighboursQuery) {
  const links: Link[] = [];
  let total = 0;
  function add<Item>(page: { totalCount: number; nodes: Item[] }, toLink: (item: Item) => Link | null | undefined) {
    const drawable = page.nodes.flatMap((item) => toLink(item) ?? []);
    links.push(...drawable);
    // A post without an organisation has no other end.
    total += page.totalCount - (page.nodes.length - drawable.length);
  }
  if (node) {
    if ("employments" in node) add(node.employments, jobLink);
    if ("stories" in node) add(node.stories, (story) => mentionLink(story, node));
    if ("mentions" in node) add(node.mentions, (entity) => mentionLink(node, entity));
    if ("companies" in node) add(node.companies, (company) => traitLink(company, node));
    if ("holdings" in node) add(node.holdings, stakeLink);
    if ("posts" in node) add(node.posts, (post) => post.organisation && postLink(post, post.organisation));
    const self = "person" in node ? node.person : "minister" in node && node.minister;
    if (self) add({ totalCount: 1, nodes: [self] }, (other) => identityLink(node, other));
    if ("competitors" in node) {
      add(node.owners, stakeLink);
      add(node.competitors, (rival) => rivalLink(node, rival));
      add(node.investments, fundingLink);
      add(node.funding, fundingLink);
    }
  }
  return { links, total };
}
