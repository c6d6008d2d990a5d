import { createContext } from "react";

const suffix = " · Interlock";

export function setPageTitle(title: string) {
  document.title = title + suffix;
}

/** A panel's title, with the page's if that says whose it is. One that asks a question does not. */
export function captionOf(panelTitle: string) {
  const pageTitle = document.title.slice(0, -suffix.length);
  return !pageTitle || pageTitle === panelTitle || pageTitle.endsWith("?") ? panelTitle : `${pageTitle}: ${panelTitle}`;
}

/** What the panel around shows, for the names of files and the titles of pictures. */
export const Caption = createContext(() => captionOf("Graph"));
