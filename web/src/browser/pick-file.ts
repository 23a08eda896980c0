/** Opens the system's file picker. `use` is not called if the player picks nothing. */
export function pickFile(use: (file: File) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}
