/** Copies a field's text, and tells whether that worked. The text stays selected either way. */
export async function copyField(field: HTMLInputElement): Promise<boolean> {
  field.focus();
  field.select();
  // Plain http at a LAN address, which is how friends join, has no `navigator.clipboard`.
  if (!window.isSecureContext) return document.execCommand("copy");
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}

/** Copies text that is not on show. Its field goes beside `button`, as a dialog blocks the rest. */
export async function copyUnseen(text: string, button: HTMLElement): Promise<boolean> {
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  Object.assign(field.style, { position: "fixed", top: "0", width: "1px", opacity: "0" });
  button.after(field);
  const worked = await copyField(field);
  field.remove();
  button.focus();
  return worked;
}
