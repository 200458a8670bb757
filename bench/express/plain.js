// What a VTT author would write instead: a pool of dice, with no rules, checks or signature.
import { app, test } from "./dice.js";

app.post("/", (request, response) => response.json(test(request.body)));
app.listen(Number(process.argv[2]), "127.0.0.1");
