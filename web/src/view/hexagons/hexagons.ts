// All that is loaded for a hexagonal world.

export { drawGrid, drawPreview } from "./guides";
export { slant } from "./paths";
export { drawAsHexagons } from "./picture";
export { FLAT_SHADER, PIXEL_SHADER } from "./shaders";
