// An OpenID provider that is not ours, on loopback. It makes a new key at each start.
// Its arguments are the port, and the claims of whoever signs in.
import { OAuth2Server } from "oauth2-mock-server";

const [port, claims] = process.argv.slice(2);
const server = new OAuth2Server();
await server.issuer.keys.generate("RS256");
server.service.on("beforeTokenSigning", (token) => Object.assign(token.payload, JSON.parse(claims)));
await server.start(Number(port), "127.0.0.1");
server.issuer.url = `http://127.0.0.1:${server.address().port}`;
console.log(server.address().port);
process.stdin.on("end", () => process.exit()).resume();
