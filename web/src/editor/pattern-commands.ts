import {
  BookmarkPlus,
  Check,
  ClipboardPaste,
  Copy,
  Crop,
  Download,
  FlipHorizontal2,
  FlipVertical2,
  FolderOpen,
  Layers2,
  LibraryBig,
  Maximize,
  Move,
  RotateCw,
  Scissors,
  SquareX,
  X,
} from "lucide-preact";
import { pickFile } from "../browser/files";
import { wholeOf } from "../protocol/area";
import { clockwise, leftToRight, type Turn, topToBottom } from "../protocol/orientation";
import { type Command, toggling } from "./command";
import type { Editor, PatternDialog } from "./editor";
import { select } from "./tools/select";

export function selectionCommands(editor: Editor) {
  const { selection, session } = editor;
  const none = !selection.area.value;
  const disabled = none || !session.canPaint.value;
  const clearing = (outside: boolean) => ({ disabled, run: () => selection.clear({ outside }) });
  // The event that this sets off is the one way to the system's clipboard that plain http has.
  const copying = (cut: boolean) => ({
    native: true,
    disabled: cut ? disabled : none,
    run: () => document.execCommand(cut ? "cut" : "copy") || selection.copy({ cut }),
  });
  return {
    all: {
      label: "Select all",
      shortcut: "Ctrl+A",
      icon: Maximize,
      run() {
        editor.chooseTool(select);
        selection.set(wholeOf(session.scene.size.value));
      },
    },
    cut: { label: "Cut", shortcut: "Ctrl+X", icon: Scissors, ...copying(true) },
    copy: { label: "Copy", shortcut: "Ctrl+C", icon: Copy, ...copying(false) },
    paste: {
      label: "Paste",
      shortcut: "Ctrl+V",
      native: true,
      icon: ClipboardPaste,
      disabled: !session.canPaint.value,
      run() {
        if (selection.copied.value) editor.importer.take(selection.copied.value);
        else editor.dialog.value = "library";
      },
    },
    move: {
      label: "Lift and move",
      shortcut: "V",
      icon: Move,
      disabled,
      run: () => selection.lift(),
    },
    clearInside: { label: "Clear inside", shortcut: "Delete", icon: SquareX, ...clearing(false) },
    clearOutside: {
      label: "Clear outside",
      shortcut: "Shift+Delete",
      icon: Crop,
      ...clearing(true),
    },
  } satisfies Record<string, Command>;
}

/** These act on the floating pattern, and lift the selection to get one. */
export function turnCommands({ selection, floating, session }: Editor) {
  const turning = (turn: Turn) => ({
    disabled: !session.canPaint.value || !(selection.area.value || floating.pattern.value),
    run: () => selection.lift().then((floats) => floats && floating.turn(turn)),
  });
  return {
    rotate: { label: "Rotate", shortcut: "Shift+R", icon: RotateCw, ...turning(clockwise) },
    flipAcross: {
      label: "Flip left to right",
      shortcut: "Shift+H",
      // These icons are named for the line that they mirror in.
      icon: FlipVertical2,
      ...turning(leftToRight),
    },
    flipDown: {
      label: "Flip top to bottom",
      shortcut: "Shift+V",
      icon: FlipHorizontal2,
      ...turning(topToBottom),
    },
  } satisfies Record<string, Command>;
}

export function floatingCommands({ floating, settings, session }: Editor) {
  const disabled = !floating.pattern.value || !session.canPaint.value;
  return {
    replace: {
      label: "Replace what is under it",
      shortcut: "Shift+P",
      icon: Layers2,
      ...toggling(settings.replace),
    },
    place: {
      label: "Place",
      shortcut: "Enter",
      icon: Check,
      disabled,
      run: () => floating.place(),
    },
    dismiss: {
      label: "Put away",
      shortcut: "Esc",
      icon: X,
      disabled,
      run: () => floating.dismiss(),
    },
  } satisfies Record<string, Command>;
}

export function fileCommands(editor: Editor) {
  const { session, selection, floating, importer } = editor;
  const isViewer = session.role.value === "viewer";
  const opening = (dialog: PatternDialog, disabled = false) => ({
    disabled,
    run() {
      editor.closeDrawer();
      editor.dialog.value = dialog;
    },
  });
  const nothingToKeep = isViewer || !(selection.area.value || floating.pattern.value);
  return {
    library: { label: "Library", shortcut: "Q", icon: LibraryBig, ...opening("library", isViewer) },
    open: {
      label: "Open a file",
      shortcut: "Ctrl+O",
      icon: FolderOpen,
      disabled: isViewer,
      run: () => pickFile((file) => importer.take(file)),
    },
    keep: {
      label: "Keep as a stamp",
      shortcut: "Shift+S",
      icon: BookmarkPlus,
      ...opening("keep", nothingToKeep),
    },
    export: { label: "Export", shortcut: "Shift+E", icon: Download, ...opening("export") },
  } satisfies Record<string, Command>;
}
