import { BLEND_AT, speciesTable } from "../shaders";

/**
 * The first pass, once for each cell: compares it with the last frame's.
 *
 * `state` has the species, the other species of a blend, the species that last came or went, and
 * how recently that was, from 1 down to 0. `light` is what the cell sheds, premultiplied. A trail
 * turns bluer as it fades.
 */
export const TRAIL_SHADER = `${BLEND_AT}${speciesTable("auras")}${speciesTable("glows")}
uniform sampler2D previous;
uniform ivec2 toPrevious;
uniform vec2 toChunk;
uniform bool continues, advanced, isCalm;
uniform float fade;
layout(location = 0) out vec4 state;
layout(location = 1) out vec4 light;

void main() {
  uvec2 blend = blendAt(gl_FragCoord.xy + toChunk);
  uint species = max(blend.x, blend.y);
  ivec2 at = ivec2(gl_FragCoord.xy) + toPrevious;
  ivec2 inside = clamp(at, ivec2(0), textureSize(previous, 0) - 1);
  vec4 before = texelFetch(previous, inside, 0);
  uvec3 was = uvec3(before.rgb * 255.0 + 0.5);

  bool changed = species != was.r;
  float heat = changed ? float(species > 0u || advanced) : max(before.a - fade, 0.0);
  heat *= float(continues && at == inside);
  uint source = species > 0u ? species : changed ? was.r : was.b;
  state = vec4(vec3(species, min(blend.x, blend.y), source) / 255.0, heat);

  vec3 glow = glowsOf(source).rgb, aura = aurasOf(source).rgb;
  float strength = species > 0u ? mix(glow.x, glow.y, heat * heat * heat) : glow.z * heat * heat;
  aura.g *= species > 0u ? 1.0 : 0.45 + 0.55 * heat;
  light = vec4(aura, 1) * (isCalm ? 0.0 : strength);
}`;
