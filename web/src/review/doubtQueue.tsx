import { request } from "../api/request";
import { DoubtQueueDocument } from "../generated/graphql";
import { DoubtCard } from "../story/DoubtCard";
import { doubtsOf, questionOf, type Doubt } from "../story/doubts";
import type { Queue } from "./Desk";
import { StoryLine } from "./StoryLine";
import { pageOf } from "./useQueue";

export const doubtQueue: Queue<Doubt> = {
  name: "mentions",
  empty: "No story has a doubtful mention.",
  async load(after, signal) {
    const { queue } = await request(DoubtQueueDocument, { after }, signal);
    return pageOf(queue, doubtsOf);
  },
  question: questionOf,
  Card: ({ item, judge }) => (
    <>
      <StoryLine story={item.story} />
      <DoubtCard doubt={item} judge={judge} />
    </>
  ),
};
