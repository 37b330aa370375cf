import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { describeApi } from "../../functions/http/openapi.ts";
import { distanceM, type LonLat } from "../../tiles/geo.ts";

const document: any = JSON.parse(JSON.stringify(describeApi()));
const ajv = new Ajv2020({ strict: false }).addSchema(document, "api");

/** Validates a JSON body against what the OpenAPI document says of its path. */
export function expectDocumented(path: string, body: unknown, status: "200" | "default" = "200") {
  const template = Object.keys(document.paths).find((known) => path.startsWith(known.split("/{")[0]))!;
  const pointer = ["paths", template, "get", "responses", status, "content", "application/json", "schema"]
    .map((part) => encodeURIComponent(part.replaceAll("/", "~1")))
    .join("/");
  const validate = ajv.getSchema(`api#/${pointer}`)!;
  expect(validate(body) ? [] : validate.errors, path).toEqual([]);
}

/** A documented reply whose walks are as long as they say, and keep to the detour that was asked. */
export function expectSound(path: string, body: any, url: URL) {
  expectDocumented(path, body);
  if (path !== "/v1/route" && path !== "/v1/loop") return;
  for (const { geometry, properties } of body.features) {
    const line: LonLat[] = geometry.coordinates;
    const lengthM = line.slice(1).reduce((sum, point, i) => sum + distanceM(...line[i], ...point), 0);
    expect(Math.abs(properties.distance - lengthM), url.href).toBeLessThan(1 + lengthM / 500);
    if (url.searchParams.get("gamma")) continue;
    const detourM = Number(url.searchParams.get("detour") || 500);
    if (path === "/v1/route")
      expect(properties.distance, url.href).toBeLessThan(properties.shortest.distance + detourM + 0.2);
  }
}
