import { useSignal } from "@preact/signals";
import { LifeBuoy, Trash, Users } from "lucide-preact";
import { deleteWorld } from "../../net/api";
import { recoverWorld } from "../../net/hosting";
import { ACCESS, type Overview, type WorldLoad } from "../../protocol/generated";
import { labelOf } from "../../protocol/unknown-values";
import { enterWorld, forgetWorld, type RecentWorld } from "../../world/recent-worlds";
import { CommandButton } from "../common/command-button";
import { DeleteWorld } from "../common/delete-world";
import { Failure } from "../common/failure";
import { formatBytes, formatDuration, formatSize } from "../common/format";
import { useAction } from "../common/hooks";
import { Link } from "../common/link";
import { PeopleDialog } from "../social/people-dialog";

const COLUMNS: Record<string, (world: WorldLoad) => string> = {
  Players: ({ status }) => status.players.toLocaleString(),
  Load: ({ loaded, cpu_percent }) => (loaded ? `${cpu_percent.toFixed(1)}%` : "asleep"),
  Memory: ({ memory_bytes }) => formatBytes(memory_bytes),
  Disk: ({ disk_bytes }) => formatBytes(disk_bytes),
  "Last visit": ({ status, last_visit }) =>
    status.players > 0 ? "now" : `${formatDuration(Date.now() / 1000 - last_visit)} ago`,
};

export function WorldTable({ overview, onChange }: { overview: Overview; onChange(): void }) {
  const inspected = useSignal<string>();
  const deleting = useSignal<RecentWorld>();
  const restored = useSignal<string>();
  const { busy, failure, run } = useAction();
  const moderated = overview.worlds.find(({ status }) => status.id === inspected.value)?.status;
  const toDelete = deleting.value;

  const remove = async (id: string) => {
    await run(() => deleteWorld(id).then(() => forgetWorld(id)));
    onChange();
  };
  const deleteButton = (world: RecentWorld) => (
    <CommandButton
      command={{ label: "Delete", icon: Trash, run: () => (deleting.value = world) }}
    />
  );

  return (
    <section aria-label="Worlds">
      <h2>Worlds</h2>
      <Failure text={failure} />
      <table>
        <thead>
          <tr>
            {["World", ...Object.keys(COLUMNS), "Manage"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {overview.damaged.map((id) => (
            <tr key={id}>
              <th scope="row" colSpan={Object.keys(COLUMNS).length + 1}>
                {id} <p class="note warning">This world cannot be read.</p>
                <button
                  type="button"
                  class="button"
                  disabled={busy}
                  onClick={() => run(async () => enterWorld(await recoverWorld(id)))}
                >
                  <LifeBuoy /> Recover what can be saved
                </button>
              </th>
              <td class="manage">{deleteButton({ id, name: id })}</td>
            </tr>
          ))}
          {overview.worlds.map((world) => {
            const { id, name, edges, access, unlisted, not_saved } = world.status;
            return (
              <tr key={id}>
                <th scope="row">
                  <Link href={`/w/${id}`} class="world-name">
                    <bdi>{name}</bdi>
                  </Link>
                  <p class="note">
                    {formatSize(world.status, edges === "endless")} · {labelOf(ACCESS, access)}
                    {unlisted && access !== "private" && " · Unlisted"}
                  </p>
                  {not_saved && <p class="note warning">Not saved: {not_saved}</p>}
                  {restored.value === id && (
                    <p class="note" role="status">
                      The snapshot was restored. To undo that, open the world.
                    </p>
                  )}
                </th>
                {Object.entries(COLUMNS).map(([heading, textOf]) => (
                  <td key={heading} data-heading={heading}>
                    {textOf(world)}
                  </td>
                ))}
                <td class="manage">
                  <CommandButton
                    command={{ label: "People", icon: Users, run: () => (inspected.value = id) }}
                  />
                  {deleteButton({ id, name })}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {moderated && (
        <PeopleDialog
          worldId={moderated.id}
          access={moderated.access}
          onRestored={() => {
            restored.value = moderated.id;
            inspected.value = undefined;
          }}
          onClose={() => (inspected.value = undefined)}
        />
      )}
      {toDelete && (
        <DeleteWorld
          name={toDelete.name}
          onConfirm={() => remove(toDelete.id)}
          onClose={() => (deleting.value = undefined)}
        />
      )}
    </section>
  );
}
