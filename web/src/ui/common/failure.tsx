/** Why what was asked for in a form did not happen. */
export function Failure({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <p class="note warning" role="alert">
      {text}
    </p>
  );
}
