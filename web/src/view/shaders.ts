import { CHUNK_SIDE } from "../protocol/chunks";

/** One triangle over the whole canvas. The scissor box cuts it down to a chunk. */
const VERTEX = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}`;

/** Where a pixel covers several cells it blends them as light, so that lone cells stay visible. */
const FRAGMENT = `#version 300 es
precision highp float;
precision highp int;
uniform mediump usampler2D cells;
uniform int planes;
uniform vec3 colors[16];
uniform vec2 corner;
uniform float scale;
uniform sampler2D glyphs;
uniform bool showsGlyphs;
out vec4 color;

// Planes have the layout of protocol/planes.ts, in rows of 256 bytes: 2 for a tile, 32 for a plane.
// There is one fetch and one call of this, because without a GPU every branch costs time.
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
  return uvec2(blend & 15u, (blend & 15u) ^ (blend >> 4));
}

vec4 glyphAt(vec2 place, uvec2 blend) {
  vec2 onSheet = fract(max(place, 0.0)) + vec2(max(blend.x, blend.y), 0);
  return texelFetch(glyphs, ivec2(onSheet * float(textureSize(glyphs, 0).y)), 0);
}

void main() {
  vec2 pixel = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) - 0.5;
  float taps = min(ceil(1.0 / scale), 4.0);
  vec3 light = vec3(0);
  uvec2 blend;
  for (float y = 0.5; y < taps; y++) {
    for (float x = 0.5; x < taps; x++) {
      blend = blendAt((pixel + vec2(x, y) / taps) / scale);
      vec3 one = colors[blend.x];
      vec3 other = colors[blend.y];
      light += (one * one + other * other) / 2.0;
    }
  }
  vec4 ink = showsGlyphs ? glyphAt((pixel + 0.5) / scale, blend) : vec4(0);
  color = vec4(mix(sqrt(light) / taps, ink.rgb, ink.a), 1);
}`;

/** The program that draws a chunk, or nothing if this GPU cannot build it. */
export function linkChunkProgram(gl: WebGL2RenderingContext): WebGLProgram | undefined {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) return undefined;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : undefined;
}
