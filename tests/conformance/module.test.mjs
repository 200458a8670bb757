// Run by test_module.py, beside the module as the server offers it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NotImplemented,
  Refusal,
  formatReport,
  runSuite,
  scriptCommitment,
  sealScript,
  streamFaces,
  verifyReceipt,
} from "./emberwheel.mjs";

const server = process.env.SERVER;
const get = async (path) => (await fetch(server + path)).json();
const suite = await get("/v1/conformance/suite");
const jwks = await get("/.well-known/jwks.json");

async function post(operation, request) {
  const body = JSON.stringify(request);
  const response = await fetch(`${server}/v1/${operation}`, { method: "POST", body });
  if (response.ok) return response.json();
  throw new Refusal(await response.json());
}

const throughServer = Object.fromEntries(
  suite.cases.map(({ operation }) => [
    operation,
    (request, faces) => post(operation, { ...request, faces }),
  ]),
);

test("the server and the module's own dice pass every case and vector", async () => {
  const report = await runSuite(suite, {
    ...throughServer,
    "dice/faces": async ({ seed, stream, count }) => ({
      faces: await streamFaces(seed, stream, count),
    }),
  });
  assert.ok(report.conforms, formatReport(report));
  assert.equal(report.counts.passed, suite.cases.length + suite.vectors.length);
});

test("a wrong function fails under its rule, unless that is skipped", async () => {
  const rolls = (request, faces) => ({ successes: faces.filter((face) => face >= 5).length });
  const one = { ...suite, cases: suite.cases.filter(({ id }) => id === "dice.black-succeeds-from-4") };
  const report = await runSuite(one, { rolls });
  assert.equal(report.conforms, false);
  assert.match(formatReport(report), /dice\.successes \(known\)[^]*\/successes: expected 3, got 2/);
  for (const options of [{ skipRules: ["dice.successes"] }, { skipStandings: ["known"] }]) {
    const { counts } = await runSuite(one, { rolls }, options);
    assert.deepEqual([counts.failed, counts.skipped], [0, 1]);
  }
});

test("each sort of answer gets its status", async () => {
  const fail = (error) => () => Promise.reject(error);
  const code = "against_the_rules";
  const result = { expect: { n: 1, list: [{ a: null }] } };
  for (const [wanted, answer, status] of [
    [result, () => ({ n: 1, list: [{ a: null, b: 2 }], more: 3 }), "passed"],
    [result, () => ({ n: true, list: [{ a: null }] }), "failed"],
    [result, () => ({ n: 1, list: [{}] }), "failed"],
    [result, () => ({ n: 1, list: [{ a: null }, {}] }), "failed"],
    [result, () => undefined, "failed"],
    [result, fail(new Refusal({ code })), "failed"],
    [result, fail(new TypeError("a bug")), "error"],
    [result, fail(new NotImplemented()), "not_implemented"],
    [{ refusal: { code } }, fail(new Refusal({ code, detail: "No" })), "passed"],
    [{ refusal: { code, rule: "r" } }, fail(new Refusal({ code })), "failed"],
    [{ refusal: { code } }, () => ({ code }), "failed"],
  ]) {
    const cases = [{ id: "c", operation: "f", request: {}, rules: [], ...wanted }];
    const report = await runSuite({ format: 1, cases }, { f: answer });
    assert.deepEqual([report.cases[0].status, report.conforms], [status, status === "passed"]);
  }
});

test("bad arguments get a clear error", async () => {
  await assert.rejects(runSuite(suite, {}, { skipRules: ["dice.nope"] }), /no rule "dice.nope"/);
  await assert.rejects(runSuite(suite, {}, { skipStandings: ["sure"] }), /no standing/);
  await assert.rejects(runSuite({ format: 2, cases: [] }, {}), /format 1/);
  await assert.rejects(runSuite({ format: 1, cases: [{ id: "c" }] }, {}), /case c/);
  await assert.rejects(streamFaces("", "pool", 1), /seed/);
  await assert.rejects(verifyReceipt("a.b.c", {}), /jwks/);
});

