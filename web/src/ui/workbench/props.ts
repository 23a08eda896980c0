import type { ComponentChildren } from "preact";
import type { Workbench } from "../../workbench/workbench";

export interface PartProps {
  workbench: Workbench;
  children?: ComponentChildren;
}
