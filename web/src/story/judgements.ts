import type { Named } from "../api/nodes";
import { ApiError, request } from "../api/request";
import {
  BearersDocument,
  ReopenNameDocument,
  SetMentionDocument,
  SettleMentionDocument,
  StoryDoubtsDocument,
  type DoubtsFragment,
  type MentionVerdict,
} from "../generated/graphql";
import type { Outcome } from "../review/verdicts";
import { allMentions } from "./allMentions";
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

const editorsLinks = async (story: string) =>
  (await allMentions(story)).filter(({ origin }) => origin === "EDITOR").map(({ node }) => node.id);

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

/** Withdraws what was settled for one name, and no other verdict. */
export async function reopenName(story: string, text: string, bearers: Named[] = []): Promise<Outcome> {
  const [{ blockedMentions }, linked, { search }] = await Promise.all([
    readStory(story),
    editorsLinks(story),
    request(BearersDocument, { text }),
  ]);
  const judged = [...linked, ...blockedMentions.map(({ id }) => id)];
  const standIn = [...bearers, ...search.map(({ node }) => node)].find(({ id }) => !judged.includes(id));
  if (!standIn)
    throw new ApiError(`No record called “${text}” is open to choose. Reopen or unblock one in its list.`, "NOT_FOUND");
  await request(ReopenNameDocument, { story, text, standIn: standIn.id });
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
  const [{ key, blockedMentions }, linked] = await Promise.all([readIfOpen(doubt), editorsLinks(doubt.story.key)]);
  async function undo() {
    // Withdrawing the entity's verdict would take along what editors had said of it before.
    if (!id || linked.includes(id)) return reopenName(key, doubt.name, doubt.candidates);
    await setMention(key, { id }, "AUTOMATIC");
    if (blockedMentions.some((blocked) => blocked.id === id)) await setMention(key, { id }, "BLOCKED");
  }
  return { ...(await settleName(key, doubt.name, id)), undo };
}
