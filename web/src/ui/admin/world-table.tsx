import { useSignal } from "@preact/signals";
import { LifeBuoy, Trash, Users } from "lucide-preact";
import { adminKey } from "../../net/admin-key";
import { deleteWorld } from "../../net/api";
import { fetchOverview, recoverWorld } from "../../net/hosting";
import { ACCESS, type Overview, type WorldLoad, type WorldStatus } from "../../protocol/generated";
import { labelOf } from "../../protocol/unknown-values";
import { enterWorld, forgetWorld, type RecentWorld } from "../../world/recent-worlds";
import { CommandButton } from "../common/command-button";
import { DeleteWorld } from "../common/delete-world";
import { Failure } from "../common/failure";
import { formatBytes, formatDuration, formatSize } from "../common/format";
import { useAction } from "../common/hooks";
import { Link } from "../common/link";
import { SearchField } from "../common/search-field";
import { ShowMore } from "../common/show-more";
import { useLiveList } from "../common/use-live-list";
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
  const inspected = useSignal<WorldStatus>();
  const deleting = useSignal<RecentWorld>();
  const restored = useSignal<string>();
  const { busy, failure, run } = useAction();
  const search = useSignal("");
  const wanted = search.value || undefined;
  const { list, search: answered } = useLiveList(search.value, async (after, limit) => {
    const { worlds, next } = await fetchOverview(adminKey(), { search: wanted, after, limit });
    return { items: worlds.map((world) => ({ ...world, id: world.status.id })), next };
  });
  const worlds = list.items.value;
  // The dialog stays open if its world moves to a page that is not shown.
  const moderated = worlds?.find(({ id }) => id === inspected.value?.id)?.status ?? inspected.value;
  const toDelete = deleting.value;

  const remove = async (id: string) => {
    await run(() => deleteWorld(id).then(() => forgetWorld(id)));
    onChange();
    await list.refresh();
  };
  const deleteButton = (world: RecentWorld) => (
    <CommandButton
      command={{ label: "Delete", icon: Trash, run: () => (deleting.value = world) }}
    />
  );

  return (
    <section aria-label="Worlds">
      <div class="list-heading">
        <h2>Worlds</h2>
        <SearchField
          label="Search worlds"
          placeholder="Search by name"
          search={search.value}
          onSearch={(text) => (search.value = text)}
        />
      </div>
      <Failure text={failure} />
      <ShowMore list={list}>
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
            {worlds?.map((world) => {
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
                      command={{
                        label: "People",
                        icon: Users,
                        run: () => (inspected.value = world.status),
                      }}
                    />
                    {deleteButton({ id, name })}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
        {answered && worlds?.length === 0 && <p class="message">No world matches “{answered}”.</p>}
      </ShowMore>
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
