/** What a verdict has done. */
export interface Outcome<Item = unknown> {
  said: string;
  undo?: () => Promise<unknown>;
  /** Picks the other items of a queue that no longer need a verdict. */
  answers?: (other: Item) => boolean;
}

/** Takes verdicts, one at a time. */
export interface Judge<Item = never> {
  busy: boolean;
  give: (verdict: () => Promise<Outcome<Item>>) => void;
}
