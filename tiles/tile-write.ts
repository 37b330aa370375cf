import { PbfWriter } from "pbf";
import { UNITS_PER_DEGREE } from "./geo.ts";
import { encodeSightings } from "./landmarks.ts";
import type { Schedule } from "./schedule.ts";
import { type TileContent, type TileEdge, UNITS_PER_LEVEL } from "./tile.ts";
import { WAY_KINDS, type Way } from "./way.ts";

/** Numbers distinct values in the order they are first seen. */
class Table<Value> {
  readonly values: Value[] = [];
  private readonly indices = new Map<string, number>();

  indexOf(key: string, value: Value): number {
    const known = this.indices.get(key);
    if (known !== undefined) return known;
    this.indices.set(key, this.values.length);
    return this.values.push(value) - 1;
  }
}

export const toUnits = (degrees: number): number => Math.round(degrees * UNITS_PER_DEGREE);
const ascending = (ids: Iterable<number>): number[] => Array.from(Int32Array.from(new Set(ids)).sort());
const positions = (ids: number[]): Map<number, number> => new Map(ids.map((id, index) => [id, index]));

/** Writes the columns in the order that docs/format.md gives and `decodeTile` reads. */
class TileWriter {
  private readonly pbf = new PbfWriter();
  private readonly texts = new Table<string>();
  private readonly schedules = new Table<Schedule>();
  private readonly wayRecords = new Table<number[]>();
  private readonly wayIndices = new Map<Way, number>();

  private counts(values: number[]): void {
    this.pbf.writeVarint(values.length);
    for (const value of values) this.pbf.writeVarint(value);
  }

  private signed(values: number[]): void {
    this.counts(values.map((value) => ((value << 1) ^ (value >> 31)) >>> 0));
  }

  private deltas(values: number[]): void {
    this.signed(values.map((value, index) => (index === 0 ? value : value - values[index - 1])));
  }

  private text(text: string | undefined): number {
    return text === undefined ? 0 : this.texts.indexOf(text, text) + 1;
  }

  private schedule(schedule: Schedule | undefined): number {
    return schedule === undefined ? 0 : this.schedules.indexOf(schedule.join(), schedule) + 1;
  }

  private way(way: Way): number {
    const known = this.wayIndices.get(way);
    if (known !== undefined) return known;
    const languages = Object.keys(way.names ?? {}).sort();
    const record = [
      WAY_KINDS.indexOf(way.kind),
      way.flags,
      Math.round(way.startLevel * UNITS_PER_LEVEL),
      Math.round(way.endLevel * UNITS_PER_LEVEL),
      Math.round(way.extraS),
      this.schedule(way.schedule),
      way.zone,
      way.island,
      way.component,
      this.text(way.name),
      languages.length,
      ...languages.flatMap((language) => [this.text(language), this.text(way.names?.[language])]),
    ];
    const index = this.wayRecords.indexOf(record.join(), record);
    this.wayIndices.set(way, index);
    return index;
  }

  graph({ firstJunction, junctionCount, edges }: TileContent): void {
    const isOwn = (id: number): boolean => id >= firstJunction && id < firstJunction + junctionCount;
    const foreignIds = ascending(edges.flatMap(({ from, to }) => (isOwn(from) ? (isOwn(to) ? [] : to) : from)));
    const foreign = positions(foreignIds);
    const local = (id: number): number => (isOwn(id) ? id - firstJunction : junctionCount + Number(foreign.get(id)));
    const lon = new Array<number>(junctionCount + foreignIds.length).fill(0);
    const lat = lon.slice();
    for (const { from, to, shape } of edges) {
      lon[local(from)] = toUnits(shape[0]);
      lat[local(from)] = toUnits(shape[1]);
      lon[local(to)] = toUnits(shape[shape.length - 2]);
      lat[local(to)] = toUnits(shape[shape.length - 1]);
    }
    const guests = edges.filter(({ from, to }) => Math.min(from, to) < firstJunction);
    this.counts([firstJunction, edges[guests.length]?.id ?? 0]);
    this.deltas(foreignIds);
    this.deltas(lon);
    this.deltas(lat);
    this.deltas(guests.map(({ id }) => id));
    this.deltas(edges.map(({ from }) => local(from)));
    this.deltas(edges.map(({ to }) => local(to)));
    this.counts(edges.map(({ axial }) => axial.lengthCm));
    this.counts(edges.map(({ way }) => this.way(way)));
    this.pbf.writeBytes(Uint8Array.from(edges.map(({ axial }) => axial.startHeading)));

    const bentEdges = [...edges.keys()].filter((edge) => edges[edge].axial.firstCm !== edges[edge].axial.lengthCm);
    const bent = bentEdges.map((edge) => edges[edge].axial);
    this.deltas(bentEdges);
    this.pbf.writeBytes(Uint8Array.from(bent.map(({ endHeading }) => endHeading)));
    this.counts(bent.map(({ firstCm }) => firstCm));
    this.counts(bent.map(({ lastCm }) => lastCm));
    this.counts(bent.map(({ bendCm }) => bendCm));
    this.counts(bent.map(({ innerTurn }) => innerTurn));
  }

  interest({ edges, venues: regionVenues }: TileContent): void {
    const linkedIds = edges.flatMap(({ links }) => links.venues);
    const venueIds = ascending(linkedIds);
    const local = positions(venueIds);
    const venues = venueIds.map((id) => regionVenues[id]);
    this.deltas(venueIds);
    this.deltas(venues.map(({ lon }) => toUnits(lon)));
    this.deltas(venues.map(({ lat }) => toUnits(lat)));
    this.counts(venues.map(({ schedule }) => this.schedule(schedule)));
    this.counts(venues.map(({ traits }) => traits.length));
    this.signed(venues.flatMap(({ traits }) => traits));
    this.counts(venues.length === 0 ? [] : edges.map(({ links }) => links.venues.length));
    this.deltas(linkedIds.map((id) => Number(local.get(id))));
    this.counts(edges.flatMap(({ links }) => links.values));
    this.signed(venues.map(({ level }) => Math.round(level * UNITS_PER_LEVEL)));
    this.counts(venues.map(({ category }) => this.text(category)));
    this.counts(venues.map(({ name }) => this.text(name)));
  }

  /** The tables that the columns before have filled. */
  tables(): void {
    this.signed(this.wayRecords.values.flat());
    this.counts(this.schedules.values.flatMap((schedule) => [schedule.length, ...schedule]));
    this.pbf.writeVarint(this.texts.values.length);
    for (const text of this.texts.values) this.pbf.writeString(text);
  }

  details(edges: TileEdge[]): Uint8Array {
    const shapes = new PbfWriter();
    const shapeBytes = edges.map(({ shape }) => {
      const start = shapes.pos;
      for (let at = 2; at < shape.length - 2; at++) shapes.writeSVarint(toUnits(shape[at]) - toUnits(shape[at - 2]));
      return shapes.pos - start;
    });
    this.counts(shapeBytes);
    this.pbf.writeBytes(shapes.finish());
    this.pbf.writeBytes(encodeSightings(edges.map(({ sightings }) => sightings)));
    return this.pbf.finish();
  }
}

export function encodeTile(content: TileContent): Uint8Array {
  const writer = new TileWriter();
  writer.graph(content);
  writer.interest(content);
  writer.tables();
  return writer.details(content.edges);
}
