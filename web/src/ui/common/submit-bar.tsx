import "../../styles/submit-bar.css";
import { Failure } from "./failure";

interface Props {
  label: string;
  busy: boolean;
  failure: string;
}

/** The end of a dialog's form. It stays in view where the form is taller than the screen. */
export function SubmitBar({ label, busy, failure }: Props) {
  return (
    <div class="submit-bar">
      <Failure text={failure} />
      <button type="submit" class="button primary" disabled={busy}>
        {label}
      </button>
    </div>
  );
}
