import type { ReadonlySignal } from "@preact/signals";

interface Props {
  generation: ReadonlySignal<string>;
  paused: boolean;
}

export function GenerationReadout({ generation, paused }: Props) {
  return (
    <span class="readout generation">
      <b>{generation}</b>{" "}
      {paused ? (
        "paused"
      ) : (
        <>
          gen<span class="roomy-only">eration</span>
        </>
      )}
    </span>
  );
}
