import { useEffect, type ReactNode } from "react";

interface Props {
  kicker?: ReactNode;
  title: string;
  /** The title with markup. */
  shown?: ReactNode;
  lede?: ReactNode;
  children?: ReactNode;
}

export function Heading({ kicker, title, shown = title, lede, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Interlock`;
  }, [title]);
  return (
    <header className="heading">
      <div>
        {kicker && <p className="kicker">{kicker}</p>}
        <h1>{shown}</h1>
        {lede && <p className="lede">{lede}</p>}
      </div>
      {children && <div className="actions">{children}</div>}
    </header>
  );
}

export function NotFound({ what }: { what: string }) {
  return (
    <Heading
      kicker="Not found"
      title={`No such ${what}`}
      lede="It may have been deleted, or the address may be incomplete. Try the search box."
    />
  );
}
