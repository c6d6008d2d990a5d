import { joined } from "../ui/format";
import { lostItems, type Draft, type Field } from "./fields";
import type { Work } from "./sheet";

/** Offers to keep what a field loses in another: an old name as an alias, so that its stories stay linked. */
export function useKeeping(
  fields: Field[],
  { before, draft, kept: chosen = {} }: Work,
  choose: (kept: Work["kept"]) => void,
) {
  const offers = fields.flatMap(({ name, keptIn }) =>
    keptIn
      ? lostItems(before[name], `${draft[name]}\n${draft[keptIn.list]}`).map((item) => {
          const label = `Keep “${item}” as ${keptIn.as}`;
          return { name, item, label, list: keptIn.list, kept: chosen[label] ?? keptIn.byDefault };
        })
      : [],
  );
  const withKept: Draft = { ...draft };
  for (const { list, item, kept } of offers) if (kept) withKept[list] = joined([withKept[list], item], "\n");
  const offersFor = (field: Field) =>
    offers
      .filter(({ name }) => name === field.name)
      .map(({ label, kept }) => (
        <label key={label} className="offer">
          <input type="checkbox" checked={kept} onChange={() => choose({ ...chosen, [label]: !kept })} /> {label}
        </label>
      ));
  return { withKept, offersFor };
}
