import { asList } from "../api/hooks";
import type { Named } from "../api/nodes";
import { useGathered } from "../api/whole";
import { AddHolding, AddOwner, EditStake } from "../edit/buttons";
import { StakesDocument, type StakeFragment } from "../generated/graphql";
import { TickFilter, useTick } from "../search/Switches";
import { joined, plural, stakeShare, years } from "../ui/format";
import { LinkSources } from "../sources/LinkSources";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";
import { dateColumns, standing } from "./dates";
import { flattened, growTree, type Branch } from "./stakeTree";
import { DateField, useDate } from "./useDate";

const columns = (date: string): Column<Branch>[] => [
  { name: "Level", value: (row) => row.level },
  ...nodeColumns("Owner", (row: Branch) => row.stake.owner),
  ...nodeColumns("Company", (row: Branch) => row.stake.company),
  { name: "Share in per cent", value: (row) => row.stake.share },
  ...dateColumns((row: Branch) => row.stake),
  { name: `Held ${date || "today"}`, value: (row) => heldWords[standing(row.stake, date)] },
];
const heldWords = { held: "yes", "not held": "no", open: "unknown" };

interface Props {
  of: Named;
  /** Owners rather than holdings. */
  upward?: boolean;
  /** Has the controls, which hold for the whole tab. */
  leading?: boolean;
}

/** Who owns a company, or what someone holds, as a tree. */
export function Stakes({ of, upward = false, leading }: Props) {
  const { date, problem, when } = useDate();
  const ever = useTick("ever");
  const counts = (stake: StakeFragment) => !problem && (ever || standing(stake, date) !== "not held");
  const grow = (signal: AbortSignal) => growTree(of.id, upward, counts, signal);
  const tree = useGathered(StakesDocument, { ids: [of.id], upward }, grow, [date, ever]);
  const recorded = tree.data?.recorded;
  return (
    <ListPanel
      title={upward ? "Owners" : "Holdings"}
      list={asList(tree, ({ branches }) => flattened(branches))}
      columns={columns(date)}
      empty={
        problem ??
        (recorded
          ? `Of ${plural(recorded, "stake")} on record, none is held ${when}.`
          : `No ${upward ? "owner" : "holding"} is on record.`)
      }
      actions={upward ? <AddOwner of={of} /> : <AddHolding of={of} />}
      controls={
        leading && (
          <>
            <DateField />
            <TickFilter name="ever" label="Also stakes of other times" />
          </>
        )
      }
    >
      {() => <Branches branches={tree.data?.branches ?? []} upward={upward} />}
    </ListPanel>
  );
}

const stops = {
  circle: () => "a cross-holding: the chain comes full circle",
  elsewhere: (stakes: string) => `its ${stakes} are elsewhere in this tree`,
  limit: (stakes: string) => `the tree ends here: see its page for any ${stakes}`,
};

function Branches({ branches, upward }: { branches: Branch[]; upward: boolean }) {
  const { date, when } = useDate();
  const doubts = { held: "", "not held": `not held ${when}`, open: `not known to be held ${when}` };
  return (
    <ul className="tree">
      {branches.map(({ stake, node, level, stop, branches }) => (
        <li key={stake.key}>
          <div className={standing(stake, date) === "held" ? "stake" : "stake doubtful"}>
            <div>
              <NodeLink node={node} />
              <small>
                {joined([
                  level > 1 && (upward ? `stake in ${stake.company.name}` : `held by ${stake.owner.name}`),
                  years(stake),
                  doubts[standing(stake, date)],
                  stop && stops[stop](upward ? "owners" : "holdings"),
                ])}
              </small>
            </div>
            <div className="track" aria-hidden>
              {stake.share != null && <i style={{ width: `${stake.share}%` }} />}
            </div>
            <span className="numeric">{stakeShare(stake.share)}</span>
            <div className="tools">
              <LinkSources kind="stake" link={stake} whose={`of ${stake.owner.name} in ${stake.company.name}`} />
              <EditStake stake={stake} />
            </div>
          </div>
          {branches.length > 0 && <Branches branches={branches} upward={upward} />}
        </li>
      ))}
    </ul>
  );
}
