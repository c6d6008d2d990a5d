import { usePages } from "../api/hooks";
import { keyOf, type Named } from "../api/nodes";
import { AddPost, EditPost } from "../edit/buttons";
import { TimeAxis } from "../entity/TimeAxis";
import { PostsDocument, type PostFragment } from "../generated/graphql";
import { LinkSources } from "../sources/LinkSources";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";
import { dateColumns } from "./dates";

const columns: Column<PostFragment>[] = [
  ...nodeColumns("Minister", (post: PostFragment) => post.minister),
  { name: "Post", value: (post) => post.title },
  { name: "Organisation", value: (post) => post.organisation?.name },
  ...dateColumns((post: PostFragment) => post),
];

export function Posts({ minister }: { minister: Named }) {
  const list = usePages(PostsDocument, { key: keyOf(minister.id), first: 10 }, (data) => data.minister?.posts);
  return (
    <ListPanel
      title="Posts"
      list={list}
      columns={columns}
      empty="No post is on record."
      actions={<AddPost minister={minister} />}
    >
      {(posts) => (
        <TimeAxis
          rows={posts}
          label={(post) => (
            <>
              <b className="node">{post.title}</b>
              <small>{post.organisation && <NodeLink node={post.organisation} />}</small>
            </>
          )}
          tools={(post) => (
            <>
              <LinkSources kind="post" link={post} whose={`of ${post.minister.name} as ${post.title}`} />
              <EditPost post={post} />
            </>
          )}
        />
      )}
    </ListPanel>
  );
}
