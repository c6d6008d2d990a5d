import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Link, NavLink, Outlet, ScrollRestoration } from "react-router";
import { hasCode } from "../api/request";
import { SearchBox } from "../search/SearchBox";
import { KeyDialog } from "./KeyDialog";

const sections = {
  Companies: "/companies",
  People: "/people",
  Ministers: "/ministers",
  Stories: "/stories",
  Connections: "/path",
  Introductions: "/introductions",
  Whitespace: "/whitespace",
};

export function Shell() {
  const cache = useQueryClient().getQueryCache();
  const [prompt, setPrompt] = useState<"asked" | "refused">();
  useEffect(
    () =>
      cache.subscribe((event) => {
        if (event.type === "updated" && event.action.type === "error" && hasCode(event.action.error, "UNAUTHENTICATED"))
          setPrompt("refused");
      }),
    [cache],
  );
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
          <button onClick={() => setPrompt("asked")}>API key</button>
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
        <Outlet />
      </main>
      {prompt && <KeyDialog refused={prompt === "refused"} onClose={() => setPrompt(undefined)} />}
      <ScrollRestoration />
    </>
  );
}
