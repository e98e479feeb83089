// The messages between the page and the worker, and between the worker and the module (crates/web/src/protocol.rs).

import type { MovieFacts, Value } from "../acetate.js";

export interface Settings {
  name?: string;
  variables?: [string, string][];
  scale?: string | null;
  align?: string;
  quality?: string | null;
  background?: string | null;
  crops?: boolean;
  forcePlay?: boolean;
  callsPage?: boolean;
  seed?: number;
  date?: { milliseconds: number; zoneMinutes: number };
  /** In Base64. */
  saves?: Record<string, string>;
}

export interface Viewport {
  width: number;
  height: number;
  pixelRatio: number;
}

export type Script =
  | { verb: "call"; path: string; args: Value[] }
  | { verb: "get"; path: string }
  | { verb: "set"; path: string; value: Value };

export type Request =
  | ({ type: "open" } & Settings)
  | { type: "start" | "draw" | "save" }
  | ({ type: "resize" } & Viewport)
  | { type: "tick"; listens: boolean }
  | { type: "input"; line: string }
  | { type: "file"; url: string; error?: string }
  | { type: "seek"; frame: number }
  | ({ type: "script" } & Script);

export interface Status {
  frame: number;
  frameCount: number;
  frameRate: number;
  isSeeking: boolean;
  cursor: string;
  caret: [number, number] | null;
}

export type Notice =
  | { type: "save"; name: string; file: string | null }
  | { type: "command"; name: string; argument: string }
  | { type: "link"; url: string; target: string }
  | { type: "callback"; name: string }
  | { type: "copy"; text: string }
  | { type: "trace"; text: string };

export interface Reply {
  error: string | null;
  value: Value;
  status: Status | null;
  notices: (Notice | { type: "fetch"; url: string })[];
}

/** Where a movie and its other files come from. */
export interface Source {
  movie: string | Blob;
  /** The folder beneath which it may read, in place of its own. */
  base: string | null;
  mayLoad: boolean;
}

export interface Mode {
  isPaused: boolean;
  isHeard: boolean;
  isSeen: boolean;
}

/** A message with an id is answered by `done`. */
export type ToWorker =
  | { type: "open"; source: Source; settings: Settings; canvas: OffscreenCanvas }
  | { type: "request"; request: Request; id?: number }
  | { type: "mode"; mode: Mode }
  | { type: "answer"; json: string }
  | { type: "ping" };

export type ToPage =
  | Notice
  | { type: "progress"; share: number }
  | { type: "opened"; facts: MovieFacts }
  | { type: "status"; status: Status }
  | { type: "done"; id: number; value: Value; error: string | null }
  | { type: "call"; json: string; isAwaited: boolean }
  | { type: "sound"; samples: Float32Array }
  | { type: "log"; isWarning: boolean; text: string }
  | { type: "failure"; text: string; isFinal: boolean }
  | { type: "pong" };

declare global {
  /** JavaScript Promise Integration, which not every browser has. */
  namespace WebAssembly {
    const Suspending: (new (callee: CallableFunction) => CallableFunction) | undefined;
    function promising<Args extends unknown[]>(callee: (...args: Args) => void): (...args: Args) => Promise<void>;
  }
}
