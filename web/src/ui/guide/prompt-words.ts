import { keyCaps } from "../../browser/shortcut";
import { isTouchDevice } from "../../browser/touch";
import { speciesCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import type { Prompt } from "../../guide/prompts";
import { CONTROLS } from "../../protocol/generated-controls";

interface Words {
  title: string;
  text: string;
  /** Selects the control that is meant. Without one, the world is. */
  target?: string;
}

export function wordsFor(prompt: Prompt, editor: Editor): Words {
  const { guide, toolbox, session } = editor;
  const isTouch = isTouchDevice();
  const press = isTouch ? "Tap" : "Click";
  const shape = session.palette.value?.hexagonal ? "hexagon" : "square";
  const whatThisIs = `Every ${shape} here is a cell that follows a few simple rules, and together they come alive.`;
  const orKey = (shortcut?: string) =>
    isTouch || !shortcut ? "" : `, or press ${keyCaps(shortcut)}`;

  switch (prompt) {
    case "paint": {
      const how = isTouch ? "Two fingers move and zoom." : "No mouse? Use the arrow keys and X.";
      // With the world's description right below it, that would be too much to read.
      const isBrief = editor.introduction.value === "due";
      return {
        title: isTouch ? "Paint with your finger" : "Drag to paint",
        text: isBrief ? how : `${whatThisIs} ${how}`,
      };
    }
    case "flood": {
      const water = speciesCommands(editor)[guide.water.value];
      if (toolbox.active.value.species === guide.water.value) {
        return { title: "Let it loose", text: `${press} or drag in any open space.` };
      }
      const name = water?.label.replace(/^./, (first) => first.toUpperCase());
      return {
        title: "Now start a flood",
        text: `${press} ${name}${orKey(water?.shortcut)}.`,
        target: `.dock .species:nth-of-type(${guide.water.value + 1})`,
      };
    }
    case "undo": {
      const { label, shortcut } = CONTROLS.undo;
      const target = `.rail [aria-label="${label}"]`;
      const how = `${press} ${label}${orKey(shortcut)}.`;
      if (guide.outcome.value === "partly undone") {
        return { title: "Once more", text: "Each undo takes back one stroke.", target };
      }
      return guide.sinceFlood.value.length > 0
        ? { title: "Now take it back", text: `Watch it spread first. ${how}`, target }
        : { title: "Changed your mind?", text: `${how} All that you caused goes too.`, target };
    }
    case "invite":
      return {
        title: "Bring a friend",
        text: `${press} ${CONTROLS.share.label} and send the link. You will see each other paint.`,
        target: ".share",
      };
    case "own world":
      return session.canPaint.value
        ? { title: "Want one to yourself?", text: "There you can try anything, even a flood." }
        : { title: "You are watching a living world", text: whatThisIs };
  }
}
