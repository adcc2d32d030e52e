/**
 * An OpenID Connect provider for the tests, on loopback. It prints its address, and stops when its input ends.
 * Its sign-in form takes a person's claims as JSON, and remembers them under their `sub`.
 */

import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const people = new Map();
/** How to fail, by path. */
let faults = {};

const provider = new Provider(issuer, {
  claims: { openid: ["sub"], profile: ["name", "preferred_username", "email"], groups: ["groups"] },
  cookies: { keys: ["only for tests"] },
  features: {
    devInteractions: { enabled: false },
    registration: { enabled: true, secretFactory: () => "s3cret+%2F:/" },
  },
  pkce: { required: () => true },
  findAccount: (_, accountId) => ({ accountId, claims: () => people.get(accountId) }),
  renderError: (context, { error }) => void (context.body = error),
  async loadExistingGrant({ oidc }) {
    const grant = new oidc.provider.Grant({ clientId: oidc.client.clientId, accountId: oidc.session.accountId });
    grant.addOIDCScope(oidc.params.scope);
    await grant.save();
    return grant;
  },
});
const serve = provider.callback();

async function interact(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form method="post"><input name="claims" aria-label="Claims"><button>Log in</button></form>');
  }
  const claims = JSON.parse(new URLSearchParams(await text(request)).get("claims") || "null");
  if (claims) people.set(claims.sub, claims);
  const result = claims ? { login: { accountId: claims.sub } } : { error: "access_denied" };
  await provider.interactionFinished(request, response, result);
}

server.on("request", async (request, response) => {
  const fault = faults[request.url];
  if (request.url === "/faults") ((faults = JSON.parse(await text(request))), response.end());
  else if (fault === "drop") request.socket.destroy();
  else if (fault === "hang") return;
  else if (fault) response.writeHead(fault.status ?? 200, { "Content-Type": "application/json" }).end(fault.body);
  else if (request.url.startsWith("/interaction/")) await interact(request, response).catch(() => response.end("Over"));
  else serve(request, response);
});
process.stdin.resume().on("end", () => process.exit());
console.log(`Serving ${issuer}`);
