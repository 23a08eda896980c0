import { CHUNK_SIDE } from "../protocol/geometry";

/** One triangle over the whole canvas. The scissor box cuts it down to a chunk. */
const VERTEX = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}`;

/** Where a pixel covers several cells it blends them as light, so that lone cells stay visible. */
const FRAGMENT = `#version 300 es
precision highp float;
uniform mediump usampler2D cells;
uniform vec3 colors[16];
uniform vec2 corner;
uniform float scale;
out vec4 color;

void main() {
  vec2 pixel = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) - 0.5;
  float taps = min(ceil(1.0 / scale), 4.0);
  vec3 light = vec3(0);
  for (float y = 0.5; y < taps; y++) {
    for (float x = 0.5; x < taps; x++) {
      ivec2 cell = clamp(ivec2((pixel + vec2(x, y) / taps) / scale), 0, ${CHUNK_SIDE - 1});
      vec3 tap = colors[texelFetch(cells, cell, 0).r];
      light += tap * tap;
    }
  }
  color = vec4(sqrt(light) / taps, 1);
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
