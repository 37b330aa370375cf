import { setFlagsFromString } from "node:v8";

/**
 * A build runs many different loops for a moment each, and V8's optimiser would spend about as much processor time on
 * them as the build itself. Less inlining and peeling, and a young heap that grows at once, save a sixth on Milan.
 */
export function tuneForBuilding(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  setFlagsFromString("--no-turbo-loop-peeling");
  setFlagsFromString("--semi-space-growth-factor=16");
}
