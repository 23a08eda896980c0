import { LoaderCircle, X } from "lucide-preact";
import type { Identification } from "../../protocol/generated";
import { CommandButton } from "../common/command-button";
import { CopyField } from "../common/copy-field";

interface Props {
  /** Nothing while the server works. */
  found?: Identification;
  onClose(): void;
}

export function IdentityCard({ found, onClose }: Props) {
  const kind = found?.kind === "other" ? "It does not repeat" : found?.kind;
  return (
    <section class="bar identity" aria-label="Identification" aria-live="polite">
      <header>
        {!found && <LoaderCircle class="spinner" />}
        <h2>{found?.name ?? kind ?? "Running it…"}</h2>
        <CommandButton command={{ label: "Close", icon: X, shortcut: "Esc", run: onClose }} />
      </header>
      {found && <Facts found={found} />}
    </section>
  );
}

function Facts({ found }: { found: Identification }) {
  const { kind, about, name, period, speed, settles, population, apgcode } = found;
  const facts = {
    Kind: name && kind !== "other" ? kind : undefined,
    Period: kind === "still life" ? undefined : period?.toLocaleString(),
    Speed: speed,
    "Settles at": settles?.toLocaleString(),
    Cells: population.toLocaleString(),
  };
  return (
    <>
      {kind === "other" && <p class="note">{about}</p>}
      <dl>
        {Object.entries(facts).map(
          ([term, value]) =>
            value && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      {apgcode && <CopyField label="apgcode" action="Copy" text={apgcode} />}
    </>
  );
}
