import { expect, test } from "vitest";
import { pageAt } from "../../src/browser/address";
import { whyNotPublish } from "../../src/gallery/permission";
import { PAGE_SIZE, PagedList, type PageSource } from "../../src/net/paged-list";
import { type Creation, MAX_GALLERY_PAGE } from "../../src/protocol/generated";

/** Pages through `ids` as the server does, and sees later changes to them. */
function sourceOf(ids: string[]): PageSource<Creation> {
  return async (after, limit) => {
    const start = Number(after ?? 0);
    const end = start + Math.min(limit, MAX_GALLERY_PAGE);
    const creations = ids.slice(start, end).map((id) => ({ id }) as Creation);
    return { items: creations, next: end < ids.length ? String(end) : null };
  };
}

const numbered = (count: number) => Array.from({ length: count }, (_, number) => `c${number}`);
const idsIn = (list: PagedList<Creation>) => list.items.value?.map(({ id }) => id);

test("a list grows by pages, and shows a creation that comes on two of them once", async () => {
  const ids = numbered(PAGE_SIZE + 3);
  const list = new PagedList(sourceOf(ids));
  await list.refresh();
  expect(idsIn(list)).toEqual(numbered(PAGE_SIZE));
  ids.unshift("new");
  await list.more();
  expect(idsIn(list)).toEqual(numbered(PAGE_SIZE + 3));
  expect(list.next.value).toBeUndefined();
});

test("a refreshed list is as long as before, also beyond the server's largest page", async () => {
  const ids = numbered(3 * MAX_GALLERY_PAGE);
  const list = new PagedList(sourceOf(ids));
  for (let page = 0; page < 6; page++) await list.more();
  ids.shift();
  await list.refresh();
  expect(idsIn(list)).toEqual(ids.slice(0, 6 * PAGE_SIZE));
});

test("a page that fails keeps the earlier ones, and can be asked for again", async () => {
  const source = sourceOf(numbered(2 * PAGE_SIZE));
  let isDown = false;
  const list = new PagedList((...page) =>
    isDown ? Promise.reject(new Error("down")) : source(...page),
  );
  await list.refresh();
  isDown = true;
  await list.more();
  expect([idsIn(list), list.failure.value?.message]).toEqual([numbered(PAGE_SIZE), "down"]);
  isDown = false;
  await list.more();
  expect([idsIn(list), list.failure.value]).toEqual([numbered(2 * PAGE_SIZE), undefined]);
});

test("more that is asked for during a refresh comes after it, once", async () => {
  const list = new PagedList(sourceOf(numbered(4 * PAGE_SIZE)));
  await list.refresh();
  await Promise.all([list.refresh(), list.more(), list.more(), list.refresh()]);
  expect(idsIn(list)).toEqual(numbered(2 * PAGE_SIZE));
});

test("painters may publish a world, and a private one only its host may", () => {
  const roles = ["host", "editor", "viewer"] as const;
  expect(roles.filter((role) => !whyNotPublish(role, "watch"))).toEqual(["host", "editor"]);
  expect(roles.filter((role) => !whyNotPublish(role, "private"))).toEqual(["host"]);
});

test("links to the gallery and to a creation survive the end of a sentence", () => {
  for (const path of ["gallery", "gallery/", "gallery)."])
    expect(pageAt(path)).toEqual({ page: "gallery" });
  for (const path of ["gallery/tidal-sea", "gallery/tidal-sea)."])
    expect(pageAt(path)).toEqual({ page: "creation", creationId: "tidal-sea" });
});
