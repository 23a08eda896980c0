import { Plus, TriangleAlert } from "lucide-preact";
import { MAX_SPECIES } from "../../protocol/generated";
import { addSpecies } from "../../rules/book";
import type { Workshop } from "../../rules/workshop";
import { Swatch } from "../common/swatch";
import { findingsOf } from "./findings";
import { focusSoon } from "./focus";

export function SpeciesList({ workshop, chosen }: { workshop: Workshop; chosen: number }) {
  const book = workshop.book.value;
  const findings = findingsOf(workshop);
  const isFull = book.species.length >= MAX_SPECIES;
  const add = () => {
    workshop.edit(addSpecies(book));
    workshop.chosen.value = book.species.length;
    focusSoon(".species-page .name-field input");
  };
  return (
    <nav class="species-list" aria-label="Species of the draft">
      <ul>
        {book.species.map(({ name, color }, number) => (
          <li key={name}>
            <button
              type="button"
              aria-current={number === chosen}
              onClick={() => (workshop.chosen.value = number)}
            >
              <Swatch number={number} color={color} />
              <span class="species-name">{name}</span>
              {findings.some(({ species }) => species === number) && (
                <TriangleAlert class="warning" role="img" aria-label="has a problem" />
              )}
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="button" disabled={isFull} onClick={add}>
        {isFull ? (
          `${MAX_SPECIES} is the most`
        ) : (
          <>
            <Plus /> Add a species
          </>
        )}
      </button>
    </nav>
  );
}
