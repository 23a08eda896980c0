/** `hash` gives two random numbers for a whole-numbered place, and `noise` is smooth between those. */
export const NOISE = `
vec2 hash(vec2 place) {
  uvec2 parts = uvec2(ivec2(place)) * uvec2(0x9E3779B1u, 0x85EBCA6Bu);
  uint bits = parts.x ^ parts.y;
  bits = (bits ^ bits >> 15) * 0xC2B2AE35u;
  return vec2(ivec2(bits >> 24, bits >> 16 & 255u)) / 255.0 - 0.5;
}

float noise(vec2 place) {
  vec2 corner = floor(place), share = smoothstep(0.0, 1.0, place - corner);
  return mix(
    mix(hash(corner).x, hash(corner + vec2(1, 0)).x, share.x),
    mix(hash(corner + vec2(0, 1)).x, hash(corner + 1.0).x, share.x),
    share.y);
}`;
