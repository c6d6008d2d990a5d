import { useQuery } from "@tanstack/react-query";
import { rowsParam, type List } from "../api/hooks";
import { graphiqlAddress, request } from "../api/request";
import { allRows } from "../api/whole";
import { MentionsDocument, type MentionFragment } from "../generated/graphql";
import { useAddress } from "../ui/useAddress";

const first = 500;
const rowsAtOnce = 100;

export const allMentions = (key: string, signal?: AbortSignal) =>
  allRows(async (after) => (await request(MentionsDocument, { key, first, after }, signal)).story?.mentions);

/** The text needs every mention for its highlights, however few of them the list shows. */
export function useMentions(key: string) {
  const [param, change] = useAddress();
  const name = rowsParam(MentionsDocument);
  const shown = Math.max(parseInt(param(name)) || 0, rowsAtOnce);
  const { data, error, refetch } = useQuery({
    queryKey: ["all mentions", key],
    queryFn: ({ signal }) => allMentions(key, signal),
  });
  const all = data ?? [];
  const list: List<MentionFragment> = {
    data: data?.slice(0, shown),
    total: data?.length,
    error,
    retry: refetch,
    more: all.length > shown ? () => change({ [name]: `${shown + rowsAtOnce}` }, { replace: true }) : undefined,
    all: async () => all,
    graphiql: graphiqlAddress(MentionsDocument, { key, first }),
  };
  return { all, list };
}
