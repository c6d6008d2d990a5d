import { Link, NavLink } from "react-router";
import { SearchBox } from "../search/SearchBox";

const sections = {
  Companies: "/companies",
  People: "/people",
  Ministers: "/ministers",
  Stories: "/stories",
  Connections: "/path",
  Introductions: "/introductions",
  Whitespace: "/whitespace",
  Interlocks: "/interlocks",
  "Revolving door": "/revolving-door",
  Review: "/review",
  Sources: "/sources",
  Changes: "/changes",
};

export function Masthead({ onAskKey }: { onAskKey: () => void }) {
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
      <nav aria-label="Sections">
        {Object.entries(sections).map(([name, to]) => (
          <NavLink key={to} to={to}>
            {name}
          </NavLink>
        ))}
      </nav>
    </header>
  );
}
