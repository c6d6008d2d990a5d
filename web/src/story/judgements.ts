import type { Named } from "../api/nodes";
import { ApiError, request } from "../api/request";
import {
  ReopenNameDocument,
  SetMentionDocument,
  SettleMentionDocument,
  StoryDoubtsDocument,
  type DoubtsFragment,
  type MentionVerdict,
} from "../generated/graphql";
import type { Outcome } from "../review/verdicts";
import { doubtsOf, type Ambiguity, type Doubt, type Suggestion } from "./doubts";

const effects: Record<MentionVerdict, string> = {
  PINNED: "is linked to the story",
  BLOCKED: "is blocked for the story",
  AUTOMATIC: "is left to the text",
};

const isOpen = (doubt: Doubt, story: DoubtsFragment) => doubtsOf(story).some(({ id }) => id === doubt.id);

/** One verdict can answer several of a story's doubts, as when a company vouches for its people. */
const answeredIn = (story: DoubtsFragment) => (doubt: Doubt) => doubt.story.id === story.id && !isOpen(doubt, story);

async function readStory(key: string) {
  const { story } = await request(StoryDoubtsDocument, { key });
  if (!story) throw new ApiError("This story has been deleted.", "NOT_FOUND");
  return story;
}

/** Keeps a verdict from overruling one that its editor has not seen. */
async function readIfOpen(doubt: Doubt) {
  const story = await readStory(doubt.story.key);
  if (!isOpen(doubt, story)) throw new Error("This has been decided meanwhile, so nothing was changed.");
  return story;
}

export async function setMention(story: string, node: Named, verdict: MentionVerdict): Promise<Outcome<Doubt>> {
  const after = await request(SetMentionDocument, { story, entity: node.id, verdict });
  return { said: `${node.name ?? "That record"} ${effects[verdict]}.`, answers: answeredIn(after.story) };
}

export async function settleName(story: string, text: string, entity: string | null): Promise<Outcome<Doubt>> {
  const after = await request(SettleMentionDocument, { story, text, entity });
  return {
    said: `“${text}” is ${entity ? "settled and linked" : "linked to no one"}.`,
    answers: answeredIn(after.story),
  };
}

export async function reopenName(story: string, text: string): Promise<Outcome> {
  await request(ReopenNameDocument, { story, text });
  return { said: `“${text}” is left to the text.` };
}

export async function answerSuggestion(doubt: Suggestion, verdict: MentionVerdict): Promise<Outcome<Doubt>> {
  const { key } = await readIfOpen(doubt);
  return {
    ...(await setMention(key, doubt.suggested, verdict)),
    undo: () => setMention(key, doubt.suggested, "AUTOMATIC"),
  };
}

export async function answerAmbiguity(doubt: Ambiguity, id: string | null): Promise<Outcome<Doubt>> {
  const { key, blockedMentions } = await readIfOpen(doubt);
  async function undo() {
    await reopenName(key, doubt.name);
    // Settling has lifted the block.
    if (id && blockedMentions.some((blocked) => blocked.id === id)) await setMention(key, { id }, "BLOCKED");
  }
  return { ...(await settleName(key, doubt.name, id)), undo };
}
