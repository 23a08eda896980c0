import { useSignal } from "@preact/signals";
import { ArrowRight, Eye, Share2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { navigate } from "../../browser/route";
import { fetchCampaign } from "../../challenge/api";
import { openChallenge } from "../../challenge/campaign-worlds";
import { followAttempts } from "../../challenge/follow-attempts";
import { nextChallenge } from "../../challenge/progress";
import type { Command } from "../../commands/command";
import type { Editor } from "../../editor/editor";
import { whyNotPublishChallenge } from "../../gallery/permission";
import type { Attempt, ChallengeInfo, ChallengeRecord } from "../../protocol/generated";
import "../../styles/challenge/panel.css";
import { CommandButton, LabelledButton } from "../common/command-button";
import { useMount } from "../common/hooks";
import { Allowances } from "./allowances";
import { Briefing, HintButton } from "./briefing";
import { ChallengeDetails } from "./challenge-details";
import { CloseUpButton } from "./close-up-button";
import { GoalList } from "./goal-list";
import { Outcome } from "./outcome";
import { runCommands } from "./run-commands";

export function ChallengePanel({ editor }: { editor: Editor }) {
  const [info, attempt] = [editor.session.game.challenge.value, editor.session.game.attempt.value];
  return info && attempt ? <Panel editor={editor} info={info} attempt={attempt} /> : null;
}

interface Props {
  editor: Editor;
  info: ChallengeInfo;
  attempt: Attempt;
}

function Panel({ editor, info, attempt }: Props) {
  const { session } = editor;
  const { challenge } = info;
  const followed = useSignal<ChallengeRecord>();
  const hint = useSignal<number>();
  useMount((unmounted) => {
    followAttempts(session, followed, unmounted);
    extendEditor(editor, info, unmounted);
  });

  // A pattern in hand would lie over the run.
  useLayoutEffect(() => {
    if (attempt.phase === "running") editor.floating.dismiss();
  }, [attempt.phase]);

  const record = followed.value;
  const { main, step, reset } = runCommands(editor);
  const isOver = attempt.phase === "won" || attempt.phase === "lost";
  const hasWon = attempt.phase === "won";
  const onward = attempt.best === null ? undefined : onwardCommand(editor, info);
  const watch = watchCommand(editor, record);

  return (
    <section class="game-panel challenge" aria-label="Challenge" data-phase={attempt.phase}>
      <div class="challenge-words" aria-live="polite">
        <Briefing challenge={challenge} hint={hint} isCovered={isOver} />
        {isOver && <Outcome challenge={challenge} attempt={attempt} record={record} />}
      </div>
      <GoalList info={info} attempt={attempt} palette={session.palette.value} />
      {hasWon ? (
        <div class="challenge-row">
          {onward && <LabelledButton command={main} />}
          {watch && <LabelledButton command={watch} />}
        </div>
      ) : (
        <Allowances editor={editor} challenge={challenge} used={attempt.used} />
      )}
      <div class="challenge-row run-row">
        <LabelledButton command={(hasWon && onward) || main} class="button primary" />
        {!hasWon && (
          <>
            <CommandButton command={step} />
            {attempt.phase === "running" ? (
              <CommandButton command={reset} />
            ) : (
              <HintButton
                count={challenge.hints.length}
                hint={hint}
                onShow={isOver ? reset.run : undefined}
              />
            )}
          </>
        )}
      </div>
      <ChallengeDetails
        editor={editor}
        info={info}
        attempt={attempt}
        record={record}
        commands={hasWon ? [] : [onward, watch].filter((it) => it !== undefined)}
      />
      <CloseUpButton editor={editor} />
    </section>
  );
}

/** Space runs, Escape goes back to placing, and the digits choose only what may be placed. */
function extendEditor(editor: Editor, { challenge }: ChallengeInfo, stop: AbortSignal): void {
  const { palette } = editor.session;
  const extension = {
    title: "Challenge",
    commands: () => [runCommands(editor).main],
    wayOut() {
      const { disabled, run } = runCommands(editor).reset;
      return disabled ? undefined : run;
    },
    offers: (number: number) =>
      number === 0 ||
      challenge.allow.some(({ species }) => species === palette.value?.species[number]?.name),
  };
  editor.extensions.add(extension, stop);
}

/** Where a win leads. A pupil's copy leads nowhere. */
function onwardCommand(editor: Editor, { id, creation }: ChallengeInfo): Command | undefined {
  const { session, tasks, hostingDialog } = editor;
  if (session.world.value?.class) return undefined;
  if (creation) {
    const run = () => navigate("/gallery?show=challenges");
    return { label: "More challenges", icon: ArrowRight, run };
  }
  if (id) {
    const open = async () => {
      const next = nextChallenge(await fetchCampaign(), id)?.id;
      return next ? openChallenge(next) : navigate("/challenges");
    };
    return { label: "Next challenge", icon: ArrowRight, run: () => tasks.run("Opening", open) };
  }
  if (session.role.value === "viewer" || whyNotPublishChallenge(session.game.attempt.value))
    return undefined;
  return {
    label: "Share this challenge",
    icon: Share2,
    run: () => (hostingDialog.value = "publish"),
  };
}

function watchCommand({ session }: Editor, record?: ChallengeRecord): Command | undefined {
  const solution = record?.solution;
  if (!solution) return undefined;
  return {
    label: "Watch the best",
    icon: Eye,
    disabled: !session.canEdit.value,
    run: () => session.submit({ type: "demonstrate", solution }),
  };
}
