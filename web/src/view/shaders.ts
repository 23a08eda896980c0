import { CHUNK_SIDE } from "../protocol/chunks";

/** Chunks take turns in texture unit 0. */
export const GLYPH_UNIT = 1;
/** The materials take the two units between. */
export const TABLES_UNIT = 4;

export const TABLES = ["colors", "surfaces", "auras", "glows"] as const;
export type Table = (typeof TABLES)[number];

/**
 * Declares a vec4 for each species, read as in `colorsOf(species)`. A `WIDE` shader is for more than
 * 16 species. GPUs may lack the uniforms for those, so it reads a row of a texture instead.
 */
export function speciesTable(name: Table): string {
  return `
#ifdef WIDE
#define ${name}Of(species) texelFetch(tables, ivec2(species, ${TABLES.indexOf(name)}), 0)
#else
uniform vec4 ${name}[16];
#define ${name}Of(species) ${name}[species]
#endif
`;
}

/** Every shader gets this constant, which is 0 where empty space is transparent. */
export function spacePrelude(isTransparent: boolean): string {
  return `const float SPACE_OPACITY = ${isTransparent ? "0.0" : "1.0"};\n`;
}

export const WIDE_PRELUDE = "#define WIDE\nuniform highp sampler2D tables;\n";

/**
 * Planes have the layout of protocol/planes.ts, in rows of 256 bytes: 2 for a tile, 32 for a plane.
 * There is one fetch and one call of this, because without a GPU every branch costs time.
 */
export const BLEND_AT = `
uniform mediump usampler2D cells;
uniform int planes;

uvec2 blendAt(vec2 place) {
  ivec2 cell = clamp(ivec2(place), 0, ${CHUNK_SIDE - 1});
  int tile = (cell.y >> 6) * 4 + (cell.x >> 6);
  ivec2 byte = ivec2((cell.y & 31) * 8 + ((cell.x & 63) >> 3), tile * 2 + ((cell.y >> 5) & 1));
  ivec2 texel = planes == 0 ? cell : byte;
  uint bit = 1u << (cell.x & 7);
  uint blend = 0u;
  for (int plane = max(planes - 1, 0); plane >= 0; plane--) {
    uint bits = texelFetch(cells, texel + ivec2(0, plane * 32), 0).r;
    blend = planes == 0 ? bits : blend * 2u + min(bits & bit, 1u);
  }
#ifdef WIDE
  return uvec2(blend & 255u, (blend & 255u) ^ (blend >> 8));
#else
  return uvec2(blend & 15u, (blend & 15u) ^ (blend >> 4));
#endif
}`;

/** Colours are premultiplied by their opacity. */
export const WITH_GLYPH = `
uniform sampler2D glyphs;
uniform bool showsGlyphs;

vec4 withGlyph(vec4 color, vec2 place, uint species) {
  vec2 onSheet = fract(max(place, 0.0)) + vec2(species & 15u, species >> 4);
  vec4 ink = showsGlyphs
    ? texelFetch(glyphs, ivec2(onSheet * float(textureSize(glyphs, 0).x >> 4)), 0)
    : vec4(0);
  return mix(color, vec4(ink.rgb, 1), ink.a);
}`;

/** Where a pixel covers several cells it blends them as light, so that lone cells stay visible. */
export const FLAT_SHADER = `${BLEND_AT}${WITH_GLYPH}${speciesTable("colors")}
uniform vec2 corner;
uniform float scale;
out vec4 color;

void main() {
  vec2 pixel = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) - 0.5;
  float taps = min(ceil(1.0 / scale), 4.0);
  vec4 light = vec4(0);
  uvec2 blend;
  for (float y = 0.5; y < taps; y++) {
    for (float x = 0.5; x < taps; x++) {
      blend = blendAt((pixel + vec2(x, y) / taps) / scale);
      vec4 one = colorsOf(blend.x);
      vec4 other = colorsOf(blend.y);
      light += (one * one + other * other) / 2.0;
    }
  }
  color = withGlyph(sqrt(light) / taps, (pixel + 0.5) / scale, max(blend.x, blend.y));
}`;
