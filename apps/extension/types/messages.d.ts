// What passes between the extension's own parts.

import type { Explanation, Report } from "./report";

export type Problem = {
  code: string;
  message: string;
  reason?: string | null;
  inEngine?: boolean;
  canGoOn?: boolean;
};
export type Request = { type: string } & Record<string, unknown>;
export type Answer<Result> = { ok: true; result: Result } | { ok: false; error: Problem };
export type TabMessage = {
  type: "GET_SNAPSHOT" | "GET_EXCERPT" | "ENGINE_STARTING" | "HISTORY_CHANGED" | "TARGETS_CHANGED";
  keepTitles?: boolean;
};

export type Tone = "good" | "warn" | "bad" | "plain";
/** `context` is empty where the words are about us and not about the page. `pending` until an answer comes. */
export type Verdict = {
  context: string;
  tone: Tone;
  title: string;
  detail: string;
  about?: string;
  pending?: boolean;
};

export type Reading = {
  snapshot_id: string;
  observed_at: string;
  read_at: string;
  report: Report;
  explanation: Explanation | null;
  verdict: Verdict | null;
};

/** A tab has no sentences of its own, so a failure comes with the words for its badge. */
export type TabReading = Answer<Reading> & { verdict?: Verdict };

export type Holdings = Record<"orders" | "carts" | "menus" | "item_prices" | "targets", number>;

export type Whereabouts = {
  hostInUse: boolean;
  unmoved: Problem | null;
  held: Holdings;
  data_folder: string;
  comparison_days: number;
  menu_hours: number;
};

export type Imported = Holdings &
  Record<"known" | "cancelled" | "problem_count", number> & {
    problems: { line: number; fault: string; value: string }[];
  };

export type UploadFailure = {
  code: "refused" | "redirected" | "slow" | "unreachable" | "forbidden";
  status?: number;
  at: string;
};

// Content scripts cannot be modules, so each hands the next a global of the isolated world.
declare global {
  var upay3foodCapture: {
    inSlices(): Promise<string>;
    watch(send: (capture: string) => void, onRepriced?: () => void): (() => void) & { forget(): void };
  };
  var navigation: EventTarget;
  var upay3foodLent: boolean | undefined;
  var upay3foodBadge: { show(verdict: Verdict | null): void };
  var upay3foodPlacement: (width: number, height: number) => { left: number; top: number } | null;
}
