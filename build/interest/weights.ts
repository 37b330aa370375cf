import { wordsOf } from "./kinds.ts";

/** The user's factors on categories. A venue goes by several names, such as "gastropub" and its kind, "bar". */
export class CategoryWeights {
  private readonly byWords = new Map<string, { name: string; weight: number }>();
  private readonly used = new Set<string>();

  constructor(weights: ReadonlyMap<string, number> = new Map()) {
    for (const [name, weight] of weights) this.byWords.set(name === "*" ? name : wordsOf(name), { name, weight });
  }

  private find(names: string[]): number | undefined {
    if (this.byWords.size === 0) return undefined;
    const found = names.map(wordsOf).flatMap((words) => this.byWords.get(words) ?? []);
    for (const { name } of found) this.used.add(name);
    return found[0]?.weight;
  }

  /** The weight of the first name that has one, so put the most specific first. `*` stands for all the rest. */
  of(...names: string[]): number {
    return this.find(names) ?? this.byWords.get("*")?.weight ?? 1;
  }

  /** Whether the user asks by name for a category that is no attraction by default. */
  admits(...names: string[]): boolean {
    return (this.find(names) ?? 0) > 0;
  }

  /** The names that have matched nothing so far. */
  unused(): string[] {
    return [...this.byWords.values()].map(({ name }) => name).filter((name) => name !== "*" && !this.used.has(name));
  }
}
