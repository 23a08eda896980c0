import { FileDown } from "lucide-preact";
import { download } from "../../browser/download";
import { checkRules } from "../../net/rules";
import type { Session } from "../../world/session";
import { Failure } from "./failure";
import { useAction } from "./hooks";

/** Gives back the `.rule` file that a world runs, if it runs one. */
export function RuleFileButton({ session }: { session: Session }) {
  const { busy, failure, run } = useAction();
  if (session.palette.value?.family !== "table") return null;
  const save = async () => {
    const { toml: text, palette } = await checkRules(session.worldId, {});
    download(new Blob([text]), `${palette?.name}.rule`);
  };
  return (
    <>
      <button type="button" class="button" disabled={busy} onClick={() => run(save)}>
        <FileDown /> Download the rule file
      </button>
      <Failure text={failure} />
    </>
  );
}
