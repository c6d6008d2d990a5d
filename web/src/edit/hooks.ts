import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import { useCaller } from "../api/caller";
import { request } from "../api/request";
import { PendingJobsDocument } from "../generated/graphql";
import { insist, pause } from "./patience";

const checks = 20;
const checkPause = 250;
const longestReload = 2000;

export const useCanWrite = () => useCaller().data?.scopes.includes("write") ?? false;

async function backgroundWork() {
  for (let i = 0; i < checks && (await request(PendingJobsDocument, {})).status.pendingJobs > 0; i++) {
    await pause(checkPause);
  }
}

/** Reloads what is shown: at once, and again when mentions and similarity have caught up. */
export function useReload() {
  const client = useQueryClient();
  const reload = () => client.invalidateQueries();
  return async () => {
    const reloaded = reload();
    void reloaded.then(backgroundWork).then(reload, reload);
    await Promise.race([reloaded, pause(longestReload)]);
  };
}

/** Makes one change at a time, and is pending until the page shows it. */
export function useWrite<Input>(write: (input: Input) => Promise<unknown>) {
  const busy = useRef(false);
  const mutation = useMutation({
    mutationFn: (input: Input) => insist(() => write(input), 1),
    onSuccess: useReload(),
    onSettled: () => void (busy.current = false),
  });
  const mutate: typeof mutation.mutate = (...call) => {
    if (busy.current) return;
    busy.current = true;
    mutation.mutate(...call);
  };
  return { ...mutation, mutate };
}
