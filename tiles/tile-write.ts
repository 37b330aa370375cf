import { PbfWriter } from "pbf";
import { DELTAS, PLAIN, RUNNING_TOTAL, writeColumn, ZIGZAG } from "./column.ts";
import { UNITS_PER_DEGREE } from "./geo.ts";
import { encodeSightings } from "./landmarks.ts";
import type { Schedule } from "./schedule.ts";
import { Table } from "./table.ts";
import { LINK_INSIDE, type Links, type TileContent, type TileEdge, UNITS_PER_LEVEL } from "./tile.ts";
import type { Venue } from "./venue.ts";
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

interface ByEdge {
  ends: number[];
  bytes: Uint8Array;
}

export const toUnits = (degrees: number): number => Math.round(degrees * UNITS_PER_DEGREE);
const ascending = (ids: number[]): number[] => [...new Set(ids)].sort((a, b) => a - b);
const positions = (ids: number[]): Map<number, number> => new Map(ids.map((id, index) => [id, index]));

/** Each edge's bytes end to end, and where each edge's end. */
function writeByEdge(edges: TileEdge[], write: (edge: TileEdge, pbf: PbfWriter) => void): ByEdge {
  const pbf = new PbfWriter();
  const ends: number[] = [];
  for (const edge of edges) {
    write(edge, pbf);
    ends.push(pbf.pos);
  }
  return { ends, bytes: pbf.finish() };
}

function writeShape({ shape }: TileEdge, pbf: PbfWriter): void {
  for (let at = 2; at < shape.length - 2; at++) pbf.writeSVarint(toUnits(shape[at]) - toUnits(shape[at - 2]));
}

function writeLinks({ venues, values }: Links, local: Map<number, number>, pbf: PbfWriter): void {
  for (let link = 0, last = 0; link < venues.length; link++) {
    const venue = Number(local.get(venues[link]));
    pbf.writeVarint(2 * (venue - last) + (values[link] === LINK_INSIDE ? 0 : 1));
    if (values[link] !== LINK_INSIDE) pbf.writeVarint(values[link]);
    last = venue;
  }
}

/** Writes the columns in the order that docs/format.md gives and `decodeTile` reads. */
class TileWriter {
  private readonly pbf = new PbfWriter();
  private readonly texts = new Map<string, number>();
  private readonly schedules = new Table();
  private readonly wayRecords = new Table();

  private column<Item>(items: Item[], coding: number, pick: (item: Item) => number): void {
    const values: number[] = [];
    for (let at = 0; at < items.length; at++) values.push(pick(items[at]));
    writeColumn(this.pbf, values, coding);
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

  graph({ firstJunction, junctionCount, edges }: TileContent, links: ByEdge): void {
    const { pbf } = this;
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
    const firstEdge = edges[guests.length]?.id ?? 0;
    writeColumn(pbf, [firstJunction, firstEdge, junctionCount, edges.length - guests.length, links.bytes.length]);
    writeColumn(pbf, foreignIds, DELTAS);
    writeColumn(pbf, lon, DELTAS);
    writeColumn(pbf, lat, DELTAS);
    this.column(guests, DELTAS, ({ id }) => id);
    this.column(edges, DELTAS, ({ from }) => local(from));
    this.column(edges, DELTAS, ({ to }) => local(to));
    this.column(edges, PLAIN, ({ axial }) => axial.lengthCm);
    this.column(edges, PLAIN, ({ way }) => this.way(way));
    pbf.writeBytes(new Uint8Array(edges.map(({ axial }) => axial.startHeading)));
  }

  bends(edges: TileEdge[]): void {
    const bentEdges = [...edges.keys()].filter((edge) => edges[edge].axial.firstCm !== edges[edge].axial.lengthCm);
    const bent = bentEdges.map((edge) => edges[edge].axial);
    writeColumn(this.pbf, bentEdges, RUNNING_TOTAL);
    this.pbf.writeBytes(new Uint8Array(bent.map(({ endHeading }) => endHeading)));
    this.column(bent, PLAIN, ({ firstCm }) => firstCm);
    this.column(bent, PLAIN, ({ lastCm }) => lastCm);
    this.column(bent, PLAIN, ({ bendCm }) => bendCm);
    this.column(bent, PLAIN, ({ innerTurn }) => innerTurn);
  }

  interest(venueIds: number[], venues: Venue[], links: ByEdge): void {
    const { pbf } = this;
    writeColumn(pbf, venueIds, RUNNING_TOTAL);
    this.column(venues, DELTAS, ({ lon }) => toUnits(lon));
    this.column(venues, DELTAS, ({ lat }) => toUnits(lat));
    this.column(venues, PLAIN, ({ schedule }) => this.schedule(schedule));
    this.column(venues, PLAIN, ({ traits }) => traits.length);
    const traits = concatenate(venues, (venue) => venue.traits);
    writeColumn(pbf, traits, ZIGZAG);
    writeColumn(pbf, venues.length === 0 ? [] : links.ends, RUNNING_TOTAL);
  }

  ways(): void {
    const records = concatenate(this.wayRecords.lists, (record) => record);
    writeColumn(this.pbf, records, ZIGZAG);
  }

  details(edges: TileEdge[], venues: Venue[], links: ByEdge): void {
    const { pbf } = this;
    pbf.writeBytes(links.bytes);
    this.column(venues, ZIGZAG, ({ level }) => Math.round(level * UNITS_PER_LEVEL));
    this.column(venues, PLAIN, ({ category }) => this.text(category));
    this.column(venues, PLAIN, ({ name }) => this.text(name));
    const shapes = writeByEdge(edges, writeShape);
    writeColumn(pbf, shapes.ends, RUNNING_TOTAL);
    pbf.writeBytes(shapes.bytes);
    const sightings = edges.map((edge) => edge.sightings);
    pbf.writeBytes(encodeSightings(sightings, (text) => this.text(text)));
  }

  /** Ends with the tables that the columns before have filled. */
  finish(): Uint8Array {
    const { pbf } = this;
    pbf.writeRawMessage((schedules) => {
      for (const schedule of schedules) writeColumn(pbf, schedule);
    }, this.schedules.lists);
    pbf.writeRawMessage((texts) => {
      for (const text of texts) pbf.writeString(text);
    }, this.texts.keys());
    return pbf.finish();
  }
}

export function encodeTile(content: TileContent): Uint8Array {
  const { edges } = content;
  const venueIds = ascending(concatenate(edges, (edge) => edge.links.venues));
  const venues = venueIds.map((id) => content.venues[id]);
  const local = positions(venueIds);
  const links = writeByEdge(edges, (edge, pbf) => writeLinks(edge.links, local, pbf));
  const writer = new TileWriter();
  writer.graph(content, links);
  writer.bends(edges);
  writer.interest(venueIds, venues, links);
  writer.ways();
  writer.details(edges, venues, links);
  return writer.finish();
}
