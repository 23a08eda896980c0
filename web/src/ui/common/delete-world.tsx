import { Confirm } from "./confirm";

export function DeleteWorld({ name, ...on }: { name: string; onConfirm(): void; onClose(): void }) {
  return (
    <Confirm
      title="Delete this world?"
      text={
        <>
          “<bdi>{name}</bdi>” will be gone for everyone, with its history and saves. This cannot be
          undone.
        </>
      }
      action="Delete for good"
      {...on}
    />
  );
}
