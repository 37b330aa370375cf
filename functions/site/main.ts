import { ask } from "./api.ts";
import { Demo } from "./demo.ts";
import { showProblem } from "./results.ts";

try {
  const { regions } = await ask("regions");
  if (regions.length === 0) throw new Error("This server has no map yet. Build one with “rambla build”.");
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("This browser cannot draw the map, because WebGL is switched off.");
  }
  await new Demo(regions).start();
} catch (error) {
  showProblem((error as Error).message);
  document.body.ariaBusy = "false";
}
