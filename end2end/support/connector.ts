import type { OAuthClientProvider } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { OAuthClientInformationMixed, OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";

/** A host's connector: the official client, which is given only the address of `/mcp` and a place to keep things. */
export class Connector implements OAuthClientProvider {
  /** Where the client last asked for the person to be sent. */
  consentPage = "";
  private registration?: OAuthClientInformationMixed;
  private held?: OAuthTokens;
  private verifier = "";

  constructor(
    private readonly lienzo: string,
    readonly redirectUrl: string,
  ) {}

  transport(): StreamableHTTPClientTransport {
    return new StreamableHTTPClientTransport(new URL("/mcp", this.lienzo), { authProvider: this });
  }

  async connect(transport = this.transport()): Promise<Client> {
    const client = new Client({ name: "lienzo-end2end", version: "1" });
    await client.connect(transport);
    return client;
  }

  get clientMetadata() {
    return { client_name: "Asistente", redirect_uris: [this.redirectUrl], token_endpoint_auth_method: "none" };
  }

  state = () => "what the connector was doing";
  clientInformation = () => this.registration;
  tokens = () => this.held;
  codeVerifier = () => this.verifier;

  saveClientInformation(registration: OAuthClientInformationMixed): void {
    this.registration = registration;
  }

  saveTokens(tokens: OAuthTokens): void {
    this.held = tokens;
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  redirectToAuthorization(url: URL): void {
    this.consentPage = url.href;
  }

  invalidateCredentials(): void {
    this.held = undefined;
  }

  /** As if an hour had passed. */
  spoilAccessToken(): void {
    if (this.held) this.held = { ...this.held, access_token: "expired" };
  }
}
