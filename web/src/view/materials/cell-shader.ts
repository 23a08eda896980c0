import { speciesTable } from "../shaders";
import { MATERIAL_CONSTANTS } from "./materials";
import { NOISE } from "./noise";

/** The most that light shifts empty space towards its colour. Below a half, it is never a cell. */
const STRONGEST_LIGHT = 0.38;

/**
 * The second pass, once for each cell: its colour, and the light around it.
 *
 * `face` has the colour, and then four bits each for the species, its material, the sides that face
 * another species and the sides that face empty space. The species' four higher bits lie above the
 * red. `backdrop` has the colour of empty space there, and the height of the waves.
 */
export const CELL_SHADER = `${MATERIAL_CONSTANTS}${NOISE}${speciesTable("surfaces")}
uniform sampler2D states, lights;
uniform vec2 origin;
uniform float time;
layout(location = 0) out uvec4 face;
layout(location = 1) out vec4 backdrop;

vec2 texel;

vec4 near(sampler2D cells, float x, float y) {
  return textureLod(cells, (gl_FragCoord.xy + vec2(x, y)) * texel, 0.0);
}

uint bitsOf(bvec4 sides) {
  return uint(dot(vec4(sides), vec4(1, 2, 4, 8)));
}

void main() {
  texel = 1.0 / vec2(textureSize(states, 0));
  vec2 cell = floor(gl_FragCoord.xy) + origin;
  vec4 state = near(states, 0.0, 0.0);
  uvec2 blend = uvec2(state.rg * 255.0 + 0.5);
  vec4 own = surfacesOf(blend.x);
  vec3 other = surfacesOf(blend.y).rgb;
  uint material = uint(own.a);
  float heat = state.a * state.a * state.a;

  vec4 sides = vec4(
    near(states, -1.0, 0.0).r, near(states, 0.0, -1.0).r,
    near(states, 1.0, 0.0).r, near(states, 0.0, 1.0).r);
  bvec4 differs = notEqual(sides, state.rrrr);
  float exposed = dot(vec4(differs), vec4(0.25)), top = float(differs.y);
  vec4 light = near(lights, -0.6, -0.6) + near(lights, 0.6, -0.6)
    + near(lights, -0.6, 0.6) + near(lights, 0.6, 0.6);
  light *= ${STRONGEST_LIGHT} / max(light.a, 2.6);

  vec2 drift = material == FIRE ? vec2(0, 9) : material == CLOUD ? vec2(-0.8, 0)
    : material == WATER || material == SLIME ? vec2(0.9, 0.5) : vec2(0);
  vec2 stretch = material == FIRE ? vec2(0.6, 0.3) : material == SAND ? vec2(0.06, 0.25) : vec2(0.15, 0.2);
  float patches = noise((cell + drift * time) * stretch);
  vec2 speck = hash(material == BRICK ? vec2(floor((cell.x + cell.y) / 2.0), cell.y) : cell);
  float wave = noise(cell * vec2(0.13, 0.3) + time * vec2(0.25, -0.3))
    + noise((cell + cell.yx * vec2(0.5, -0.2)) * vec2(0.17, 0.36) + time * vec2(-0.3, 0.2));

  float shade = 0.0, pale = 0.0, warm = 0.0;
  if (material == LIFE) {
    shade = -0.1 * (1.0 - heat);
    // On paper, a newborn cell would fade instead of shining.
    pale = 0.35 * heat * (1.0 - 0.8 * surfacesOf(0u).g);
  } else if (material == SLIME) {
    shade = 0.2 * patches + 0.16 * wave - 0.08;
    pale = 0.12 * heat;
  } else if (material == WATER) {
    shade = 0.16 * patches - 0.16 * abs(wave) - 0.03;
    pale = min(0.22 * exposed + 0.1 * top + 0.1 * heat, 0.22);
  } else if (material == SAND) {
    shade = 0.15 * speck.x + 0.12 * patches + 0.05 * top - 0.04;
    warm = 0.07 * speck.y;
  } else if (material == BRICK) {
    shade = 0.26 * speck.x + 0.04;
    warm = 0.1 * speck.y;
  } else if (material == STONE) {
    shade = 0.3 * patches + 0.14 * speck.x;
  } else if (material == PLANT) {
    shade = 0.22 * speck.x + 0.24 * patches + 0.08 * top - 0.1;
    warm = 0.18 * speck.y + 0.16 * heat;
  } else if (material == FIRE) {
    float flame = patches + 0.15 * sin(time * 13.0 + speck.x * 40.0) - 0.2 * top + 0.15 * heat;
    own.rgb += (flame > 0.0 ? vec3(0.3, 0.48, 0.1) : vec3(0.2, 0.7, 0.3) * (0.3 + own.g)) * flame;
  } else if (material == CLOUD) {
    shade = 0.14 * patches + 0.1 * wave - 0.04 - 0.12 * float(differs.w);
    pale = 0.15 * top;
  } else if (material == METAL) {
    shade = 0.1 * sin((cell.x + cell.y) * 0.45) + 0.04 * speck.x;
  }
  vec3 color = mix(own.rgb * (1.0 + shade) * (1.0 + warm * vec3(1, -0.1, -1)), vec3(1), pale);
  if (blend.y != blend.x) color = sqrt((color * color + other * other) / 2.0);

  uint shape = blend.x & 15u | material << 4 | bitsOf(differs) << 8 | bitsOf(equal(sides, vec4(0))) << 12;
  face = uvec4(clamp(color, 0.0, 1.0) * 255.0 + 0.5, shape);
  face.r |= blend.x >> 4 << 8;
  backdrop = vec4(surfacesOf(0u).rgb * (1.0 - light.a) + light.rgb, 0.5 + 0.5 * wave);
}`;
