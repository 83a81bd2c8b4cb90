// What the page sends to the server, without a browser.
import { strict as assert } from "node:assert";
import type { Dashboard } from "../support/lienzo.ts";

interface Answered {
  turn: { answer: { understood: boolean } };
  dashboard: Dashboard;
}

/** The terms of a small expense. */
export const CANDY = {
  date: "2026-12-15",
  amount: "-1",
  kind: "expense",
  merchant: "Chicles",
  description: "",
  note: "",
  lines: [{ amount: "-1", category: "food", context: "personal" }],
};

export class Person {
  constructor(
    private readonly url: string,
    private readonly cookie = "",
  ) {}

  static async signIn(url: string, name: string, password: string): Promise<Person> {
    const body = new URLSearchParams({ name, password });
    const response = await fetch(`${url}/signin`, { method: "POST", body, redirect: "manual" });
    assert.equal(response.status, 303, await response.text());
    return new Person(url, response.headers.getSetCookie().map((line) => line.split(";")[0]).join("; "));
  }

  /** Gives the last line of the answer, which is all of it unless it is a stream. */
  private async post(path: string, body: string): Promise<unknown> {
    const headers = { "content-type": "application/json", accept: "application/json", cookie: this.cookie };
    const response = await fetch(this.url + path, { method: "POST", headers, body });
    const text = (await response.text()).trimEnd();
    assert(response.ok, `${path}: ${response.status} ${text}`);
    return JSON.parse(text.slice(text.lastIndexOf("\n") + 1));
  }

  async call<T>(name: string, args: object): Promise<T> {
    return (await this.post(`/api/${name}`, JSON.stringify(args))) as T;
  }

  /** Fails unless the question is understood and answered with a screen. */
  async ask(question: string): Promise<Dashboard> {
    const event = await this.call<{ answered?: Answered }>("ask", { question });
    assert(event.answered?.turn.answer.understood, `${question}: ${JSON.stringify(event).slice(0, 400)}`);
    return event.answered.dashboard;
  }

  async editBooks(edit: object): Promise<void> {
    const outcome = await this.call<object>("edit_books", { edit });
    assert("Ok" in outcome, JSON.stringify(outcome));
  }
}
