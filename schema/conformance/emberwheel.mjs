// Emberwheel for JavaScript authors: run the conformance suite against your own functions,
// recompute faces from a seed, check a receipt and seal a script. Needs only Node 20 or a browser.
// MIT licence. The manual is docs/conformance.md in the Emberwheel repository.

// Nearly every case rests on these, each on those before it, so only their own cases cite them.
const BASICS = ["dice.pool", "dice.successes", "test.obstacle"];
const FORMAT = 1;
const RECEIPT_TYPE = "emberwheel-receipt+jwt";
const SALT_BYTES = 16;
const STANDINGS = ["printed", "rebuilt", "known", "ruling"];
const STREAMS_RULE = { id: "dice.streams", standing: "ruling" };
const TOLERANCE = 1e-9;
const VOLLEYS = 3;

const utf8 = (text) => new TextEncoder().encode(text);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function subtle() {
  if (globalThis.crypto?.subtle) return globalThis.crypto.subtle;
  throw new Error("WebCrypto is missing: use Node 20, or serve the page by HTTPS or on localhost.");
}

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const sha256 = async (text) => toHex(new Uint8Array(await subtle().digest("SHA-256", utf8(text))));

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

const commitmentTo = (serverSeed) => sha256(`emberwheel-commit:${serverSeed}`);

// Sealed scripts

/**
 * What binds one side of a conflict to one volley's actions.
 * @param {string} who the `id` of the side's sheet
 * @param {string} salt random, secret until the volley, and used for no other
 * @param {string[]} actions their keys, in order
 * @returns {Promise<string>}
 */
export async function scriptCommitment(who, salt, actions) {
  const isText = (value) => typeof value === "string" && value !== "";
  const isKey = (action) => isText(action) && !/[,:]/.test(action);
  if (!isText(who) || !isText(salt) || !Array.isArray(actions) || !actions.every(isKey)) {
    throw new TypeError("Give a sheet's id, a salt, and a list of actions' keys.");
  }
  return sha256(`emberwheel-script:${who}:${salt}:${actions.join(",")}`);
}

/**
 * What `conflicts/seal` gives, without showing the script to any server.
 * @param {string} who
 * @param {string[][]} script three lists of actions
 * @returns {Promise<{commitments: string[], salts: string[]}>}
 */
