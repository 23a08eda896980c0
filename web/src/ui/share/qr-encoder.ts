// Loaded on demand. Naming the one export keeps the library's renderers out of the bundle.
export { encode } from "uqr";
