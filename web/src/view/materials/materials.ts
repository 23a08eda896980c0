import type { Material, Species } from "../../protocol/generated";
import { parseColor, type Rgb } from "../../world/color";

/** Smaller cells, in device pixels, have no room for a material, and are too many to shade. */
export const SMALLEST_SCALE = 2;

interface Properties {
  /** How much light a cell sheds: always, just after its birth, and just after its death. */
  glow?: [steady: number, birth: number, trail: number];
  /** It moves even where its cells do not. */
  isAnimated?: boolean;
}

const MATERIALS: Record<Material, Properties> = {
  flat: {},
  life: { glow: [0.3, 1, 0.75] },
  slime: { glow: [0.3, 0.5, 0.35], isAnimated: true },
  water: { glow: [0.15, 0.3, 0.4], isAnimated: true },
  sand: { glow: [0, 0, 0.15] },
  brick: {},
  stone: {},
  plant: { glow: [0.1, 0.5, 0.25] },
  fire: { glow: [1, 1, 0.7], isAnimated: true },
  cloud: { glow: [0.6, 0.6, 0.4], isAnimated: true },
  metal: {},
};

const NAMES = Object.keys(MATERIALS);

/** Each material's number as a GLSL constant, such as `WATER`. */
export const MATERIAL_CONSTANTS = NAMES.map(
  (name, number) => `const uint ${name.toUpperCase()} = ${number}u;`,
).join("\n");

/** White or black life would leave a grey smudge, so it sheds light of this colour instead. */
const COLORLESS_AURA: Rgb = [70, 200, 255];
/** The most by which the channels of a colourless colour differ. */
const COLORLESS_SPREAD = 40;

/** What the shaders are told about a palette. Each list has four numbers for each species. */
export function uniformsOf(palette: Species[]) {
  const species = palette.map(({ color, material = "flat" }, number) => {
    // Empty space is the backdrop, and a later version may have materials that this one lacks.
    const known = number > 0 && NAMES.includes(material) ? material : "flat";
    const rgb = parseColor(color);
    const isColorless = Math.max(...rgb) - Math.min(...rgb) < COLORLESS_SPREAD;
    const aura = known === "life" && isColorless ? COLORLESS_AURA : rgb;
    return { rgb, aura, number: NAMES.indexOf(known), ...MATERIALS[known] };
  });
  const shares = (rgb: Rgb) => rgb.map((channel) => channel / 255);
  return {
    /** The colour, with the material's number as the fourth part. */
    surfaces: species.flatMap(({ rgb, number }) => [...shares(rgb), number]),
    auras: species.flatMap(({ aura }) => [...shares(aura), 0]),
    glows: species.flatMap(({ glow = [0, 0, 0] }) => [...glow, 0]),
    isAnimated: species.some(({ isAnimated }) => isAnimated),
  };
}
