import { request, type Operation } from "../api/request";
import * as api from "../generated/graphql";
import type { Stored } from "./fields";
import type { RecordType } from "./forms";

/** An input as a form makes it. The server checks it against the schema. */
export type Input = Record<string, unknown>;

interface Access {
  read?: (key: string, scopes: string[]) => Promise<Stored | null | undefined>;
  write: (input: Input) => Promise<unknown>;
  remove?: (key: string) => Promise<unknown>;
}

const reader = (operation: Operation<{ record?: Stored | null }, { key: string }>) => async (key: string) =>
  (await request(operation, { key })).record;

const writer =
  <Variables>(operation: Operation<unknown, Variables>, variables = (input: Input): Input => ({ input })) =>
  (input: Input) =>
    request(operation, variables(input) as Variables);

const remover = (operation: Operation<unknown, { key: string }>) => (key: string) => request(operation, { key });
const nodeRemover = (type: string) => (key: string) => request(api.DeleteNodeDocument, { id: `${type}:${key}` });

async function readPerson(key: string, scopes: string[]) {
  const guarded = { contact: scopes.includes("contact"), identity: scopes.includes("identity") };
  return (await request(api.PersonToEditDocument, { key, ...guarded })).record;
}

export const records: Record<RecordType, Access> = {
  Company: {
    read: reader(api.CompanyToEditDocument),
    write: writer(api.SaveCompanyDocument),
    remove: nodeRemover("Company"),
  },
  Person: { read: readPerson, write: writer(api.SavePersonDocument), remove: nodeRemover("Person") },
  Minister: {
    read: reader(api.MinisterToEditDocument),
    write: writer(api.SaveMinisterDocument),
    remove: nodeRemover("Minister"),
  },
  Story: { read: reader(api.StoryToEditDocument), write: writer(api.SaveStoryDocument), remove: nodeRemover("Story") },
  Job: {
    read: reader(api.JobToEditDocument),
    write: writer(api.SaveJobDocument),
    remove: remover(api.DeleteJobDocument),
  },
  Stake: {
    read: reader(api.StakeToEditDocument),
    write: writer(api.SaveStakeDocument),
    remove: remover(api.DeleteStakeDocument),
  },
  Post: {
    read: reader(api.PostToEditDocument),
    write: writer(api.SavePostDocument),
    remove: remover(api.DeletePostDocument),
  },
  Investment: {
    read: reader(api.InvestmentToEditDocument),
    write: writer(api.SaveInvestmentDocument, ({ investor, ...input }) => ({ investor, input })),
    remove: remover(api.DeleteInvestmentDocument),
  },
  Competitor: {
    write: writer(api.SetCompetitionDocument, ({ company, competitor }) => ({ company, competitor, compete: true })),
  },
};
