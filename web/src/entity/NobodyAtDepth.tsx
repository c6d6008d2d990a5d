import { keyOf, type Named } from "../api/nodes";
import { CountColleaguesDocument, CountThroughStoriesDocument } from "../generated/graphql";
import { addressLifts, type Param } from "../search/addressLifts";
import { Lifts } from "../search/Lifts";
import { joined } from "../ui/format";
import { useAddress } from "../ui/useAddress";
import { storyFiltersIn } from "./StoryFilters";

interface Props {
  of: Named;
  depth: number;
}

type Counted = { totalCount: number } | null;

/** The API counts all within a depth, so those at it are the difference of two counts. */
const depths = (depth: number) => ({ depth, lesser: depth - 1, isDeep: depth > 1 });
const atDepth = (counts?: { id: string; within?: Counted; nearer?: Counted } | null) =>
  (counts?.within?.totalCount ?? 0) - (counts?.nearer?.totalCount ?? 0);

export function NoColleague({ of, depth }: Props) {
  const variablesOf = (param: Param) => ({ key: keyOf(of.id), ...depths(depth), sameTime: param("sameTime") !== "" });
  return (
    <Lifts
      operation={CountColleaguesDocument}
      total={(data) => atDepth(data.person)}
      {...addressLifts(useAddress(), variablesOf, [{ name: "sameTime", value: "", label: "at any time" }])}
      narrowed="“Only at the same time” leaves no one at this depth. It needs jobs that are known to overlap."
    >
      No colleague is known at this depth.
    </Lifts>
  );
}

export function NoConnection({ of, depth }: Props) {
  const [param, change] = useAddress();
  const { only, period, isBackwards } = storyFiltersIn(param);
  const variablesOf = (param: Param) => ({ id: of.id, ...depths(depth), ...storyFiltersIn(param).limits });
  const lifts = addressLifts([param, change], variablesOf, [
    { name: "types", value: "", label: "of other types" },
    { name: "since", value: "", label: "without the first date" },
    { name: "until", value: "", label: "without the last date" },
  ]);
  const filters = joined([only, period && `stories ${period}`], ", ");
  return (
    <Lifts
      operation={CountThroughStoriesDocument}
      total={(data) => atDepth(data.node)}
      {...lifts}
      narrowed={
        isBackwards ? "The period ends before it begins." : `The filters leave no one at this depth: ${filters}.`
      }
    >
      No story leads to anyone at this depth.
    </Lifts>
  );
}
