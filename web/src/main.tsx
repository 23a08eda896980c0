import { render } from "preact";
import { route } from "./browser/route";
import "./styles/index.css";
import { LobbyPage } from "./ui/lobby/lobby-page";
import { WorldPage } from "./ui/world/world-page";

function App() {
  const { worldId, visit } = route.value;
  return worldId ? <WorldPage key={visit} worldId={worldId} /> : <LobbyPage />;
}

render(<App />, document.getElementById("app") ?? document.body);
