import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Link, NavLink, Outlet, ScrollRestoration } from "react-router";
import { hasCode } from "../api/request";
import { SearchBox } from "../search/SearchBox";
import { useFocusOnArrival } from "../ui/focus";
import { Heading } from "../ui/Heading";
import { KeyDialog } from "./KeyDialog";

const sections = {
  Companies: "/companies",
  People: "/people",
  Ministers: "/ministers",
  Stories: "/stories",
  Connections: "/path",
  Introductions: "/introductions",
  Whitespace: "/whitespace",
  Review: "/review",
  Interlocks: "/interlocks",
  "Revolving door": "/revolving-door",
};

export function Shell() {
  useFocusOnArrival();
  const cache = useQueryClient().getQueryCache();
  const [refused, setRefused] = useState(false);
  const [asking, setAsking] = useState(false);
  useEffect(
    () =>
      cache.subscribe((event) => {
        if (event.type === "updated" && event.action.type === "error" && hasCode(event.action.error, "UNAUTHENTICATED"))
          setRefused(true);
      }),
    [cache],
  );
  useEffect(() => setAsking(refused), [refused]);
  return (
    <>
      <button className="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to content
      </button>
      <header className="masthead">
        <Link className="brand" to="/">
          <img src="/icon.svg" alt="" />
          Interlock
        </Link>
        <SearchBox />
        <div className="tools">
          <a href="/graphiql">GraphiQL</a>
          <button onClick={() => setAsking(true)}>API key</button>
        </div>
        <nav aria-label="Sections">
          {Object.entries(sections).map(([name, to]) => (
            <NavLink key={to} to={to}>
              {name}
            </NavLink>
          ))}
        </nav>
      </header>
      <main tabIndex={-1}>
        {refused ? (
          <Heading
            kicker="Key needed"
            title="This graph is private"
            lede="The server shows it only to those who hold an API key or a token."
          >
            <button className="primary" onClick={() => setAsking(true)}>
              Enter a key
            </button>
          </Heading>
        ) : (
          <Outlet />
        )}
      </main>
      {asking && <KeyDialog refused={refused} onClose={() => setAsking(false)} />}
      <ScrollRestoration />
    </>
  );
}
