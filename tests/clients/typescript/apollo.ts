// A roll and its continuation share an id, so Apollo's default cache takes them for one object.
import assert from "node:assert/strict";
import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { cache as cured } from "./cache.js";

const TEST = gql`
  mutation { test(input: { ability: "B4", obstacle: 3, faces: [6, 4, 1, 2] }) { audit { receipt } } }
`;
const CONTINUE = gql`
  mutation ($receipt: String!) {
    continueReceipt(input: { receipt: $receipt, after: [luck], faces: [5] })
  }
`;
const VERIFY = gql`
  query ($receipt: String!) { verifyReceipt(input: { receipt: $receipt }) { id outcome } }
`;
type Roll = { audit: { receipt: string } };
type Verified = { verifyReceipt: { outcome: { passed: boolean } } };

/** Whether a failed roll is shown as passed, once the continuation that saved it has been seen. */
async function showsPassed(cache: InMemoryCache) {
  const link = new HttpLink({ uri: `${process.argv[2]}/graphql` });
  const client = new ApolloClient({ link, cache });
  const passed = async (roll: Roll | undefined) => {
    const variables = { receipt: roll?.audit.receipt };
    const { data } = await client.query<Verified>({ query: VERIFY, variables });
    return data?.verifyReceipt.outcome.passed;
  };

  const first = (await client.mutate<{ test: Roll }>({ mutation: TEST })).data?.test;
  const saved = await client.mutate<{ continueReceipt: Roll }>({
    mutation: CONTINUE,
    variables: { receipt: first?.audit.receipt },
  });
  assert.equal(await passed(first), false);
  assert.equal(await passed(saved.data?.continueReceipt), true);
  return passed(first);
}

console.log(
  JSON.stringify({ default: await showsPassed(new InMemoryCache()), cured: await showsPassed(cured) }),
);
