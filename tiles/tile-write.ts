import { PbfWriter } from "pbf";
import { UNITS_PER_DEGREE } from "./geo.ts";
import { encodeSightings } from "./landmarks.ts";
import type { Schedule } from "./schedule.ts";
import { Table } from "./table.ts";
import { type TileContent, type TileEdge, UNITS_PER_LEVEL } from "./tile.ts";
import { WAY_KINDS, type Way } from "./way.ts";

/** Like `flatMap`, which is ten times slower. */
function concatenate<Item>(items: Item[], listOf: (item: Item) => number[]): number[] {
  const values: number[] = [];
  for (const item of items) {
    const list = listOf(item);
    for (let at = 0; at < list.length; at++) values.push(list[at]);
  }
  return values;
}

export const toUnits = (degrees: number): number => Math.round(degrees * UNITS_PER_DEGREE);
const zigzag = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0;
const ascending = (ids: number[]): number[] => [...new Set(ids)].sort((a, b) => a - b);
const positions = (ids: number[]): Map<number, number> => new Map(ids.map((id, index) => [id, index]));

/** Writes the columns in the order that docs/format.md gives and `decodeTile` reads. */
class TileWriter {
  private readonly pbf = new PbfWriter();
  private readonly texts = new Map<string, number>();
  private readonly schedules = new Table();
  private readonly wayRecords = new Table();

  private counts(values: number[]): void {
    this.pbf.writeVarint(values.length);
    for (let at = 0; at < values.length; at++) this.pbf.writeVarint(values[at]);
  }

  private signed(values: number[]): void {
    this.counts(values.map(zigzag));
  }

  private deltas(values: number[]): void {
    this.counts(values.map((value, at) => zigzag(at === 0 ? value : value - values[at - 1])));
  }

  private text(text: string | undefined): number {
    if (text === undefined) return 0;
    if (!this.texts.has(text)) this.texts.set(text, this.texts.size + 1);
    return Number(this.texts.get(text));
  }

  private schedule(schedule: Schedule | undefined): number {
    return schedule === undefined ? 0 : this.schedules.indexOf(schedule) + 1;
  }

  private way(way: Way): number {
    const languages = way.names ? Object.keys(way.names).sort() : [];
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
    ];
    for (const language of languages) record.push(this.text(language), this.text(way.names?.[language]));
    return this.wayRecords.indexOf(record);
  }

  graph({ firstJunction, junctionCount, edges }: TileContent): void {
    const isOwn = (id: number): boolean => id >= firstJunction && id < firstJunction + junctionCount;
    const foreignIds = ascending(edges.map(({ from, to }) => (isOwn(from) ? to : from)).filter((id) => !isOwn(id)));
    const foreign = positions(foreignIds);
    const local = (id: number): number => (isOwn(id) ? id - firstJunction : junctionCount + Number(foreign.get(id)));
    const lon = new Array<number>(junctionCount + foreignIds.length).fill(0);
    const lat = lon.slice();
    edges.forEach(({ from, to, shape }) => {
      lon[local(from)] = toUnits(shape[0]);
      lat[local(from)] = toUnits(shape[1]);
      lon[local(to)] = toUnits(shape[shape.length - 2]);
      lat[local(to)] = toUnits(shape[shape.length - 1]);
    });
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
    this.pbf.writeBytes(new Uint8Array(edges.map(({ axial }) => axial.startHeading)));
  }

  bends({ edges }: TileContent): void {
    const bentEdges = [...edges.keys()].filter((edge) => edges[edge].axial.firstCm !== edges[edge].axial.lengthCm);
    const bent = bentEdges.map((edge) => edges[edge].axial);
    this.deltas(bentEdges);
    this.pbf.writeBytes(new Uint8Array(bent.map(({ endHeading }) => endHeading)));
    this.counts(bent.map(({ firstCm }) => firstCm));
    this.counts(bent.map(({ lastCm }) => lastCm));
    this.counts(bent.map(({ bendCm }) => bendCm));
    this.counts(bent.map(({ innerTurn }) => innerTurn));
  }

  interest({ edges, venues: regionVenues }: TileContent): void {
    const linkedIds = concatenate(edges, ({ links }) => links.venues);
    const venueIds = ascending(linkedIds);
    const local = positions(venueIds);
    const venues = venueIds.map((id) => regionVenues[id]);
    this.deltas(venueIds);
    this.deltas(venues.map(({ lon }) => toUnits(lon)));
    this.deltas(venues.map(({ lat }) => toUnits(lat)));
    this.counts(venues.map(({ schedule }) => this.schedule(schedule)));
    this.counts(venues.map(({ traits }) => traits.length));
    this.signed(concatenate(venues, ({ traits }) => traits));
    this.counts(venues.length === 0 ? [] : edges.map(({ links }) => links.venues.length));
    this.deltas(linkedIds.map((id) => Number(local.get(id))));
    this.counts(concatenate(edges, ({ links }) => links.values));
    this.signed(venues.map(({ level }) => Math.round(level * UNITS_PER_LEVEL)));
    this.counts(venues.map(({ category }) => this.text(category)));
    this.counts(venues.map(({ name }) => this.text(name)));
  }

  /** The tables that the columns before have filled. */
  tables(): void {
    this.signed(concatenate(this.wayRecords.lists, (record) => record));
    this.counts(concatenate(this.schedules.lists, (schedule) => [schedule.length, ...schedule]));
    this.pbf.writeVarint(this.texts.size);
    for (const text of this.texts.keys()) this.pbf.writeString(text);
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
  writer.bends(content);
  writer.interest(content);
  writer.tables();
  return writer.details(content.edges);
}
