// Cells that the server runs for this player alone. Nothing in the world changes.

import type { Experiment, ExperimentRun, Identification } from "../protocol/generated";
import { post, requestOf } from "./api";

export async function runExperiment(worldId: string, what: Experiment): Promise<ExperimentRun> {
  return (await requestOf(worldId, "/try", post(what))).json();
}

export async function identify(worldId: string, body: string): Promise<Identification> {
  return (await requestOf(worldId, "/identify", { method: "POST", body })).json();
}
