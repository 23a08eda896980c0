import type { ReadonlySignal, Signal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../../protocol/generated";
import { cellAt, distance, type Point } from "../../protocol/geometry";
import { drawDigits } from "../../view/digit-picture";

interface Props {
  /** One or two hexadecimal digits for each cell. */
  frame: ReadonlySignal<string | undefined>;
  size: Size;
  colors: string[];
  isHexagonal?: boolean;
  /** On for as long as a drag lasts. */
  painting: Signal<boolean>;
  onPaint(cell: Point): void;
}

export function PreviewCanvas({ frame, size, colors, isHexagonal, painting, onPaint }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const last = useRef<Point>([0, 0]);
  const cells = frame.value;

  useLayoutEffect(() => {
    if (cells && canvas.current) drawDigits(canvas.current, cells, colors);
  }, [cells, colors.join()]);

  const paintTo = (event: TargetedPointerEvent<HTMLCanvasElement>, from?: Point) => {
    const scale = size.width / event.currentTarget.clientWidth;
    // These offsets allow for the slant of a hexagonal picture.
    const to: Point = [event.offsetX * scale, event.offsetY * scale];
    const [x, y] = from ?? to;
    const steps = Math.ceil(distance([x, y], to)) || 1;
    for (let step = 1; step <= steps; step++) {
      onPaint(cellAt([x + ((to[0] - x) * step) / steps, y + ((to[1] - y) * step) / steps]));
    }
    last.current = to;
  };

  return (
    <canvas
      ref={canvas}
      {...size}
      data-hexagonal={isHexagonal}
      role="img"
      aria-label="A small pool under the draft rules"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        painting.value = true;
        paintTo(event);
      }}
      onPointerMove={(event) => painting.value && paintTo(event, last.current)}
      onLostPointerCapture={() => (painting.value = false)}
    />
  );
}
