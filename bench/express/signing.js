// The peer that does Emberwheel's job: it checks the request, rolls, and signs a receipt.
import { randomUUID } from "node:crypto";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { z } from "zod";
import { app, test } from "./dice.js";

const rating = z.string().regex(/^[BGW]\d{1,2}$/);
const aid = z.array(z.strictObject({ name: z.string().max(60), ability: rating })).max(20);
const input = z.strictObject({
  ability: rating,
  obstacle: z.int().min(1).max(100),
  forks: aid.default([]),
  helpers: aid.default([]),
  wounds: z.strictObject({ light: z.int().min(0).max(20) }).default({ light: 0 }),
});
const { privateKey, publicKey } = await generateKeyPair("EdDSA");

app.post("/", async (request, response) => {
  const { data, error } = input.safeParse(request.body);
  if (error) return response.status(422).json({ errors: error.issues });
  const id = randomUUID();
  const { summary, ...outcome } = test(data);
  const receipt = await new SignJWT({ id, request: data, outcome })
    .setProtectedHeader({ alg: "EdDSA" })
    .setIssuedAt()
    .sign(privateKey);
  response.json({ ...outcome, summary, audit: { id, receipt } });
});
app.get("/key", async (_, response) => response.json(await exportJWK(publicKey)));
app.listen(Number(process.argv[2]), "127.0.0.1");
