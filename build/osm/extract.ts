import { UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import { Column } from "./column.ts";
import { badMap, MAX_FEATURES, MAX_NODES, MAX_PARTS, MAX_REFERENCES, overLimit } from "./limits.ts";
import type { OsmRelation, OsmWay, Tags } from "./map.ts";

/** 0 where the file gives none. */
export type Versioned<T> = T & { version: number };

/** A point of Overpass's `out geom`, which is null where the query's box cut the line. */
export type Position = { lon: number; lat: number } | null;

/** The objects of a file as they come: in any order, perhaps twice, with ways still naming their nodes by id. */
export class Extract {
  readonly nodeIds = new Column();
  readonly nodeVersions = new Column();
  /** In units of 1e-7 degrees. */
  readonly x = new Column();
  readonly y = new Column();
  readonly nodeTags = new Map<number, Tags>();
  readonly ways: Versioned<OsmWay>[] = [];
  /** Ways that `out geom` gave as bare positions. */
  readonly shapes: { id: number; positions: Position[]; tags: Tags }[] = [];
  readonly relations: Versioned<OsmRelation>[] = [];
  date: string | null = null;
  private featureCount = 0;
  private referenceCount = 0;

  addNode(id: number, lon: number, lat: number, version = 0, tags?: Tags): void {
    checkId("node", id);
    if (!(Math.abs(lon) <= 180 && Math.abs(lat) <= 90)) throw badMap(`has node ${id} without a valid position`);
    if (this.nodeIds.length === MAX_NODES) throw overLimit("nodes", MAX_NODES);
    if (tags) {
      this.countFeature(0);
      this.nodeTags.set(this.nodeIds.length, tags);
    }
    this.nodeIds.push(id);
    this.nodeVersions.push(version);
    this.x.push(Math.round(lon * UNITS_PER_DEGREE) | 0);
    this.y.push(Math.round(lat * UNITS_PER_DEGREE) | 0);
  }

  /** `positions` are those that the file gives along the way itself, if any. */
  addWay(way: Versioned<OsmWay>, positions: Position[] = []): void {
    checkId("way", way.id);
    this.countFeature(Math.max(way.nodes.length, positions.length));
    if (way.nodes.length === 0) {
      if (positions.length > 0) this.shapes.push({ id: way.id, positions, tags: way.tags });
      return;
    }
    for (let i = 0; i < positions.length; i++) {
      const position = positions[i];
      if (position) this.addNode(way.nodes[i], position.lon, position.lat);
    }
    this.ways.push(way);
  }

  addRelation(relation: Versioned<OsmRelation>): void {
    checkId("relation", relation.id);
    this.countFeature(relation.members.length);
    this.relations.push(relation);
  }

  setDate(timeMs: number): void {
    const date = new Date(timeMs);
    if (timeMs > 0 && date.getUTCFullYear() <= 9999) this.date = `${date.toISOString().slice(0, 19)}Z`;
  }

  /** Overpass reports a failed query in a remark, after whatever it had found by then. */
  checkRemark(remark: string): void {
    if (/error|timed out|out of memory/i.test(remark)) {
      throw badMap(`is an incomplete Overpass reply: ${JSON.stringify(remark.trim().slice(0, 200))}`);
    }
  }

  private countFeature(parts: number): void {
    if (parts > MAX_PARTS) throw badMap(`has a way or relation of more than ${MAX_PARTS} parts`);
    this.referenceCount += parts;
    if (this.referenceCount > MAX_REFERENCES) throw overLimit("way nodes and members", MAX_REFERENCES);
    if (++this.featureCount > MAX_FEATURES) throw overLimit("ways, relations and tagged nodes", MAX_FEATURES);
  }
}

function checkId(type: string, id: number): void {
  if (!Number.isSafeInteger(id)) throw badMap(`has a ${type} without a valid id`);
}
