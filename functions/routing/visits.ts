import type { VisitsOf } from "../../tiles/interest.ts";
import { isOpenIn, type Moment } from "../../tiles/schedule.ts";
import { LINK_AT_END, LINK_AT_START, LINK_FLAG_BITS, LINK_PASSES } from "../../tiles/tile.ts";
import { visitsPerWeightM } from "../../tiles/vicinity.ts";
import { Marks, reserve } from "./columns.ts";
import { NONE } from "./frontier.ts";
import type { Graph } from "./graph.ts";

export interface Estimate {
  ofTraits: VisitsOf;
  /** Replaces the traits and the opening hours. */
  ofId: ((venueId: number) => number) | undefined;
  departure: Moment;
  wallMinute: number;
  vicinityM: number;
}

/** Expected visits in one request's context, worked out for a venue or an edge when a search first asks. */
export class Visits {
  private readonly graph: Graph;
  private estimate!: Estimate;
  private readonly knownVenues = new Marks();
  private readonly knownArcs = new Marks();
  private readonly knownEdges = new Marks();
  private readonly counted = new Marks();
  private readonly venues = { visits: new Float32Array(0) };
  private readonly edges = { perMetre: new Float64Array(0) };
  private readonly arcs = { entering: new Float32Array(0), chief: new Int32Array(0) };

  constructor(graph: Graph) {
    this.graph = graph;
  }

  renew(estimate: Estimate): void {
    const { venueCount, edgeRows } = this.graph;
    this.estimate = estimate;
    this.knownVenues.renew(venueCount);
    this.knownArcs.renew(2 * edgeRows);
    this.knownEdges.renew(edgeRows);
    reserve(this.venues, venueCount);
    reserve(this.arcs, 2 * edgeRows);
  }

  ofVenue(venue: number): number {
    if (this.knownVenues.add(venue)) this.venues.visits[venue] = this.estimateVenue(venue);
    return this.venues.visits[venue];
  }

  private estimateVenue(venue: number): number {
    const { ofId, ofTraits, departure, wallMinute } = this.estimate;
    const { venues, traits, tiles } = this.graph;
    if (ofId !== undefined) return ofId(venues.id[venue]);
    const schedule = tiles[venues.tile[venue]].details.schedules.at(venues.schedule[venue]);
    if (schedule !== undefined && !isOpenIn(schedule, wallMinute, departure)) return 0;
    return ofTraits(traits.value, venues.firstTrait[venue]);
  }

  /**
   * The visits of the venues whose vicinity the arc enters. Summed along a walk this counts each venue once, unless
   * the walk leaves a vicinity and comes back, so a search can add it up arc by arc.
   */
  entering(arc: number): number {
    if (this.knownArcs.add(arc)) this.sumEntering(arc);
    return this.arcs.entering[arc];
  }

  /** The most visited of those venues, or NONE. `entering` must have been asked first. */
  chiefOf(arc: number): number {
    return this.arcs.chief[arc];
  }

  private sumEntering(arc: number): void {
    const { venue, value } = this.graph.links;
    const end = this.graph.endLinkOf(arc >> 1);
    const mask = LINK_PASSES | (arc & 1 ? LINK_AT_END : LINK_AT_START);
    let total = 0;
    let most = 0;
    let chief = NONE;
    for (let link = this.graph.edges.firstLink[arc >> 1]; link < end; link++) {
      if ((value[link] & mask) !== LINK_PASSES) continue;
      const visits = this.ofVenue(venue[link]);
      total += visits;
      if (visits <= most) continue;
      most = visits;
      chief = venue[link];
    }
    this.arcs.entering[arc] = total;
    this.arcs.chief[arc] = chief;
  }

  /** The routing paper's interestingness, in visits a metre. A piece has that of its whole edge. */
  perMetre(edgeOrPiece: number): number {
    const { links, edges, edgeRows } = this.graph;
    const edge = this.graph.wholeOf(edgeOrPiece);
    if (!this.knownEdges.add(edge)) return this.edges.perMetre[edge];
    if (edge >= this.edges.perMetre.length) reserve(this.edges, edgeRows);
    let weighted = 0;
    const end = this.graph.endLinkOf(edge);
    for (let link = edges.firstLink[edge]; link < end; link++) {
      weighted += this.ofVenue(links.venue[link]) * (links.value[link] >> LINK_FLAG_BITS);
    }
    this.edges.perMetre[edge] = weighted * visitsPerWeightM(this.estimate.vicinityM);
    return this.edges.perMetre[edge];
  }

  /** Starts a count in which `passedBy` meets each venue once. */
  beginCount(): void {
    this.counted.renew(this.graph.venueCount);
  }

  /** The visits of the venues that these arcs add to the count, skipping arcs with any of the flags. */
  passedBy(arcs: number[], skipFlags = 0, venues?: number[]): number {
    const { links, edges } = this.graph;
    let visits = 0;
    for (const arc of arcs) {
      if ((this.graph.arcs.flags[arc] & skipFlags) !== 0) continue;
      const end = this.graph.endLinkOf(arc >> 1);
      for (let link = edges.firstLink[arc >> 1]; link < end; link++) {
        if ((links.value[link] & LINK_PASSES) === 0 || !this.counted.add(links.venue[link])) continue;
        visits += this.ofVenue(links.venue[link]);
        venues?.push(links.venue[link]);
      }
    }
    return visits;
  }
}
