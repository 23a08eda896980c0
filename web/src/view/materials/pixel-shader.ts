import { WITH_GLYPH } from "../shaders";
import { MATERIAL_CONSTANTS } from "./materials";
import { NOISE } from "./noise";

/**
 * The last pass, once for each pixel: the outline and the detail within a cell. It has no branches
 * and two fetches, to stay fast without a GPU. A cell never reaches beyond its own square.
 */
export const PIXEL_SHADER = `${MATERIAL_CONSTANTS}${NOISE}${WITH_GLYPH}
uniform mediump usampler2D faces;
uniform sampler2D backdrops;
uniform vec2 corner, origin, size;
uniform float scale;
out vec4 color;

vec4 distances(uint sides, vec2 within) {
  vec4 isOpen = vec4(notEqual(uvec4(sides) & uvec4(1, 2, 4, 8), uvec4(0)));
  return vec4(within, 1.0 - within) + 2.0 - 2.0 * isOpen;
}

void main() {
  vec2 place = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) / scale;
  place = clamp(place, vec2(0), size - 0.001);
  vec2 within = fract(place), cell = floor(place) + origin;
  uvec4 face = texelFetch(faces, ivec2(place), 0);
  vec4 backdrop = textureLod(backdrops, place / size, 0.0);
  uint species = face.a & 15u | face.r >> 8 << 4, material = face.a >> 4 & 15u;
  float life = float(material == LIFE), slime = float(material == SLIME);
  float water = float(material == WATER), sand = float(material == SAND);
  float brick = float(material == BRICK), stone = float(material == STONE);
  float plant = float(material == PLANT), fire = float(material == FIRE);
  float cloud = float(material == CLOUD), metal = float(material == METAL);
  float detail = clamp(scale / 3.0 - 0.7, 0.0, 1.0);

  vec4 toEmpty = distances(material == LIFE ? 15u : face.a >> 12, within);
  vec2 quarter = step(0.5, within);
  float radius = 0.3 * life + 0.5 * (slime + cloud + fire) + 0.4 * water + 0.2 * (sand + stone)
    + plant * (quarter.x == quarter.y ? 0.15 : 0.5);
  float depth = radius - length(max(radius - min(toEmpty.xy, toEmpty.zw), 0.0));
  float sharpness = mix(scale, 2.6, cloud + fire);
  float cover = clamp((depth - 0.05 * life) * sharpness + 0.55, 0.0, 1.0);
  cover = float(species > 0u) * mix(1.0, cover, radius > 0.0 ? detail : 0.0);

  vec4 edges = clamp(1.0 - distances(face.a >> 8, within) * 2.6, 0.0, 1.0);
  float bevel = max(0.6 * edges.x, edges.y) - max(0.6 * edges.z, edges.w);
  float grains = min(floor(scale / 2.5), 5.0);
  float grain = hash(cell * grains + floor(within * grains)).x;
  vec2 inBrick = vec2(fract((cell.x + cell.y) / 2.0) * 2.0 + within.x, within.y) * scale;
  float mortar = clamp(max(0.11 * scale, 1.0) + 0.5 - min(inBrick.x, inBrick.y), 0.0, 1.0);
  float ripple = max(1.0 - abs(backdrop.a - 0.5) * 17.0, 0.0);

  float shade = bevel * (0.3 * (slime + stone + metal) + 0.16 * plant + 0.08 * sand)
    + grain * (0.13 * (sand + stone) + 0.08 * brick) + brick * (0.14 * (0.5 - within.y) - 0.45 * mortar);
  float pale = water * (0.15 * ripple * ripple + 0.2 * edges.y * detail) + (0.25 * slime + 0.15 * metal) * max(bevel, 0.0) * detail;
  vec3 surface = mix(vec3(face.rgb & 255u) / 255.0 * (1.0 + shade * detail), vec3(1), pale);
  vec4 space = vec4(backdrop.rgb, 1) * SPACE_OPACITY;
  color = withGlyph(mix(space, vec4(min(surface, 1.0), 1), cover), place, species);
}`;
