import type { Edge } from "./network.ts";

/** Vertices grouped by the edges that join them (union-find). */
export class Groups {
  private readonly parents: Int32Array;

  constructor(vertexCount: number) {
    this.parents = new Int32Array(vertexCount);
    for (let vertex = 0; vertex < vertexCount; vertex++) this.parents[vertex] = vertex;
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
}
