import { render } from "preact";
import { route } from "./browser/route";
import "./styles/index.css";
import { LazyAdminPage } from "./ui/admin/lazy-admin-page";
import { EmbedPage } from "./ui/embed/embed-page";
import { LobbyPage } from "./ui/lobby/lobby-page";
import { WorldPage } from "./ui/world/world-page";

function App() {
  const at = route.value;
  switch (at.page) {
    case "world":
      return <WorldPage key={at.visit} worldId={at.worldId} />;
    case "embed":
      return <EmbedPage key={at.visit} worldId={at.worldId} />;
    case "admin":
      return <LazyAdminPage key={at.visit} />;
    case "lobby":
      return <LobbyPage />;
  }
}

render(<App />, document.getElementById("app") ?? document.body);
