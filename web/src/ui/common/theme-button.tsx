import { Moon, Sun } from "lucide-preact";
import { isOn, turn } from "../../browser/view-settings";

export function ThemeButton() {
  const isLight = isOn("light");
  return (
    <button type="button" class="button quiet" onClick={() => turn("light", !isLight)}>
      {isLight ? <Moon /> : <Sun />} {isLight ? "Dark theme" : "Light theme"}
    </button>
  );
}
