import { keyOf, typeOf } from "../api/nodes";
import { ApiError, hasCode, request } from "../api/request";
import {
  AliasesDocument,
  BelongingsDocument,
  DeleteNodeDocument,
  SaveCompanyDocument,
  SaveMinisterDocument,
  SavePersonDocument,
} from "../generated/graphql";
import type { Outcome } from "./verdicts";

const attempts = 3;

function saveAliases(id: string, aliases: string[], ifVersion: string) {
  const input = { key: keyOf(id), aliases, ifVersion };
  if (typeOf(id) === "Company") return request(SaveCompanyDocument, { input });
  return typeOf(id) === "Person" ? request(SavePersonDocument, { input }) : request(SaveMinisterDocument, { input });
}

/** A list is written whole, so it is read first, and again if someone else was quicker. Gives the entity as it was. */
async function changeAliases(id: string, change: (aliases: string[]) => string[]) {
  for (let attempt = 1; ; attempt++) {
    const { node } = await request(AliasesDocument, { id });
    if (!node || !("aliases" in node)) throw new ApiError("That record has been deleted.", "NOT_FOUND");
    try {
      await saveAliases(node.id, change(node.aliases), node.version);
      return node;
    } catch (error) {
      if (!hasCode(error, "CONFLICT") || attempt === attempts) throw error;
    }
  }
}

export async function addAlias(id: string, alias: string): Promise<Outcome> {
  const without = (aliases: string[]) => aliases.filter((other) => other !== alias);
  const before = await changeAliases(id, (aliases) => (aliases.includes(alias) ? aliases : [...aliases, alias]));
  return {
    said: `“${alias}” is now a name of ${before.name}.`,
    undo: async () => before.aliases.includes(alias) || changeAliases(id, without),
  };
}

/** For an entity that a form has just made. */
export async function added(id: string, name: string): Promise<Outcome> {
  const belongings = async () => JSON.stringify((await request(BelongingsDocument, { id })).node);
  const atFirst = await belongings();
  const said = `“${name}” is added as a ${typeOf(id).toLowerCase()}.`;
  async function undo() {
    const now = await belongings();
    if (now === "null") return;
    if (now !== atFirst)
      throw new ApiError(`“${name}” has been worked on since, so it stays. It can be deleted on its page.`, "CONFLICT");
    await request(DeleteNodeDocument, { id });
  }
  return { said, undo };
}
