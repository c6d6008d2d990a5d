import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { hasCode, request } from "../api/request";
import { CanWriteDocument, PendingJobsDocument } from "../generated/graphql";

const checks = 20;
const checkPause = 250;

export function useCanWrite() {
  const allowed = () =>
    request(CanWriteDocument, {}).then(
      () => true,
      (error) => (hasCode(error, "FORBIDDEN") ? false : Promise.reject(error)),
    );
  // Only a refusal is final: after any other failure, the question is asked again.
  const retry = (_: number, error: Error) => !hasCode(error, "UNAUTHENTICATED");
  return useQuery({ queryKey: ["can write"], queryFn: allowed, staleTime: "static", retry }).data === true;
}

async function backgroundWork() {
  for (let i = 0; i < checks && (await request(PendingJobsDocument, {})).status.pendingJobs > 0; i++) {
    await new Promise((resolve) => setTimeout(resolve, checkPause));
  }
}

/** Makes a change and reloads what is shown: at once, and again when mentions and similarity have caught up. */
export function useWrite<Input>(write: (input: Input) => Promise<unknown>) {
  const client = useQueryClient();
  const reload = () => client.invalidateQueries();
  return useMutation({
    mutationFn: write,
    onSuccess() {
      void reload();
      backgroundWork().then(reload, reload);
    },
  });
}
