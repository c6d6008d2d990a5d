import type { ReactNode } from "react";
import type { Result } from "../api/hooks";

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function Problem({ error, retry }: { error: Error | null; retry?: () => unknown }) {
  return (
    error && (
      <p className="problem" role="alert">
        {error.message} {retry && <button onClick={() => retry()}>Try again</button>}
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

export function Loaded<Data>({ result, children }: { result: Result<Data>; children: (data: Data) => ReactNode }) {
  return (
    <>
      {result.data === undefined ? !result.error && <Loading /> : children(result.data)}
      <Problem error={result.error} retry={result.retry} />
    </>
  );
}
