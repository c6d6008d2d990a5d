import { useQuery } from "@tanstack/react-query";
import { CallerDocument } from "../generated/graphql";
import { request } from "./request";

const checkEvery = 30_000;

/** What the key may do. Asking again and again is how a page that shows only what it has cached learns of a revocation. */
export const useCaller = () =>
  useQuery({
    queryKey: ["caller"],
    queryFn: async ({ signal }) => (await request(CallerDocument, {}, signal)).caller,
    refetchInterval: (query) => (query.state.data ? checkEvery : checkEvery / 10),
    refetchOnWindowFocus: "always",
  });
