import { Ban, Lock, type LucideIcon, RefreshCw, SearchX } from "lucide-preact";
import type { ErrorCode, Refusal } from "../../protocol/generated";
import { Link } from "../common/link";
import { Message } from "../common/message";

type Heading = { icon: LucideIcon; title: string };

const HEADINGS: Partial<Record<ErrorCode, Heading>> = {
  not_found: { icon: SearchX, title: "This link leads nowhere" },
  unauthorized: { icon: Lock, title: "This world is private" },
  unsupported_version: { icon: RefreshCw, title: "Reload this page to update it" },
};
const OTHERWISE: Heading = { icon: Ban, title: "The server turned you away" };

/** The page for a refusal that trying again would not change. */
export function Refused({ refusal }: { refusal: Refusal }) {
  return (
    <main class="refused">
      <Message {...(HEADINGS[refusal.error] ?? OTHERWISE)} text={refusal.message}>
        <Link href="/" class="button primary">
          See all worlds
        </Link>
      </Message>
    </main>
  );
}
