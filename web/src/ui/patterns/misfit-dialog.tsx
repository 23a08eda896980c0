import { type Misfit, roomFor } from "../../editor/importer";
import { fitsIn } from "../../protocol/area";
import { Dialog } from "../common/dialog";
import { GhostPicture } from "./ghost-picture";
import type { DialogProps } from "./pattern-dialogs";

/** Says why a pattern does not suit this world, and offers what would. */
export function MisfitDialog({ editor, world, misfit, onClose }: DialogProps & { misfit: Misfit }) {
  const { importer, session } = editor;
  const { stamp, maxSide } = misfit;
  const size = stamp.ghost.area;
  const isTooBig = !fitsIn(size, world);
  const couldFit = fitsIn(size, { width: maxSide, height: maxSide });
  const roomy = roomFor(size, world, maxSide);

  const offers = [
    {
      label: `Resize this world to ${roomy.width} × ${roomy.height}`,
      possible: isTooBig && couldFit && stamp.pastable,
      run: () => importer.accept(misfit, roomy),
    },
    {
      label: "Open it in a new world",
      possible: couldFit && stamp.rules !== null,
      run: () => importer.openInNewWorld(misfit),
    },
    {
      label: isTooBig ? "Paste the part that fits" : "Paste it anyway",
      possible: stamp.pastable,
      run: () => importer.accept(misfit),
    },
  ].filter(({ possible }) => possible);

  const title = isTooBig ? "This pattern is too big" : "This pattern is for other rules";
  return (
    <Dialog title={title} kind="sheet" onClose={onClose}>
      {stamp.pastable && <GhostPicture ghost={stamp.ghost} palette={session.palette.value} />}
      {stamp.name && <h3>{stamp.name}</h3>}
      {isTooBig && (
        <p>
          It is {size.width} × {size.height} cells, and this world is {world.width} × {world.height}
          .{!couldFit && ` No world on this server is more than ${maxSide} cells a side.`}
        </p>
      )}
      {stamp.warning && <p>{stamp.warning}</p>}
      {offers.map(({ label, run }, index) => (
        <button key={label} type="button" class={index ? "button" : "button primary"} onClick={run}>
          {label}
        </button>
      ))}
    </Dialog>
  );
}
