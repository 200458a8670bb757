// The pages' only way to the server: its public API.

import { apiKey, askForKey } from "./key.js";

/** A refusal, with the `errors` of its problem document. */
export class Problem extends Error {
  constructor({ detail, errors }) {
    super(detail);
    this.errors = errors ?? [];
  }
}

/** GETs a path, or POSTs a file or some JSON to it. */
export async function send(path, body) {
  const headers = { accept: "application/json" };
  if (/[^ -~]/.test(apiKey())) refuseKey();
  if (apiKey()) headers.authorization = `Bearer ${apiKey()}`;
  if (body) headers["content-type"] = "application/json";
  const content = body instanceof Blob ? body : JSON.stringify(body);
  let response, answer;
  try {
    response = await fetch(path, { method: body ? "POST" : "GET", headers, body: content });
    answer = await response.json();
  } catch {
    const what = response ? `answered ${response.status}, without JSON` : "did not answer";
    throw new Problem({ detail: `The server ${what}. Try again.` });
  }
  if (response.status === 401) refuseKey();
  if (!response.ok) throw new Problem(answer);
  return answer;
}

function refuseKey() {
  askForKey();
  throw new Problem({ detail: "This server needs an API key: enter it at the top of the page." });
}

/** Performs an operation. The call that it returns holds all that is needed to repeat it. */
export async function perform(operation, request) {
  const path = `/v1/${operation}`;
  return { path, request, result: await send(path, request) };
}

/** Keeps a loader's answer, but not its failure. */
export function once(load) {
  let loading;
  return () =>
    (loading ??= load().catch((problem) => {
      loading = undefined;
      throw problem;
    }));
}

/** The operations, each with its GraphQL field and an example that works on this server. */
export const operations = once(async () => {
  const { paths } = await send("/docs/openapi.json");
  return Object.entries(paths)
    .filter(([, { post }]) => post?.requestBody.content["application/json"])
    .map(([path, { post }]) => ({
      path,
      field: post.operationId,
      subject: post.tags[0],
      example: post.requestBody.content["application/json"].example,
    }));
});
