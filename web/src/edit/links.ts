import { largestPage } from "../api/hooks";
import { keyOf, type Named } from "../api/nodes";
import { request } from "../api/request";
import { allRows } from "../api/whole";
import { jobsOf } from "../boards/seats";
import { stakesOf } from "../boards/stakeTree";
import { InvestmentsMadeDocument, PostsDocument } from "../generated/graphql";
import type { RecordType } from "./forms";
import type { Input } from "./records";

type Row = Record<string, Named | string | number | boolean | null | undefined>;

const only = <T>(byId: Map<string, T[]>) => [...byId.values()].flat();

/** The stored links that start where an input's would. */
const siblings: Partial<Record<RecordType, (input: Input) => Promise<Row[]>>> = {
  Job: ({ person }) => jobsOf([`Person:${person}`], {}).then(only),
  Stake: ({ owner }) => stakesOf([`${owner}`], false).then(only),
  Post: ({ minister }) =>
    allRows(
      async (after) =>
        (await request(PostsDocument, { key: `${minister}`, first: largestPage, after })).minister?.posts,
    ),
  Investment: ({ investor }) =>
    allRows(
      async (after) =>
        (await request(InvestmentsMadeDocument, { key: `${investor}`, first: largestPage, after })).company
          ?.investments,
    ),
};

const spellings = (value: Row[string]): unknown[] =>
  value instanceof Object ? [value.id, keyOf(value.id)] : [value ?? null];

/** Whether a link that has no key yet is on record with all its values. `current` is the server's to work out. */
export async function isOnRecord(type: RecordType, { current: _, ...input }: Input) {
  const rows = (await siblings[type]?.(input)) ?? [];
  return rows.some((row) => Object.entries(input).every(([name, value]) => spellings(row[name]).includes(value)));
}
