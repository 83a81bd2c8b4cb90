import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import Provider from "oidc-provider";

const CLIENT = { client_id: "lienzo", client_secret: "a secret for the tests" };

/** A real OpenID Connect provider, which lets anyone in under the name that they type. It is another site than Lienzo. */
export class IdentityProvider {
  private readonly server = createServer();
  issuer = "";

  async listen(): Promise<Record<string, string>> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.issuer = `http://localhost:${(this.server.address() as AddressInfo).port}`;
    return {
      LIENZO_OIDC_ISSUER: this.issuer,
      LIENZO_OIDC_CLIENT_ID: CLIENT.client_id,
      LIENZO_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    };
  }

  admit(lienzoUrl: string): void {
    const provider = new Provider(this.issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${lienzoUrl}/signin/oidc/callback`] }],
      pkce: { required: () => true },
    });
    // Its pages name a font on the internet.
    provider.use(async (context, next) => {
      await next();
      if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/, "");
    });
    const answer = provider.callback();
    this.server.on("request", (request, response) => void answer(request, response));
  }

  /** On its pages. It then forgets the browser, so that the next visit may be someone else's. */
  async signIn(page: Page, name: string): Promise<void> {
    await page.locator("[name=login]").fill(name);
    await page.locator("[name=password]").fill("any");
    await page.getByRole("button", { name: "Sign-in" }).click();
    await page.getByRole("button", { name: "Continue" }).click();
    await page.waitForURL((url) => url.hostname !== "localhost");
    await page.context().clearCookies({ domain: "localhost" });
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}

/** What an authenticator app shows (RFC 6238), this many half minutes from now. */
export function appCode(base32: string, stepsAhead = 0): string {
  const bits = base32.replace(/./g, (letter) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0"));
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 30_000) + stepsAhead, 4);
  const mac = createHmac("sha1", key).update(counter).digest();
  return String((mac.readUInt32BE(mac.readUInt8(19) & 15) & 0x7fffffff) % 1_000_000).padStart(6, "0");
}
