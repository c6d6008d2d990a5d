import { Link } from "react-router";
import type { List } from "../api/hooks";
import { addressOf, nameOf } from "../api/nodes";
import type { HeadlineFragment } from "../generated/graphql";
import { day, joined } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, type Column } from "../ui/Table";

const columns: Column<HeadlineFragment>[] = [
  ...nodeColumns("Story", (story: HeadlineFragment) => story),
  { name: "Published", value: (story) => story.published },
  { name: "Topics", value: (story) => story.topics.join("; ") },
];

export function Headlines(props: { title: string; list: List<HeadlineFragment>; empty: string }) {
  return (
    <ListPanel {...props} columns={columns}>
      {(stories) => (
        <ol className="headlines">
          {stories.map((story) => (
            <li key={story.id}>
              <Link to={addressOf(story)}>{nameOf(story)}</Link>
              <small>{joined([day(story.published), ...story.topics])}</small>
            </li>
          ))}
        </ol>
      )}
    </ListPanel>
  );
}
