import { isOn, turn } from "../../sight/settings";

export function ViewPanel() {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={isOn("colorBlind")}
        onChange={({ currentTarget }) => turn("colorBlind", currentTarget.checked)}
      />
      Colour-blind palette
    </label>
  );
}
