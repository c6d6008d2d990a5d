import type { HeadlineFragment } from "../generated/graphql";
import { day } from "../ui/format";
import { NodeLink } from "../ui/NodeLink";

export function StoryLine({ story }: { story: HeadlineFragment }) {
  return (
    <p className="story-line">
      <NodeLink node={story} /> <small>{day(story.published)}</small>
    </p>
  );
}
