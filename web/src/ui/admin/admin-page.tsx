import { LogOut } from "lucide-preact";
import { underRoot } from "../../browser/root";
import type { Gauge } from "../../protocol/generated";
import "../../styles/admin.css";
import { Failure } from "../common/failure";
import { formatDuration } from "../common/format";
import { useTitle } from "../common/hooks";
import { Link } from "../common/link";
import { GalleryReviewSection } from "./gallery-review";
import { SignIn } from "./sign-in";
import { useOverview } from "./use-overview";
import { WorldTable } from "./world-table";

/** The share of a limit from which its gauge warns. */
const NEARLY_FULL = 0.8;

/** How the whole server is doing. */
export function AdminPage() {
  const { isSignedIn, overview, failure, signIn, signOut, refresh } = useOverview();
  useTitle("Admin");
  return (
    <main class="lobby admin">
      <header>
        <img src={underRoot("/favicon.svg")} alt="" />
        <div>
          <h1>Admin</h1>
          {overview && <p>The server has run for {formatDuration(overview.uptime_seconds)}.</p>}
        </div>
        <Link href="/" class="button">
          Lobby
        </Link>
        {isSignedIn && (
          <button type="button" class="button" onClick={signOut}>
            <LogOut /> Sign out
          </button>
        )}
      </header>
      {isSignedIn ? <Failure text={failure} /> : <SignIn failure={failure} onKey={signIn} />}
      {overview && (
        <>
          <section aria-label="Limits">
            <h2>Limits</h2>
            <ul class="gauges">
              {overview.gauges.map((gauge) => (
                <GaugeTile key={gauge.label} {...gauge} />
              ))}
            </ul>
          </section>
          <GalleryReviewSection />
          <WorldTable overview={overview} onChange={refresh} />
        </>
      )}
    </main>
  );
}

function GaugeTile({ label, setting, used, limit }: Gauge) {
  return (
    <li class={used >= limit * NEARLY_FULL ? "warning" : undefined}>
      <h3>{label}</h3>
      <p>
        <b>{used.toLocaleString()}</b> of {limit.toLocaleString()}
      </p>
      <progress aria-label={label} value={used} max={limit} />
      <code class="note">--{setting}</code>
    </li>
  );
}
