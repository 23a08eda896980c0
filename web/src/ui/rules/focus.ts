/** Moves the focus to a part of the rule editor, once the change that makes it has been drawn. */
export function focusSoon(selector: string): void {
  requestAnimationFrame(() => {
    const target = document.querySelector<HTMLElement>(`.rule-editor ${selector}`);
    target?.focus();
    if (target instanceof HTMLInputElement) target.select();
  });
}
