import { useSignal } from "@preact/signals";
import { Download, Pencil, Trophy, Users } from "lucide-preact";
import { download } from "../../browser/download";
import { fetchChallengeFile } from "../../challenge/api";
import { openDraft } from "../../challenge/kept-draft";
import { progressIn, starsFor } from "../../challenge/progress";
import type { Command } from "../../commands/command";
import type { Editor } from "../../editor/editor";
import { whyNotPublishChallenge } from "../../gallery/permission";
import { fetchWorldStatus } from "../../net/api";
import type { Attempt, ChallengeInfo, ChallengeRecord } from "../../protocol/generated";
import { cellsInWords } from "../../protocol/text";
import { CommandButton } from "../common/command-button";
import { Dialog } from "../common/dialog";
import { useLoaded } from "../common/hooks";
import { Swatch } from "../common/swatch";
import { Stars } from "./stars";

interface Props {
  editor: Editor;
  info: ChallengeInfo;
  attempt: Attempt;
  record: ChallengeRecord | undefined;
  /** Offered before its own. */
  commands: Command[];
}

/** What playing can do without. A phone has no room for it, and shows it in a dialog. */
export function ChallengeDetails(props: Props) {
  const { session } = props.editor;
  const isOpen = useSignal(false);
  const close = () => (isOpen.value = false);
  const { loaded: status } = useLoaded((signal) => fetchWorldStatus(session.worldId, signal));
  const content = (
    <>
      <Scores {...props} />
      <div class="challenge-links">
        {[...props.commands, ...otherCommands(props)].map(
          ({ label, icon: Icon, disabled, run }) => (
            <button
              key={label}
              type="button"
              class="button"
              disabled={disabled}
              onClick={() => {
                close();
                run();
              }}
            >
              {Icon && <Icon />} {label}
            </button>
          ),
        )}
      </div>
      <Legend {...props} population={status?.population ?? {}} />
    </>
  );
  const open = {
    label: "Stars, record and more",
    icon: Trophy,
    run: () => (isOpen.value = true),
  };
  return (
    <>
      <div class="challenge-details">{content}</div>
      <CommandButton command={open} class="icon-button details-button" />
      {isOpen.value && (
        <Dialog title={props.info.challenge.title} kind="sheet" onClose={close}>
          {content}
        </Dialog>
      )}
    </>
  );
}

function Scores({ editor, info: { id, challenge }, attempt, record }: Props) {
  // Pupils may share a browser.
  const kept = editor.session.world.value?.class ? undefined : progressIn(id).best;
  const best = kept ?? attempt.best ?? undefined;
  const [two, three] = challenge.stars ?? [];
  return (
    <dl class="scores">
      {three !== undefined && <StarLimit stars={3} cells={three} />}
      {two !== undefined && two !== three && <StarLimit stars={2} cells={two} />}
      {best !== undefined && (
        <>
          <dt>Your best</dt>
          <dd>
            <Stars count={starsFor(challenge, best)} /> {cellsInWords(best)}
          </dd>
        </>
      )}
      {record && (
        <>
          <dt>Server’s record</dt>
          <dd>{record.cells === null ? "None yet" : cellsInWords(record.cells)}</dd>
        </>
      )}
    </dl>
  );
}

function StarLimit({ stars, cells }: { stars: number; cells: number }) {
  return (
    <>
      <dt>
        <Stars count={stars} />
      </dt>
      <dd>up to {cellsInWords(cells)}</dd>
    </>
  );
}

function otherCommands({ editor, info, attempt }: Props): Command[] {
  const { session, tasks, hostingDialog } = editor;
  if (session.world.value?.class) return [];
  const together = {
    label: "Solve it together",
    icon: Users,
    run: () => (hostingDialog.value = "share"),
  };
  if (info.id || info.creation || session.role.value !== "host") return [together];
  const save = async (worldId: string) =>
    download(await fetchChallengeFile(worldId), `${info.challenge.title}.toml`);
  return [
    together,
    { label: "Edit", icon: Pencil, run: () => openDraft(session.worldId, info.challenge) },
    {
      label: "Save as a file",
      icon: Download,
      disabled: whyNotPublishChallenge(attempt) !== undefined,
      run: () => tasks.run("Downloading", save),
    },
  ];
}

/** The species that take part, and what each does. */
function Legend({
  editor,
  info,
  population,
}: Props & { population: Partial<Record<string, number>> }) {
  const { allow, goals } = info.challenge;
  const takesPart = (name: string) =>
    population[name] || [...allow, ...goals].some(({ species }) => species === name);
  return (
    <ul class="challenge-species" aria-label="Species in this challenge">
      {editor.session.palette.value?.species.map(({ name, color, about, rules }, number) =>
        number > 0 && takesPart(name) ? (
          <li key={name}>
            <Swatch number={number} color={color} />
            <p>
              <b class="species-name">{name}</b> {about || rules[0]}
            </p>
          </li>
        ) : null,
      )}
    </ul>
  );
}
