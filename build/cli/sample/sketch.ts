import type { Tags } from "../../osm/map.ts";
import { locate, type Spot } from "./plan.ts";

interface SketchNode {
  id: number;
  spot: Spot;
  tags: Tags;
}

/** The town's own words hold nothing that XML would need escaped. */
function tagsXml(tags: Tags): string {
  return Object.entries(tags)
    .map(([key, value]) => (value === undefined ? "" : `<tag k="${key}" v="${value}"/>`))
    .join("");
}

/** An OSM file in the making. Ways that pass the same spot share a node there. */
export class Sketch {
  private readonly nodes = new Map<string, SketchNode>();
  private readonly ways: string[] = [];

  node(spot: Spot, tags: Tags = {}): number {
    const key = `${Math.round(spot[0] * 10)} ${Math.round(spot[1] * 10)}`;
    const node = this.nodes.get(key) ?? { id: this.nodes.size + 1, spot, tags: {} };
    this.nodes.set(key, node);
    Object.assign(node.tags, tags);
    return node.id;
  }

  line(spots: Spot[], tags: Tags): void {
    const references = spots.map((spot) => `<nd ref="${this.node(spot)}"/>`).join("");
    this.ways.push(`<way id="${this.ways.length + 1}">${references}${tagsXml(tags)}</way>`);
  }

  ring(spots: Spot[], tags: Tags): void {
    this.line([...spots, spots[0]], tags);
  }

  toXml(): string {
    const nodes = [...this.nodes.values()].map(({ id, spot, tags }) => {
      const [lon, lat] = locate(spot);
      return `<node id="${id}" lat="${lat.toFixed(7)}" lon="${lon.toFixed(7)}">${tagsXml(tags)}</node>`;
    });
    return [
      '<?xml version="1.0" encoding="UTF-8"?>',
      "<!-- A synthetic town. None of its streets or places exist. -->",
      '<osm version="0.6" generator="rambla">',
      ...nodes,
      ...this.ways,
      "</osm>\n",
    ].join("\n");
  }
}
