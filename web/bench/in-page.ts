// The part of the benchmark that runs in Chromium.

import { decode, encode } from "@msgpack/msgpack";
import { wholeOf } from "../src/protocol/area";
import {
  type Event,
  type Frame,
  type Request,
  type Size,
  type Species,
  VERSION,
} from "../src/protocol/generated";
import { visibleCells } from "../src/view/camera";
import { layersOver } from "../src/view/layers";
import { MaterialRenderer } from "../src/view/materials/material-renderer";
import { TextureUploads } from "../src/view/texture-uploads";
import { WebGlRenderer } from "../src/view/webgl-renderer";
import { parseColor } from "../src/world/color";
import { Scene } from "../src/world/scene";

/** The messages that make up each frame. */
type Recording = ArrayBuffer[][];

/** Lets a paused world run up to a generation, and pauses it so that the replay has the machine. */
export function record(url: string, lastGeneration: number): Promise<Recording> {
  const frames: Recording = [];
  const pieces: ArrayBuffer[] = [];
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  const send = (request: Request) => socket.send(encode(request));
  const pause = (seq: number, paused: boolean) =>
    send({ type: "submit", seq, intent: { type: "pause", paused } });

  return new Promise((resolve, reject) => {
    socket.onopen = () => send({ type: "hello", version: VERSION });
    socket.onclose = () => reject(new Error("the server hung up"));
    socket.onmessage = ({ data }) => {
      const event = decode(data) as Event;
      if (event.type === "refused") reject(new Error(event.refusal.message));
      if (event.type !== "frame") return;
      pieces.push(data);
      if (event.more) return;
      frames.push(pieces.splice(0));
      send({ type: "ack", frame: event.number });
      if (frames.length === 1) pause(1, false);
      if (event.generation < lastGeneration) return;
      pause(2, true);
      socket.close();
      resolve(frames);
    };
  });
}

/** Times each frame from its messages' bytes until the GPU process has taken its textures. */
export async function replay(recording: Recording) {
  const renderer = WebGlRenderer.create(() => console.error("WebGL was lost"));
  const gl = renderer?.canvas.getContext("webgl2");
  if (!renderer || !gl) throw new Error("there is no WebGL");
  renderer.reset([
    [0, 0, 0],
    [255, 255, 255],
  ]);
  const scene = new Scene();
  const uploads = new TextureUploads(renderer);
  const results = [];

  for (const messages of recording) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    const pieces = messages.map((message) => decode(message) as Frame);
    for (const piece of pieces) scene.apply(piece);
    const visible = wholeOf(scene.size.value);
    const layers = layersOver(visible, 1, scene);
    uploads.update(layers, true);
    // Unlike `finish`, this waits in Chromium until the commands so far are done.
    if (gl.getError() !== gl.NO_ERROR) throw new Error("an upload failed");
    const ms = performance.now() - start;

    // Drawing is not timed. Reading a pixel waits for it, which keeps it out of the next frame.
    if (pieces[0].reset) Object.assign(renderer.canvas, scene.size.value);
    renderer.draw({ x: 0, y: 0, scale: 1 }, visible, layers);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    results.push({
      ms,
      generation: scene.generation.value,
      bytes: messages.reduce((sum, { byteLength }) => sum + byteLength, 0),
      isDelta: pieces.every(({ chunks }) => chunks.every(({ base }) => base !== undefined)),
    });
  }
  return results;
}

/**
 * Times the upload and the drawing of each frame, flat and in materials by turns, so that both meet
 * the same load. The screen shows the world's top left at `scale` pixels a cell.
 */
export async function compareDrawing(
  recording: Recording,
  species: Species[],
  screen: Size,
  scale: number,
) {
  const renderer = WebGlRenderer.create(() => console.error("WebGL was lost"));
  if (!renderer) throw new Error("there is no WebGL");
  const materials = new MaterialRenderer(renderer);
  const { gl } = renderer;
  Object.assign(renderer.canvas, screen);
  renderer.reset(species.map(({ color }) => parseColor(color)));
  materials.setSpecies(species);
  const scene = new Scene();
  const camera = { x: 0, y: 0, scale };
  const results = [];

  for (const messages of recording) {
    for (const message of messages) scene.apply(decode(message) as Frame);
    const visible = visibleCells(camera, scene.size.value, screen);
    const layers = layersOver(visible, scale, scene);
    const timed = async (draw: () => void) => {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      new TextureUploads(renderer).update(layers, true);
      draw();
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      return performance.now() - start;
    };
    const tick = { time: scene.generation.value / 10, fade: 0.07, continues: true, advanced: true };
    results.push({
      flat: await timed(() => renderer.draw(camera, visible, layers)),
      materials: await timed(() => {
        renderer.draw(camera, visible, []);
        materials.draw(camera, layers[0], tick, { isCalm: false, showsGlyphs: false });
      }),
    });
  }
  renderer.dispose();
  return results;
}
