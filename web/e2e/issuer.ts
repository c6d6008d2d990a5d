import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const audience = "interlock";

/** Lends `use` an OIDC issuer on loopback, and a way to get its tokens. */
export async function issuing(
  use: (url: string, token: (scope: string, expires: number) => Promise<string>) => Promise<void>,
) {
  const { publicKey, privateKey } = await generateKeyPair("RS256");
  const header = { alg: "RS256", kid: "only" };
  const keys = [{ ...(await exportJWK(publicKey)), ...header }];
  const server = createServer((request, response) => {
    const discovery = { issuer: url, jwks_uri: `${url}/keys`, id_token_signing_alg_values_supported: [header.alg] };
    response
      .setHeader("Content-Type", "application/json")
      .end(JSON.stringify(request.url === "/keys" ? { keys } : discovery));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const token = (scope: string, expires: number) =>
    new SignJWT({ scope })
      .setProtectedHeader(header)
      .setIssuer(url)
      .setAudience(audience)
      .setSubject("ada")
      .setExpirationTime(expires)
      .sign(privateKey);
  await use(url, token).finally(() => server.close());
}
