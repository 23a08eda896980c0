import type { Signal } from "@preact/signals";
import { Lightbulb } from "lucide-preact";
import type { Challenge } from "../../protocol/generated";
import { CommandButton } from "../common/command-button";

/** The index of the hint on show, if one is. */
type Hint = Signal<number | undefined>;

interface Props {
  challenge: Challenge;
  hint: Hint;
  /** It still takes its room, so that the world does not jump. */
  isCovered: boolean;
}

export function Briefing({ challenge: { brief, hints }, hint, isCovered }: Props) {
  const at = hint.value;
  return (
    <div class="briefing" data-covered={isCovered}>
      <p dir="auto">{brief}</p>
      {at !== undefined && (
        <p class="hint" dir="auto">
          <b>{hints.length > 1 ? `Hint ${at + 1} of ${hints.length}` : "Hint"}</b> {hints[at]}
        </p>
      )}
    </div>
  );
}

interface ButtonProps {
  count: number;
  hint: Hint;
  onShow?(): void;
}

/** Each press shows the next hint, and the one after the last puts them away. */
export function HintButton({ count, hint, onShow }: ButtonProps) {
  if (count === 0) return null;
  const next = (hint.value ?? -1) + 1;
  const run = () => {
    hint.value = next < count ? next : undefined;
    onShow?.();
  };
  const label = next === 0 ? "Hint" : next < count ? "Next hint" : "Hide the hint";
  return <CommandButton command={{ label, icon: Lightbulb, selected: next > 0, run }} />;
}
