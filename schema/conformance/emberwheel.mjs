// Emberwheel for JavaScript authors: run the conformance suite against your own functions,
// recompute faces from a seed, and check a receipt. Needs Node 20 or a browser, and nothing else.
// MIT licence. The manual is docs/conformance.md in the Emberwheel repository.

const FORMAT = 1;
const RECEIPT_TYPE = "emberwheel-receipt+jwt";
const STANDINGS = ["printed", "rebuilt", "known", "ruling"];
const STREAMS_RULE = { id: "dice.streams", standing: "ruling" };
const TOLERANCE = 1e-9;

const utf8 = (text) => new TextEncoder().encode(text);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function subtle() {
  if (globalThis.crypto?.subtle) return globalThis.crypto.subtle;
  throw new Error("WebCrypto is missing: use Node 20, or serve the page by HTTPS or on localhost.");
}

// Dice

/**
 * The first `count` faces of a seed's stream.
 * @param {string} seed
 * @param {string} stream such as "pool" or "pool.luck"
 * @param {number} count
 * @returns {Promise<number[]>}
 */
export async function streamFaces(seed, stream, count) {
  if (typeof seed !== "string" || !seed || typeof stream !== "string") {
    throw new TypeError("Give a seed that is not empty, and a stream's name.");
  }
  if (!Number.isInteger(count) || count < 0) throw new TypeError("Give a whole count, from 0.");
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await subtle().importKey("raw", utf8(seed), hmac, false, ["sign"]);
  const faces = [];
  for (let block = 0; faces.length < count; block++) {
    const bytes = new Uint8Array(await subtle().sign("HMAC", key, utf8(`${stream}:${block}`)));
    for (const byte of bytes) if (byte < 252) faces.push((byte % 6) + 1);
  }
  return faces.slice(0, count);
}

// Receipts

/**
 * Checks a receipt's signature, its faces and, with a ticket, its commitment. It does not replay
 * the rules. `valid` means genuine, not fair: read `claims.source` first.
 * @param {string} receipt a roll's `audit.receipt`
 * @param {{keys: object[]}} jwks the document at /.well-known/jwks.json of a server you trust
 * @returns {Promise<{valid: boolean, reason: string | null, claims: object | null}>}
 */
export async function verifyReceipt(receipt, jwks) {
  if (!Array.isArray(jwks?.keys)) throw new TypeError("Give the JSON of /.well-known/jwks.json.");
  const token = readToken(receipt);
  const fault = token
    ? ((await signatureFault(token, jwks)) ?? (await diceFault(token.claims)))
    : "is not a whole Emberwheel token";
  if (fault) return { valid: false, reason: `The receipt ${fault}.`, claims: null };
  return { valid: true, reason: null, claims: token.claims };
}

function readToken(receipt) {
  try {
    const parts = receipt.replace(/\s/g, "").split(".");
    const [header, claims] = parts
      .slice(0, 2)
      .map((part) => JSON.parse(new TextDecoder().decode(fromBase64(part))));
    if (parts.length !== 3 || !isObject(header) || !isObject(claims)) return null;
    const signed = utf8(`${parts[0]}.${parts[1]}`);
    return { header, claims, signed, signature: fromBase64(parts[2]) };
  } catch {
    return null;
  }
}

function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  // Spare bits would let one receipt be spelled several ways, and pass for several.
  const spelled = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (spelled !== text) throw new SyntaxError("not canonical base64url");
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

async function signatureFault({ header, signed, signature }, jwks) {
  if (header.alg !== "EdDSA" || header.typ !== RECEIPT_TYPE) return "is another sort of token";
  const jwk = jwks.keys.find((each) => each?.crv === "Ed25519" && each.kid === header.kid);
  if (!jwk) return "was signed by a key that is not in this key set";
  const key = await subtle().importKey("raw", fromBase64(jwk.x), "Ed25519", false, ["verify"]);
  const genuine = await subtle().verify("Ed25519", key, signature, signed);
  return genuine ? null : "was forged or altered: its signature does not match";
}

async function diceFault({ v, source, seed, seeds, draws, commitment }) {
  if (v !== 1 || !isObject(draws)) return "has a format that this module cannot read";
  if (source === "faces") return null;
  for (const [stream, digits] of Object.entries(draws)) {
    const own = seeds?.[stream] ?? seed;
    if (!own || (await streamFaces(own, stream, digits.length)).join("") !== digits) {
      return "is signed, but its faces do not come from its seed";
    }
  }
  if (source === "ticket" && commitment !== (await commitmentTo(seed?.split(":")[0]))) {
    return "is signed, but its seed is not the one that was committed";
  }
  return null;
}

async function commitmentTo(serverSeed) {
  const digest = await subtle().digest("SHA-256", utf8(`emberwheel-commit:${serverSeed}`));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The suite

/** Throw this to refuse a request: `new Refusal({code: "against_the_rules", rule: "..."})`. */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.detail ?? problem.code);
    this.name = "Refusal";
    this.problem = problem;
  }
}

/** Throw this for a request that your tool does not cover. */
export class NotImplemented extends Error {
  name = "NotImplemented";
}

