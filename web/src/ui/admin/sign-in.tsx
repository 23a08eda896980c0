import { KeyRound } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";
import { Message } from "../common/message";

type Props = { failure?: string; onKey(key: string): Promise<void> };

export function SignIn({ failure, onKey }: Props) {
  const { busy, run } = useAction();
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    void run(() => onKey(String(new FormData(event.currentTarget).get("key")).trim()));
  };
  return (
    <Message
      icon={KeyRound}
      title="This page takes the admin key"
      text="The server printed it when it first started, unless it was given one in LIFEPOOL_ADMIN_KEY."
    >
      <form class="name-form" onSubmit={submit}>
        <input type="password" name="key" aria-label="Admin key" placeholder="Admin key" required />
        <button type="submit" class="button primary" disabled={busy}>
          Sign in
        </button>
      </form>
      <Failure text={failure} />
    </Message>
  );
}
