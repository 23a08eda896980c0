import { pickFiles } from "../browser/files";
import type { Editor, PatternDialog } from "../editor/editor";
import { select } from "../editor/tools/select";
import { CONTROLS } from "../protocol/generated-controls";
import { clockwise, leftToRight, type Turn, topToBottom } from "../protocol/orientation";
import { type Command, toggling } from "./command";

export function selectionCommands(editor: Editor) {
  const { selection, copier, session } = editor;
  const disabled = !selection.area.value || !session.canPaint.value;
  const clearing = (outside: boolean) => ({ disabled, run: () => selection.clear({ outside }) });
  // The event that this sets off is the one way to the system's clipboard that plain http has.
  const copying = (cut: boolean) => ({
    native: true,
    disabled: !copier.hasSomething.value || (cut && !session.canPaint.value),
    run: () => document.execCommand(cut ? "cut" : "copy") || copier.copy({ cut }),
  });
  return {
    all: {
      ...CONTROLS.selectAll,
      run() {
        editor.toolbox.choose(select);
        selection.selectAll();
      },
    },
    cut: { ...CONTROLS.cut, ...copying(true) },
    copy: { ...CONTROLS.copy, ...copying(false) },
    paste: {
      ...CONTROLS.paste,
      native: true,
      disabled: !session.canPaint.value,
      run() {
        if (copier.copied.value) editor.importer.take(copier.copied.value);
        else editor.dialog.value = "library";
      },
    },
    move: { ...CONTROLS.lift, disabled, run: () => editor.floating.lift() },
    clearInside: { ...CONTROLS.clearInside, ...clearing(false) },
    clearOutside: { ...CONTROLS.clearOutside, ...clearing(true) },
  } satisfies Record<string, Command>;
}

/** These act on the floating pattern, and lift the selection to get one. */
export function turnCommands({ selection, floating, session }: Editor) {
  const turning = (turn: Turn) => ({
    disabled: !session.canPaint.value || !(selection.area.value || floating.pattern.value),
    run: () => floating.lift() && floating.turn(turn),
  });
  return {
    rotate: { ...CONTROLS.rotate, ...turning(clockwise) },
    flipAcross: { ...CONTROLS.flipAcross, ...turning(leftToRight) },
    flipDown: { ...CONTROLS.flipDown, ...turning(topToBottom) },
  } satisfies Record<string, Command>;
}

export function floatingCommands({ floating, settings, session }: Editor) {
  const disabled = !floating.pattern.value || !session.canPaint.value;
  return {
    replace: { ...CONTROLS.replace, ...toggling(settings.replace) },
    place: { ...CONTROLS.place, disabled, run: () => floating.place() },
    dismiss: { ...CONTROLS.dismiss, disabled, run: () => floating.dismiss() },
  } satisfies Record<string, Command>;
}

export function fileCommands(editor: Editor) {
  const { session, copier, importer } = editor;
  // In a private trial, a viewer may paste too.
  const isViewer = session.role.value === "viewer" && !session.trial.value;
  const opening = (dialog: PatternDialog, disabled = false) => ({
    disabled,
    run() {
      editor.closeDrawer();
      editor.dialog.value = dialog;
    },
  });
  const nothingToKeep = isViewer || !copier.hasSomething.value;
  return {
    library: { ...CONTROLS.library, ...opening("library", isViewer) },
    open: {
      ...CONTROLS.open,
      disabled: isViewer,
      run: () => pickFiles((files) => importer.takeFiles(files)),
    },
    keep: { ...CONTROLS.keep, ...opening("keep", nothingToKeep) },
    export: { ...CONTROLS.export, ...opening("export") },
  } satisfies Record<string, Command>;
}
