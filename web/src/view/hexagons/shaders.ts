import { HEXAGON_ROW } from "../camera";
import { BLEND_AT, speciesTable, WITH_GLYPH } from "../shaders";
import { FILLED_SHARE } from "./picture";

/**
 * `toWorld` and `cellShownAt` of the camera, counted from `corner`. Scissor boxes overlap among
 * slanted areas, so each draw keeps to the cells in `part`: left, top, right and bottom.
 */
const HEXAGONS = `${WITH_GLYPH}
uniform vec2 corner;
uniform vec4 part;
uniform float scale;
out vec4 color;

vec2 placeAt(vec2 pixel) {
  float row = (corner.y - pixel.y) / scale / ${HEXAGON_ROW};
  return vec2((pixel.x - corner.x) / scale + row / 2.0, row);
}

vec2 cellAt(vec2 place) {
  vec2 at = place - 0.5;
  return floor((floor(2.0 * at - at.yx) + floor(at.x + at.y) + 2.5) / 3.0);
}

bool isInPart(vec2 cell) {
  return all(greaterThan(cell + 1.0, part.xy)) && all(lessThan(cell, part.zw));
}

vec4 hexagon(vec4 face, vec4 backdrop, vec2 place, vec2 cell, uint species) {
  vec2 at = place - cell - 0.5;
  vec3 towardsSides = abs(vec3(2.0 * at - at.yx, at.x + at.y));
  float depth = ${FILLED_SHARE} - max(towardsSides.x, max(towardsSides.y, towardsSides.z));
  float cover = mix(1.0, clamp(depth * scale / 2.0 + 0.6, 0.0, 1.0), clamp(scale / 3.0 - 1.3, 0.0, 1.0));
  vec2 upright = clamp(vec2(at.x - at.y / 2.0, at.y * ${HEXAGON_ROW}) + 0.5, 0.0, 0.999);
  return withGlyph(mix(backdrop, face, cover), upright, species);
}`;

/** Small cells are blended from several samples. With `planes` below 0 it draws empty space. */
export const FLAT_SHADER = `${BLEND_AT}${HEXAGONS}${speciesTable("colors")}
void main() {
  vec2 place = placeAt(gl_FragCoord.xy), cell = cellAt(place);
  if (!isInPart(cell)) discard;
  color = colorsOf(0u);
  if (planes < 0) return;
  float taps = scale > 5.0 ? 1.0 : clamp(ceil(1.0 / scale), 2.0, 4.0);
  vec4 light = vec4(0);
  uvec2 blend;
  for (float y = 0.5; y < taps; y++) {
    for (float x = 0.5; x < taps; x++) {
      blend = blendAt(taps > 1.0 ? cellAt(placeAt(gl_FragCoord.xy + vec2(x, y) / taps - 0.5)) : cell);
      vec4 one = colorsOf(blend.x);
      vec4 other = colorsOf(blend.y);
      light += (one * one + other * other) / 2.0;
    }
  }
  color = hexagon(sqrt(light) / taps, color, place, cell, max(blend.x, blend.y));
}`;

/** The last pass of the materials. Hexagons have their shades and their light, but no finer detail. */
export const PIXEL_SHADER = `${HEXAGONS}
uniform mediump usampler2D faces;
uniform sampler2D backdrops;
uniform vec2 size;

void main() {
  vec2 place = placeAt(gl_FragCoord.xy), cell = cellAt(place);
  if (!isInPart(cell)) discard;
  uvec4 face = texelFetch(faces, ivec2(cell), 0);
  uint species = face.a & 15u | face.r >> 8 << 4;
  vec4 backdrop = vec4(textureLod(backdrops, place / size, 0.0).rgb, 1) * SPACE_OPACITY;
  color = hexagon(species > 0u ? vec4(face.rgb & 255u, 255) / 255.0 : backdrop, backdrop, place, cell, species);
}`;
