import { render } from "preact";
import { route } from "./browser/route";
import { followTheme } from "./browser/theme";
import { guardAgainstDoubleClicks } from "./input/double-click";
import "./styles/index.css";
import { lazy } from "./ui/common/lazy";
import { LobbyPage } from "./ui/lobby/lobby-page";
import { WorldPage } from "./ui/world/world-page";

const AdminPage = lazy(async () => (await import("./ui/admin/admin-page")).AdminPage);
const EmbedPage = lazy(async () => (await import("./ui/embed/embed-page")).EmbedPage);
const GalleryPage = lazy(async () => (await import("./ui/gallery/gallery-page")).GalleryPage);
const CreationPage = lazy(async () => (await import("./ui/gallery/creation-page")).CreationPage);
const CampaignPage = lazy(async () => (await import("./ui/challenge/campaign-page")).CampaignPage);
const MatchPage = lazy(async () => (await import("./ui/match/match-page")).MatchPage);
const JoinPage = lazy(async () => (await import("./ui/class/join-page")).JoinPage);
const TeachPage = lazy(async () => (await import("./ui/class/teach-page")).TeachPage);

function App() {
  const at = route.value;
  switch (at.page) {
    case "world":
      return <WorldPage key={at.visit} worldId={at.worldId} />;
    case "embed":
      return <EmbedPage key={at.visit} worldId={at.worldId} />;
    case "admin":
      return <AdminPage key={at.visit} />;
    case "gallery":
      return <GalleryPage key={at.visit} />;
    case "creation":
      return <CreationPage key={at.visit} id={at.creationId} />;
    case "challenges":
      return <CampaignPage key={at.visit} />;
    case "match":
      return <MatchPage key={at.visit} />;
    case "class":
      return <JoinPage key={at.visit} code={at.code} />;
    case "teach":
      return <TeachPage key={at.visit} code={at.code} />;
    case "lobby":
      return <LobbyPage />;
  }
}

// A stream must not show a dark page while the code of its overlay is on the way.
if (route.value.page === "embed") document.documentElement.dataset.embed = "transparent";
followTheme();
guardAgainstDoubleClicks();
// The page's own links are relative, and would lead elsewhere after each navigation.
for (const link of document.querySelectorAll<HTMLLinkElement>(
  "link[rel$=icon], link[rel=manifest]",
))
  link.setAttribute("href", new URL(link.href).pathname);
// With a proxy's password in the address, Chromium would run this script again for each lazy part.
const { username, password, origin, pathname, search, hash } = new URL(document.URL);
if (username || password) location.replace(origin + pathname + search + hash);
else render(<App />, document.getElementById("app") ?? document.body);
