/** What passes between a page and a movie's scripts. It is a copy, as JSON would make it. */
export type Value = null | boolean | number | string | Value[] | { [name: string]: Value };

/** What is known of a movie once it has loaded. */
export interface MovieFacts {
  /** The stage's width, in the movie's pixels. */
  readonly width: number;
  readonly height: number;
  readonly hasSound: boolean;
  readonly usesKeyboard: boolean;
}

/** The player's own events. None bubbles. */
export interface AcetatePlayerEventMap {
  /** The movie's first frame shows. */
  load: CustomEvent<MovieFacts>;
  /** The movie cannot be played, or has had to be paused. The player shows the message too. */
  failure: CustomEvent<string>;
  /** The movie goes on without something. */
  warning: CustomEvent<string>;
  /** The main timeline has moved to this frame. */
  frame: CustomEvent<number>;
  /** The movie has called `trace`. */
  trace: CustomEvent<string>;
  /** The movie has called `fscommand`. Only a movie with script access is heard. */
  fscommand: CustomEvent<{ name: string; argument: string }>;
}

/** What `<acetate-player>` adds to an element. */
export interface PlayerControls {
  /** The movie's address. Setting it loads that movie. */
  src: string;
  paused: boolean;
  muted: boolean;
  /** From 0 to 1. */
  volume: number;
  /** Null until a movie has loaded. */
  readonly movie: MovieFacts | null;
  /** The main timeline's frame, from 1. */
  readonly frame: number;
  readonly frameCount: number;
  /** Settles when the latest movie's first frame shows, or when it cannot. */
  readonly ready: Promise<void>;

  /** Plays a file that the page already has, in place of `src`. Such a movie can load no other files. */
  load(file: Blob): Promise<void>;
  play(): void;
  pause(): void;
  /** Plays to a frame without showing the way there, from the start if need be. Frame 1 starts afresh. */
  seek(frame: number): Promise<void>;
  /** Calls a function of the movie's, or one that it has given to `ExternalInterface.addCallback`. */
  call(path: string, ...args: Value[]): Promise<Value>;
  /** Reads a variable or a property, such as `hud.score.text`. */
  get(path: string): Promise<Value>;
  set(path: string, value: Value): Promise<void>;
}

export interface AcetatePlayer extends HTMLElement, PlayerControls {
  addEventListener<Type extends keyof AcetatePlayerEventMap>(
    type: Type,
    listener: (this: AcetatePlayer, event: AcetatePlayerEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (this: AcetatePlayer, event: HTMLElementEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
  removeEventListener<Type extends keyof AcetatePlayerEventMap>(
    type: Type,
    listener: (this: AcetatePlayer, event: AcetatePlayerEventMap[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | EventListenerOptions): void;
}

/** The `<acetate-player>` element. */
export declare const AcetatePlayer: { prototype: AcetatePlayer; new (): AcetatePlayer };

declare global {
  interface HTMLElementTagNameMap {
    "acetate-player": AcetatePlayer;
  }
}
