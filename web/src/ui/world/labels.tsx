import { useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { isOn } from "../../browser/view-settings";
import type { Label } from "../../protocol/generated";
import { contains, distance, middleOfCell, type Point } from "../../protocol/geometry";
import type { Labelling } from "../../social/labelling";
import { fromWorld } from "../../view/camera";
import type { Viewport } from "../../view/viewport";
import type { Session } from "../../world/session";

/** A press that moves less than this is a click. */
const SLOP_PX = 6;

interface Props {
  session: Session;
  viewport: Viewport;
  /** Without it, they are only shown. */
  labelling?: Labelling;
}

/** The labels, over their cells. Paint goes through those that the player cannot change. */
export function Labels(props: Props) {
  const { session, labelling } = props;
  const [shown, present] = [session.scene.size.value, session.world.value];
  // In a past of another size, nobody knows where they were.
  const isInPlace = shown.width === present?.width && shown.height === present.height;
  if (!isInPlace || (labelling && isOn("hideLabels"))) return null;
  const labels = (labelling?.shown ?? session.labels).value;
  return labels.map((label) => <PinnedLabel key={label.id} label={label} {...props} />);
}

function PinnedLabel({ label, session, viewport, labelling }: Props & { label: Label }) {
  const pressed = useRef<Point | undefined>(undefined);
  const dragged = useSignal<Point>();
  const wasDragged = useRef(false);
  const { ratio, width, height } = viewport.screen.value;
  const onScreen = (cell: Point) =>
    fromWorld(viewport.camera.value, middleOfCell(cell)).map((it) => it / ratio) as Point;

  const [x, y] = onScreen(dragged.value ?? label.at);
  // The focus would scroll the stage to one that is out of sight.
  if (!dragged.value && !contains({ width, height }, [x * ratio, y * ratio])) return null;
  const place = { class: "map-label", style: { "--left": `${x}px`, top: `${y}px` } };
  if (!labelling?.mayChange(label) || labelling.aim.value) {
    return (
      <p {...place}>
        <bdi>{label.text}</bdi>
      </p>
    );
  }

  const press = (event: TargetedPointerEvent<HTMLElement>) => {
    // Other buttons erase and pan, as they do beside it.
    if (event.button !== 0) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    [pressed.current, wasDragged.current] = [[event.clientX, event.clientY], false];
  };
  const drag = ({ clientX, clientY }: PointerEvent) => {
    const from = pressed.current;
    if (!from) return;
    wasDragged.current ||= distance(from, [clientX, clientY]) > SLOP_PX;
    const [left, top] = onScreen(label.at);
    const cell = viewport.cellAt([left + clientX - from[0], top + clientY - from[1]]);
    if (wasDragged.current && contains(session.scene.size.value, cell)) dragged.value = cell;
  };
  const release = ({ type }: PointerEvent) => {
    if (dragged.value && type === "pointerup") labelling.move(label, dragged.value);
    pressed.current = dragged.value = undefined;
  };
  const open = ({ detail }: MouseEvent) => {
    if (detail === 0 || !wasDragged.current) labelling.open.value = label;
  };
  return (
    <button
      {...place}
      type="button"
      title="Click to edit, or drag to move"
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={release}
      onClick={open}
    >
      <bdi>{label.text}</bdi>
    </button>
  );
}
