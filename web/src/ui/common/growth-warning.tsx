import { fetchGrowthWarning } from "../../net/rules";
import { useLoaded } from "./hooks";

interface Props {
  /** Gives the name or the text of the rules. It is asked once, so other rules need another `key`. */
  rules(): string | Promise<string>;
}

/** Says what would fill an endless world, if anything would. */
export function GrowthWarning({ rules }: Props) {
  const { loaded } = useLoaded(async (unmounted) => fetchGrowthWarning(await rules(), unmounted));
  return loaded ? (
    <p class="note warning" role="status">
      {loaded}
    </p>
  ) : null;
}
