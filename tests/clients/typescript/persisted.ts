// Clients that send a query's hash first must fall back to sending the query.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { Client, fetchExchange } from "@urql/core";
import { persistedExchange } from "@urql/exchange-persisted";

const uri = `${process.argv[2]}/graphql`;
const query = gql`{ shadesTable(input: { key: "gray" }) { successFrom } }`;
type Answer = { shadesTable: { successFrom: number }[] };
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

let sent: string[] = [];
const watching: typeof fetch = (url, options) => {
  const hasQuery = `${url}${options?.body}`.includes("shadesTable");
  sent.push(hasQuery ? "query" : "hash");
  return fetch(url, options);
};

function check(answer: Answer | undefined) {
  assert.equal(answer?.shadesTable[0]?.successFrom, 3);
  assert.deepEqual(sent, ["hash", "query"]);
  sent = [];
}

for (const byGet of [false, true]) {
  const persisted = new PersistedQueryLink({ sha256, useGETForHashedQueries: byGet });
  const link = persisted.concat(new HttpLink({ uri, fetch: watching }));
  const apollo = new ApolloClient({ link, cache: new InMemoryCache() });
  check((await apollo.query<Answer>({ query })).data);

  const exchanges = [persistedExchange({ preferGetForPersistedQueries: byGet }), fetchExchange];
  const urql = new Client({ url: uri, exchanges, fetch: watching });
  check((await urql.query<Answer>(query, {})).data);
}
console.log("fell back");
