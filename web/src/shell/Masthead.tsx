import { useEffect, useRef } from "react";
import { Link, NavLink, useLocation } from "react-router";
import { SearchBox } from "../search/SearchBox";

/** The records, the questions to ask of them, and their upkeep. */
const sections = [
  { Companies: "/companies", People: "/people", Ministers: "/ministers", Stories: "/stories" },
  {
    Connections: "/path",
    Interlocks: "/interlocks",
    "Revolving door": "/revolving-door",
    Introductions: "/introductions",
    Whitespace: "/whitespace",
  },
  { Review: "/review", Sources: "/sources", Changes: "/changes" },
];

export function Masthead({ onAskKey }: { onAskKey: () => void }) {
  const nav = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  useEffect(() => {
    const active = nav.current?.querySelector<HTMLElement>(".active");
    if (active) nav.current?.scrollTo({ left: active.offsetLeft - innerWidth / 3 });
  }, [pathname]);
  return (
    <header className="masthead">
      <Link className="brand" to="/">
        <img src="/icon.svg" alt="" />
        Interlock
      </Link>
      <SearchBox />
      <div className="tools">
        <a href="/graphiql">GraphiQL</a>
        <button onClick={onAskKey}>API key</button>
      </div>
      <nav ref={nav} aria-label="Sections">
        {sections.map((group, i) => (
          <div key={i}>
            {Object.entries(group).map(([name, to]) => (
              <NavLink key={to} to={to}>
                {name}
              </NavLink>
            ))}
          </div>
        ))}
      </nav>
    </header>
  );
}