/**
 * Runs cases against your own functions, which may be async.
 * @param {object} suite the JSON of /v1/conformance/suite, or of one case file
 * @param {Record<string, (request: object, faces?: number[]) => unknown>} functions by operation,
 *   such as "tests/versus"; "dice/faces" answers the seed vectors
 * @param {{skipRules?: string[], skipStandings?: string[]}} [options]
 * @returns {Promise<{conforms: boolean, counts: object, rules: object[], cases: object[]}>}
 */
export async function runSuite(suite, functions, { skipRules = [], skipStandings = [] } = {}) {
  const cases = casesOf(suite);
  checkKnown(skipRules, cases.flatMap((each) => each.rules.map((rule) => rule.id)), "rule");
  checkKnown(skipStandings, STANDINGS, "standing");
  const isSkipped = (rule) => skipRules.includes(rule.id) || skipStandings.includes(rule.standing);

  const counts = noCounts();
  const rules = new Map();
  const verdicts = [];
  for (const each of cases) {
    const verdict = each.rules.some(isSkipped) ? { status: "skipped" } : await judge(each, functions);
    const { id, description, operation } = each;
    const cited = each.rules.map((rule) => rule.id);
    const blank = { differences: [], message: null };
    verdicts.push({ id, description, operation, rules: cited, ...blank, ...verdict });
    counts[verdict.status]++;
    for (const rule of each.rules) {
      if (!rules.has(rule.id)) rules.set(rule.id, { ...rule, ...noCounts() });
      rules.get(rule.id)[verdict.status]++;
    }
  }
  return {
    conforms: counts.passed > 0 && counts.failed + counts.error === 0,
    counts,
    rules: [...rules.keys()].sort().map((id) => rules.get(id)),
    cases: verdicts,
  };
}

/** A report of `runSuite` as text: each rule that is broken with its cases, then the counts. */
export function formatReport({ counts, rules, cases }) {
  const lines = [];
  const faults = (rule) => rule.failed + rule.error;
  for (const rule of rules.filter(faults).sort((a, b) => faults(b) - faults(a))) {
    lines.push(`${rule.id} (${rule.standing})`);
    for (const each of cases) {
      if (!each.rules.includes(rule.id) || !["failed", "error"].includes(each.status)) continue;
      lines.push(`  ${each.id}: ${each.description}`);
      if (each.message) lines.push(`    ${each.message}`);
      for (const { pointer, expected, claimed, missing } of each.differences) {
        const got = missing ? "nothing" : JSON.stringify(claimed);
        lines.push(`    ${pointer}: expected ${JSON.stringify(expected)}, got ${got}`);
      }
    }
  }
  const totals = Object.entries(counts).map(([status, n]) => `${n} ${status.replace("_", " ")}`);
  return [...lines, totals.join(", ")].join("\n");
}

const noCounts = () => ({ passed: 0, failed: 0, error: 0, skipped: 0, not_implemented: 0 });

function casesOf(suite) {
  if (suite?.format !== FORMAT || !Array.isArray(suite.cases)) {
    throw new TypeError(`Give the parsed JSON of a case file in format ${FORMAT}.`);
  }
  for (const [index, each] of suite.cases.entries()) {
    if (!Array.isArray(each?.rules) || isObject(each.expect) === isObject(each.refusal)) {
      throw new TypeError(`Give case ${each?.id ?? index} its rules, and expect or refusal.`);
    }
  }
  const vectors = (suite.vectors ?? []).map(({ id, description, seed, stream, faces }) => ({
    id,
    description,
    operation: "dice/faces",
    request: { seed, stream, count: faces.length },
    expect: { faces },
    rules: [STREAMS_RULE],
  }));
  return [...suite.cases, ...vectors];
}

function checkKnown(names, known, what) {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new RangeError(`There is no ${what} "${unknown}" to skip.`);
}

async function judge({ operation, request, faces, expect, refusal }, functions) {
  if (!Object.hasOwn(functions, operation)) return { status: "not_implemented" };
  let result;
  try {
    // Copies, so that a function may use up its faces or change its request.
    result = await functions[operation](structuredClone(request), faces ? [...faces] : undefined);
    result = JSON.parse(JSON.stringify(result ?? null));
  } catch (error) {
    if (error instanceof NotImplemented) return { status: "not_implemented" };
    if (!(error instanceof Refusal)) return { status: "error", message: String(error) };
    if (refusal) return verdictOn(refusal, error.problem);
    return { status: "failed", message: `Expected a result, but it refused: ${error.message}` };
  }
  if (expect) return verdictOn(expect, result);
  return { status: "failed", message: `Expected the refusal ${refusal.code}, but got a result.` };
}

function verdictOn(expected, claimed) {
  const found = differences(expected, claimed, "");
  return { status: found.length ? "failed" : "passed", differences: found };
}

function differences(expected, claimed, pointer) {
  const lists = Array.isArray(expected) && Array.isArray(claimed);
  if (lists ? expected.length === claimed.length : isObject(expected) && isObject(claimed)) {
    return Object.entries(expected).flatMap(([key, value]) => {
      const escaped = key.replaceAll("~", "~0").replaceAll("/", "~1");
      return differences(value, claimed[key], `${pointer}/${escaped}`);
    });
  }
  const numbers = typeof expected === "number" && typeof claimed === "number";
  if (numbers ? Math.abs(expected - claimed) <= TOLERANCE : expected === claimed) return [];
  return [{ pointer, expected, claimed: claimed ?? null, missing: claimed === undefined }];
}
