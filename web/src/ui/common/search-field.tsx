import { useSignal } from "@preact/signals";
import { Search } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { MAX_SEARCH } from "../../protocol/generated";

const TYPING_PAUSE_MS = 250;

interface Props {
  label: string;
  placeholder?: string;
  search: string;
  /** Called when the typing pauses. */
  onSearch(search: string): void;
}

/** For a search that the server carries out. */
export function SearchField({ label, placeholder = label, search, onSearch }: Props) {
  const typed = useSignal(search);
  useLayoutEffect(() => {
    if (search === "") typed.value = "";
  }, [search]);
  useLayoutEffect(() => {
    const wanted = typed.value.trim();
    if (wanted === search) return;
    const timer = setTimeout(() => onSearch(wanted), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed.value]);
  return (
    <label class="search-field">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={placeholder}
        maxLength={MAX_SEARCH}
        value={typed.value}
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
      />
    </label>
  );
}
