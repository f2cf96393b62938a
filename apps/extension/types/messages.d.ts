// What passes between the extension's own parts.

import type { Explanation, Report } from "./report";

export type Problem = { code: string; message: string };
export type Answer<Result> = { ok: true; result: Result } | { ok: false; error: Problem };
export type TabMessage = { type: "GET_SNAPSHOT" | "GET_EXCERPT" };

export type Tone = "good" | "warn" | "bad" | "plain";
export type Verdict = { context: string; tone: Tone; title: string; detail: string };

export type Reading = {
  snapshot_id: string;
  observed_at: string;
  read_at: string;
  report: Report;
  explanation: Explanation | null;
  verdict: Verdict | null;
};

// Content scripts cannot be modules, so each hands the next a global of the isolated world.
declare global {
  var upay3foodCapture: {
    inSlices(): Promise<string>;
    watch(send: (capture: string) => void): () => void;
  };
  var upay3foodBadge: { show(verdict: Verdict | null): void };
  var upay3foodPlacement: (width: number, height: number) => { left: number; top: number } | null;
}
