import { useEffect, useRef, type MouseEvent, type ReactNode } from "react";
import { useLocation } from "react-router";
import type { Result } from "../api/hooks";
import { hasCode } from "../api/request";
import { focusAround } from "./focus";
import { EarlierAddress } from "./useAddress";

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function Problem({ error, retry }: { error: Error | null; retry?: () => unknown }) {
  function tryAgain(event: MouseEvent) {
    focusAround(event.currentTarget);
    retry?.();
  }
  return (
    error && (
      <p className="problem" role="alert">
        {error.message} {retry && <button onClick={tryAgain}>Try again</button>}
      </p>
    )
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

interface Props<Data> {
  result: Result<Data>;
  children: (data: Data) => ReactNode;
}

export function Loaded<Data>({ result, children }: Props<Data>) {
  return (
    <>
      {result.data === undefined ? !result.error && <Loading /> : children(result.data)}
      <Problem error={result.error} retry={result.retry} />
    </>
  );
}

/** `Loaded` for a view whose question can change: until the new answer is there, the last one stays, set aside. */
export function Kept<Data>({ result: { data, error, retry }, children }: Props<Data>) {
  const { search } = useLocation();
  const last = useRef<{ view: ReactNode; search: string }>();
  const current = data === undefined ? undefined : { view: children(data), search };
  const isRefused = hasCode(error, "UNAUTHENTICATED") || hasCode(error, "FORBIDDEN");
  const earlier = current || isRefused ? undefined : last.current;
  useEffect(() => {
    last.current = current ?? earlier;
  });
  return (
    <>
      {!current && <Problem error={error} retry={retry} />}
      {!current && !earlier && !error && <Loading />}
      {earlier && (
        <p
          className={error ? "outdated-note" : "outdated-note waiting"}
          role="status"
          aria-label={error ? undefined : "Loading"}
        >
          {error ? "Below is the earlier view, from before your last change." : "Loading…"}
        </p>
      )}
      <div className={earlier && "outdated"} ref={(element) => void element?.toggleAttribute("inert", !!earlier)}>
        <EarlierAddress.Provider value={earlier?.search}>{(current ?? earlier)?.view}</EarlierAddress.Provider>
      </div>
      {current && <Problem error={error} retry={retry} />}
    </>
  );
}
