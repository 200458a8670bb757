// The GraphQL over HTTP audit. Prints each check's verdict as JSON.
import { auditServer } from "graphql-http";

const results = await auditServer({ url: `${process.argv[2]}/graphql` });
console.log(JSON.stringify(results.map(({ id, name, status }) => ({ id, name, status }))));
