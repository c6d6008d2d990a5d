import { useEffect, useRef, type ReactNode } from "react";
import { setPageTitle } from "./captions";

interface Props {
  kicker?: ReactNode;
  title: string;
  /** The title with markup. */
  shown?: ReactNode;
  lede?: ReactNode;
  children?: ReactNode;
}

export function Heading({ kicker, title, shown = title, lede, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    setPageTitle(title);
    // On a new page, the focus waits on `main` until there is a heading to be read out.
    if (document.activeElement?.matches("main")) heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <header className="heading">
      <div>
        {kicker && <p className="kicker">{kicker}</p>}
        <h1 ref={heading} tabIndex={-1}>
          {shown}
        </h1>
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
