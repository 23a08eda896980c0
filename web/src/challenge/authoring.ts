import { computed, signal } from "@preact/signals";
import type { Challenge } from "../protocol/generated";

/** The challenge that is being made in the world on show, while its panel is open. */
export const authoring = signal<Challenge>();

export const isAuthoring = computed(() => authoring.value !== undefined);
