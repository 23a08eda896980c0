// Björn Ottosson's Oklab, in which equal distances look about equally different.

import { clamp } from "../protocol/geometry";
import type { Rgb } from "./color";

/** Lightness runs from 0 to 1. */
export type Lab = [lightness: number, red: number, yellow: number];

const TO_CONES = [0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.63];
const TO_LAB = [0.2105, 0.7936, -0.0041, 1.978, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087];
const FROM_LAB = [1, 0.3963, 0.2158, 1, -0.1056, -0.0639, 1, -0.0895, -1.2915];
const FROM_CONES = [4.0767, -3.3077, 0.231, -1.2684, 2.6098, -0.3413, -0.0042, -0.7034, 1.7076];
const GAMMA = 2.2;

function times(matrix: number[], vector: number[]): number[] {
  const row = (start: number) =>
    vector.reduce((sum, part, at) => sum + part * (matrix[start + at] ?? 0), 0);
  return [0, 3, 6].map(row);
}

export function toLab(rgb: Rgb): Lab {
  const linear = rgb.map((channel) => (channel / 255) ** GAMMA);
  return times(TO_LAB, times(TO_CONES, linear).map(Math.cbrt)) as Lab;
}

/** A colour that screens cannot show is clipped. */
export function toRgb(lab: Lab): Rgb {
  const cones = times(FROM_LAB, lab).map((part) => part ** 3);
  const channel = (share: number) => Math.round(255 * clamp(share, 0, 1) ** (1 / GAMMA));
  return times(FROM_CONES, cones).map(channel) as Rgb;
}

export function distance(a: Lab, b: Lab): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
