// What `mod.rs`, `exhibit.rs` and `sheet.rs` write into the page.

type Pair = [number, number];

interface ReportIndex {
  states: { name: string; count: number; fails: boolean }[];
  entries: Entry[];
  unused: string[];
}

interface Entry {
  name: string;
  state: string;
  faults: string[];
  excuse: string | null;
  picture: PictureEntry | null;
  exhibit: number | null;
  steps: { purpose: string; command: string }[];
}

interface PictureEntry {
  frame: number;
  file: string;
  source: string | null;
  fault: string | null;
  wrong_pixels: number | null;
  worst_error: number | null;
  worst_pixel: Pair | null;
  tolerance: { levels: number; slack: number; max_wrong: number; reason: string | null };
  blame: Blame | null;
}

interface Blame {
  path: string;
  cause: string;
  group: string | null;
  bounds: [number, number, number, number] | null;
  changes: { path: string; cause: string }[];
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Part extends Box {
  data: number;
}

interface PackedSheet extends Box {
  part: Part;
  over_actual: boolean;
  preview: Part | null;
  shrink: number;
}

interface PictureExhibit {
  actual: PackedSheet;
  expected?: PackedSheet;
  marks?: PackedSheet;
  references: { name: string; note: string; sheet: PackedSheet | null }[];
  group?: { path: string; mode: string; sheets: PackedSheet[] };
  history?: PixelHistory;
}

interface PixelHistory {
  pixel: Pair;
  history: {
    action: string;
    path: string;
    nesting: number;
    mode: string;
    samples: number;
    source: number[];
    destination: number[];
    result: number[];
  }[];
  rejected: { path: string; cause: string }[];
}

type TraceLine = [sign: string, expected: number | null, actual: number | null, text: string];

interface TraceExhibit {
  hunks: TraceLine[][];
  left_out: number;
}
