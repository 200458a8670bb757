import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/rest.js";

type Schemas = components["schemas"];
const api = createClient<paths>({ baseUrl: process.argv[2] });

// A test. Only the ability and the obstacle are required.
const { data: rolled } = await api.POST("/v1/tests", {
  body: { ability: "B4", obstacle: 3, faces: [6, 4, 1, 2] },
});
assert(rolled);
assert.equal(rolled.passed, false);
assert(rolled.available_after.includes("luck"));

// A continuation answers as its operation does, so narrow it by a field of that answer.
const { data: saved } = await api.POST("/v1/receipts/continue", {
  body: { receipt: rolled.audit.receipt, after: ["luck"], faces: [5] },
});
assert(saved && "passed" in saved && "spent" in saved);
assert.equal(saved.passed, true);
assert.equal(saved.spent.fate, 1);

// A refusal is a typed problem document.
const { error } = await api.POST("/v1/rolls", { body: { pool: "B4", faces: [1] } });
const problem: Schemas["Problem"] | undefined = error;
assert.equal(problem?.code, "wrong_face_count");
assert.equal(problem.need?.count, 3);

// A reference row is typed by its table.
const { data: row } = await api.GET("/v1/reference/obstacles/{key}", {
  params: { path: { key: "ob_6" } },
});
assert.equal(row?.obstacle, 6);

// Parts of a result go into the next request as they are.
const { data: aldric } = await api.POST("/v1/characters/derive", {
  body: { will: 4, perception: 4, agility: 4, speed: 4, power: 4, forte: 4 },
});
assert(aldric);
const { data: hurt } = await api.POST("/v1/wounds/assess", {
  body: { damage: aldric.ptgs.light, ptgs: aldric.ptgs },
});
assert(hurt);
const { data: limping } = await api.POST("/v1/tests", {
  params: { header: { "Idempotency-Key": crypto.randomUUID() } },
  body: { ability: "B4", obstacle: 2, wounds: hurt.wounds },
});
assert.equal(limping?.pool.rolled, 3);
assert.equal(limping.audit.source, "idempotent");

// @ts-expect-error: a test needs an obstacle.
const incomplete: Schemas["TestInput"] = { ability: "B4" };
// @ts-expect-error: there is no such spend.
const misspelled: Schemas["Spend"] = "lucky";

console.log(saved.summary);
