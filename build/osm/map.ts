export type Tags = Record<string, string | undefined>;

/** Without a prototype V8 keeps it as a hash table, rather than make a hidden class for each set of keys. */
export function newTags(): Tags {
  return Object.create(null);
}

/** Stands in a way for a node that the extract has clipped away. */
export const MISSING_NODE = -1;

export interface OsmWay {
  id: number;
  /** Indices into the map's node columns, or MISSING_NODE. */
  nodes: number[];
  tags: Tags;
}

export interface OsmMember {
  type: "node" | "way" | "relation";
  id: number;
  role: string;
}

export interface OsmRelation {
  id: number;
  members: OsmMember[];
  tags: Tags;
}

/** A whole extract, each kind of object sorted by id. Longitudes are continuous, so they can pass 180. */
export interface OsmMap {
  nodeIds: Float64Array;
  lon: Float64Array;
  lat: Float64Array;
  /** By node index, for the nodes that have any. */
  nodeTags: Map<number, Tags>;
  ways: OsmWay[];
  relations: OsmRelation[];
  /** The extract's own date in ISO 8601, if it states one. */
  date: string | null;
}
