import { Fragment, type ReactNode } from "react";
import { useAddress } from "./useAddress";

interface Props {
  /** The first is open unless the address names another. */
  tabs: Record<string, ReactNode>;
  /** The parameters of the page as a whole. Every other belongs to the open tab, and goes with it. */
  pageParams: string[];
}

export function Tabs({ tabs, pageParams }: Props) {
  const [param, change] = useAddress();
  const names = Object.keys(tabs);
  const view = names.includes(param("view")) ? param("view") : names[0];
  return (
    <>
      <nav className="tabs" aria-label="Views">
        {names.map((tab) => (
          <button
            key={tab}
            aria-pressed={tab === view}
            onClick={() => tab !== view && change({ view: tab }, { keepOnly: pageParams })}
          >
            {tab}
          </button>
        ))}
      </nav>
      <Fragment key={view}>{view && tabs[view]}</Fragment>
    </>
  );
}
