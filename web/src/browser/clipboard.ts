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
