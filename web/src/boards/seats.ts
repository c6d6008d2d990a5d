import { request } from "../api/request";
import { allRowsOf } from "../api/whole";
import { SeatsDocument, type JobFilter } from "../generated/graphql";

export const onBoard: JobFilter = { seniorities: ["BOARD"] };

/** All the jobs of these people or companies that pass a filter, by id. */
export const jobsOf = (ids: string[], filter: JobFilter, signal?: AbortSignal) =>
  allRowsOf(ids, async (ids, after) => {
    const { nodes } = await request(SeatsDocument, { ids, filter, after }, signal);
    return nodes.map((node) => (node && "employments" in node ? node.employments : null));
  });
