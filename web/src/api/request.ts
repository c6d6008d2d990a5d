import type { TypedDocumentString } from "../generated/graphql";
import { post } from "./transport";

export type Operation<Data, Variables> = TypedDocumentString<Data, Variables>;

/** `denied` names the fields that are null because the caller lacks their scope. */
export type Answer<Data> = Data & { denied: string[] };

interface Reply<Data> {
  data?: Data | null;
  errors?: { message: string; path?: (string | number)[]; extensions?: { code?: string; field?: string } }[];
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
    /** The field of an input that is at fault. */
    readonly field?: string,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, code: string) => error instanceof ApiError && error.code === code;

export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  signal?: AbortSignal,
): Promise<Answer<Data>> {
  const { data, errors = [] }: Reply<Data> = await post({ query: operation.toString(), variables }, { signal })
    .then((response) => response.json())
    .catch(() => {
      throw new ApiError("The server did not answer. Check that it is running.", "UNAVAILABLE");
    });
  const failure = errors.find((error) => !data || error.extensions?.code !== "FORBIDDEN");
  if (failure || !data)
    throw new ApiError(
      failure?.message ?? "The answer was empty.",
      failure?.extensions?.code,
      failure?.extensions?.field,
    );
  return { ...data, denied: errors.map((error) => String(error.path?.at(-1))) };
}

export function graphiqlAddress(operation: { toString(): string }, variables: unknown) {
  return `/graphiql#${new URLSearchParams({ query: operation.toString().trim(), variables: JSON.stringify(variables, null, 2) })}`;
}