export async function sealScript(who, script) {
  if (!Array.isArray(script) || script.length !== VOLLEYS) {
    throw new TypeError("Give three lists of actions, one for each volley.");
  }
  const salts = script.map(() => toHex(crypto.getRandomValues(new Uint8Array(SALT_BYTES))));
  const sealing = script.map((actions, volley) => scriptCommitment(who, salts[volley], actions));
  return { commitments: await Promise.all(sealing), salts };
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
 * @param {{skipRules?: string[], skipStandings?: string[], partial?: boolean}} [options] with
 *   `partial`, only the fields that your functions return are compared
 * @returns {Promise<{conforms: boolean, counts: object, suspects: string[], coverage: object,
 *   rules: object[], cases: object[]}>}
 */
export async function runSuite(suite, functions, options = {}) {
  const { skipRules = [], skipStandings = [], partial = false } = options;
  const cases = casesOf(suite);
  checkKnown(skipRules, cases.flatMap((each) => each.rules.map((rule) => rule.id)), "rule");
  checkKnown(skipStandings, STANDINGS, "standing");
  const isSkipped = (rule) => skipRules.includes(rule.id) || skipStandings.includes(rule.standing);

  const counts = noCounts();
  const rules = new Map();
  const verdicts = [];
  for (const each of cases) {
    const skipped = each.rules.some(isSkipped);
    const verdict = skipped ? { status: "skipped" } : await judge(each, functions, partial);
    const { id, description, operation } = each;
    const cited = each.rules.map((rule) => rule.id);
    const blank = { differences: [], unchecked: [], message: null };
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
    suspects: suspectsOf(verdicts),
    coverage: coverageOf(verdicts),
    rules: [...rules.keys()].sort().map((id) => rules.get(id)),
    cases: verdicts,
  };
}

/** A report of `runSuite` as text: the suspects with their cases, the counts and the coverage. */
export function formatReport({ counts, suspects, coverage, rules, cases }) {
  const lines = [];
  const unlisted = new Set(cases.filter(isBroken));
  for (const id of suspects) {
    lines.push(`${id} (${rules.find((rule) => rule.id === id).standing})`);
    for (const each of unlisted) {
      if (!each.rules.includes(id)) continue;
      unlisted.delete(each);
      lines.push(`  ${each.id}: ${each.description}`);
      if (each.message) lines.push(`    ${each.message}`);
      for (const { pointer, expected, claimed, missing } of each.differences) {
        const got = missing ? "nothing" : JSON.stringify(claimed);
        lines.push(`    ${pointer}: expected ${JSON.stringify(expected)}, got ${got}`);
      }
    }
  }
  const totals = Object.entries(counts).map(([status, n]) => `${n} ${status.replace("_", " ")}`);
  lines.push(totals.join(", "));
  for (const [title, ids] of [
    ["Exercised", coverage.exercised],
    ["Exercised in part", coverage.in_part],
    ["Not exercised", coverage.not_exercised],
  ]) {
    if (ids.length) lines.push(`${title} (${ids.length} of ${rules.length}): ${ids.join(", ")}`);
  }
  return lines.join("\n");
}

const isBroken = ({ status }) => status === "failed" || status === "error";
const onlyLacksFields = ({ differences }) =>
  differences.length > 0 && differences.every(({ missing }) => missing);

// A few rules that account for every failure between them, the likeliest cause first.
function suspectsOf(verdicts) {
  const passes = verdicts.filter(({ status }) => status === "passed").map(({ rules }) => rules);
  const named = [];
  const failures = verdicts.filter((each) => isBroken(each) && each.rules.length);
  const isOpen = (cited) => !cited.some((id) => named.includes(id));
  for (const some of [failures.filter((each) => !onlyLacksFields(each)), failures]) {
    let open = some.map(({ rules }) => rules);
    while ((open = open.filter(isOpen)).length) named.push(likeliest(open, passes));
  }
  return named;
}

// The rule that the most failures cite; of equals, the one whose own cases fare worst. Each failure
// and each pass is the rules that its case cites. A case is its first rule's own.
function likeliest(failures, passes) {
  const basic = BASICS.find((id) => failures.some((cited) => cited.join() === id));
  const citing = (id) => failures.filter((cited) => cited.includes(id)).length;
  const own = (some, id) => some.filter((cited) => cited[0] === id).length;
  const doubt = (id) => own(failures, id) / (own(passes, id) + 1);
  const ids = [...new Set(failures.flat())].sort();
  return basic ?? ids.sort((a, b) => citing(b) - citing(a) || doubt(b) - doubt(a))[0];
}

function coverageOf(verdicts) {
  const rulesOf = (some) => [...new Set(some.flatMap(({ rules }) => rules))].sort();
  const answered = verdicts.filter((each) => isBroken(each) || each.status === "passed");
  const reached = rulesOf(answered);
  const exercised = rulesOf(answered.filter((each) => isBroken(each) || !each.unchecked.length));
  return {
    exercised,
    in_part: reached.filter((id) => !exercised.includes(id)),
    not_exercised: rulesOf(verdicts).filter((id) => !reached.includes(id)),
  };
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

async function judge({ operation, request, faces, expect, refusal }, functions, partial) {
  if (!Object.hasOwn(functions, operation)) return { status: "not_implemented" };
  let result;
  try {
    // Copies, so that a function may use up its faces or change its request.
    result = await functions[operation](structuredClone(request), faces ? [...faces] : undefined);
    result = JSON.parse(JSON.stringify(result ?? null));
  } catch (error) {
    if (error instanceof NotImplemented) return { status: "not_implemented" };
    if (!(error instanceof Refusal)) return { status: "error", message: String(error) };
    if (refusal) return verdictOn(refusal, error.problem, { partial, refused: true });
    return { status: "failed", message: `Expected a result, but it refused: ${error.message}` };
  }
  if (expect) return verdictOn(expect, result, { partial });
  return { status: "failed", message: `Expected the refusal ${refusal.code}, but got a result.` };
}

function verdictOn(wanted, answer, { partial, refused = false }) {
  const all = pairs(wanted, answer, "");
  const isUnchecked = ({ claimed }) => partial && claimed === undefined;
  const unchecked = all.filter(isUnchecked).map(({ pointer }) => pointer);
  const differences = all
    .filter((pair) => !isUnchecked(pair) && !same(pair.expected, pair.claimed))
    .map((pair) => ({ ...pair, claimed: pair.claimed ?? null, missing: pair.claimed === undefined }));
  if (differences.length) return { status: "failed", differences, unchecked };
  // To refuse at all is an answer, whatever the refusal leaves out.
  const empty = !refused && unchecked.length > 0 && unchecked.length === all.length;
  return { status: empty ? "not_implemented" : "passed", unchecked };
}

// Each expected value that is compared as one, beside what the answer has in its place.
function pairs(expected, claimed, pointer) {
  const picksItems = isObject(expected) && typeof expected.$by === "string";
  if (picksItems && Array.isArray(claimed)) return picked(expected, claimed, pointer);
  const objects = isObject(expected) && isObject(claimed) && !picksItems;
  const lists = Array.isArray(expected) && Array.isArray(claimed);
  if (objects || (lists && expected.length > 0 && expected.length === claimed.length)) {
    return Object.entries(expected).flatMap(([key, value]) => {
      const escaped = key.replaceAll("~", "~0").replaceAll("/", "~1");
      return pairs(value, claimed[key], `${pointer}/${escaped}`);
    });
  }
  return [{ pointer, expected, claimed }];
}

// `{"$by": "name", "Sword": {...}, "Bow": null}`: a list with a Sword like this, and no Bow.
function picked({ $by, ...wanted }, items, pointer) {
  const names = items.map((item) => (isObject(item) ? (item[$by] ?? null) : null));
  return Object.entries(wanted).flatMap(([name, value]) => {
    const index = names.indexOf(name);
    if (index >= 0) return pairs(value, items[index], `${pointer}/${index}`);
    if (value === null) return [{ pointer, expected: null, claimed: null }];
    return [{ pointer, expected: { [$by]: name }, claimed: names }];
  });
}

function same(one, other) {
  if (Array.isArray(one) && Array.isArray(other)) return one.length + other.length === 0;
  const numbers = typeof one === "number" && typeof other === "number";
  return numbers ? Math.abs(one - other) <= TOLERANCE : one === other;
}
