// The package's main file is a UMD bundle with polyfills, whose exports Node cannot name. Its ES module has no types.
declare module "@googlemaps/polyline-codec/dist/index.esm.js" {
  export * from "@googlemaps/polyline-codec";
}