test("receipts of every source verify, and so do their continuations", async () => {
  const request = { ability: "B10", obstacle: 3, advantage: 20, label: "ørn 火" };
  const { ticket } = await post("tickets", { operation: "tests", request });
  const faces = Array(30).fill(1);
  for (const source of [{}, { seed: "火" }, { faces }, { ticket, nonce: "a:b" }]) {
    const { audit } = await post("tests", { ...request, ...source });
    const more = { receipt: audit.receipt, after: ["saving_grace"], faces: source.faces };
    for (const each of [audit, (await post("receipts/continue", more)).audit]) {
      const { valid, reason, claims } = await verifyReceipt(`${each.receipt}\n`, jwks);
      assert.ok(valid, reason);
      assert.deepEqual([claims.source, claims.request.label], [each.source, request.label]);
      assert.equal(Object.values(claims.draws).join(""), each.faces.join(""));
    }
  }
});

test("a receipt that is not genuine is not valid", async () => {
  const request = { pool: "B4" };
  const { receipt } = (await post("rolls", request)).audit;
  const { ticket } = await post("tickets", { operation: "rolls", request });
  const [header, payload, signature] = receipt.split(".");
  const other = (await post("rolls", request)).audit.receipt.split(".")[1];
  const respelled = String.fromCharCode(signature.at(-1).charCodeAt(0) + 1);
  for (const [token, keys, reason] of [
    [`${header}.${other}.${signature}`, jwks, /forged or altered/],
    [`${header}.${payload}.`, jwks, /forged or altered/],
    [receipt.slice(0, -1) + respelled, jwks, /not a whole/],
    [`${receipt}.`, jwks, /not a whole/],
    [null, jwks, /not a whole/],
    [ticket, jwks, /another sort/],
    [receipt, { keys: [] }, /not in this key set/],
  ]) {
    const verdict = await verifyReceipt(token, keys);
    assert.deepEqual([verdict.valid, verdict.claims], [false, null]);
    assert.match(verdict.reason, reason);
  }
});

test("a signer cannot pick the faces, or swap a committed seed", async () => {
  const { jwks, faces, commitment } = JSON.parse(process.env.DISHONEST);
  assert.match((await verifyReceipt(faces, jwks)).reason, /faces do not come from its seed/);
  assert.match((await verifyReceipt(commitment, jwks)).reason, /not the one that was committed/);
});

test("a script's commitments are the server's, in any alphabet", async () => {
  const script = [["great_strike", "block"], [], ["strike"]];
  for (const who of ["mara", "Zoë: 🐺"]) {
    const { commitments, salts } = await post("conflicts/seal", { who, script });
    const ours = script.map((actions, volley) => scriptCommitment(who, salts[volley], actions));
    assert.deepEqual(await Promise.all(ours), commitments);
  }
  await assert.rejects(scriptCommitment("mara", "salt", ["strike,block"]), TypeError);
  await assert.rejects(scriptCommitment("mara", "", ["strike"]), TypeError);
});

test("the server opens a script that the module sealed", async () => {
  const { sheets, state } = suite.cases.find(({ id }) => id.startsWith("duel-matrix.")).request;
  const { commitments, salts } = await sealScript("mara", [["avoid"], ["point"], ["point"]]);
  assert.equal(new Set(salts).size, 3);
  const play = (action) =>
    post("conflicts/duel/volley", {
      sheets,
      state,
      actions: [{ who: "mara", action }, { who: "odo", action: "hesitate" }],
      sealed: [{ who: "mara", commitments }],
      salts: [{ who: "mara", salt: salts[0] }],
    });
  assert.equal((await play("avoid")).state.volley, 2);
  await assert.rejects(play("point"), ({ problem }) => problem.code === "broken_seal");
  await assert.rejects(sealScript("mara", [["point"]]), TypeError);
});
