export function Avatar({ of: { name, color } }: { of: { name: string; color: string } }) {
  const [initial] = name;
  return (
    <span class="avatar" style={{ "--color": color }} aria-hidden="true">
      {initial}
    </span>
  );
}
