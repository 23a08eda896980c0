import { useSignal } from "@preact/signals";
import { KeyRound } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { Failure } from "../common/failure";
import { Message } from "../common/message";

export function SignIn({
  failure,
  onKey,
}: {
  failure?: string;
  onKey(key: string): Promise<void>;
}) {
  const busy = useSignal(false);
  const submit = async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    busy.value = true;
    await onKey(String(new FormData(event.currentTarget).get("key")).trim());
    busy.value = false;
  };
  return (
    <Message
      icon={KeyRound}
      title="This page takes the admin key"
      text="The server printed it when it first started, unless it was given one in LIFEPOOL_ADMIN_KEY."
    >
      <form class="name-form" onSubmit={submit}>
        <input type="password" name="key" aria-label="Admin key" placeholder="Admin key" required />
        <button type="submit" class="button primary" disabled={busy.value}>
          Sign in
        </button>
      </form>
      <Failure text={failure} />
    </Message>
  );
}
