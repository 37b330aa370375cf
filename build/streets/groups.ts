import type { Edge } from "./network.ts";
import { shapeLengthM } from "./shapes.ts";

/** Vertices grouped by the edges that join them (union-find). */
export class Groups {
  private readonly parents: Int32Array;

  constructor(vertexCount: number) {
    this.parents = new Int32Array(vertexCount).map((_, vertex) => vertex);
  }

  /** The vertex that stands for the whole group. */
  rootOf(vertex: number): number {
    const { parents } = this;
    let root = vertex;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  join({ from, to }: Pick<Edge, "from" | "to">): void {
    const a = this.rootOf(from);
    const b = this.rootOf(to);
    this.parents[Math.max(a, b)] = Math.min(a, b);
  }

  joinAll(edges: Edge[]): this {
    for (const edge of edges) this.join(edge);
    return this;
  }

  /** By vertex, the number of its group. */
  numbers(): Int32Array {
    const numbers = new Int32Array(this.parents.length);
    let count = 0;
    for (let vertex = 0; vertex < numbers.length; vertex++) {
      // A root is the lowest vertex of its group, so it is numbered first.
      const root = this.rootOf(vertex);
      numbers[vertex] = root === vertex ? count++ : numbers[root];
    }
    return numbers;
  }
}

/** By group number, the metres of its edges. */
export function measureGroups(edges: Edge[], numbers: Int32Array): Float64Array {
  const lengthsM = new Float64Array(numbers.length);
  for (const { from, shape } of edges) lengthsM[numbers[from]] += shapeLengthM(shape);
  return lengthsM;
}
