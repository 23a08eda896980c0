import { useLoaded } from "../common/hooks";

/** Scanners want this many light modules around the code. */
const QUIET_ZONE = 4;

export function QrCode({ text }: { text: string }) {
  const { loaded: module } = useLoaded(() => import("./qr-encoder"));
  // If it cannot be loaded, there is still the link.
  if (!module) return <div class="qr" />;

  const { size, data } = module.encode(text, { ecc: "M", border: QUIET_ZONE });
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" role="img" aria-label="QR code of the link" viewBox={`0 0 ${size} ${size}`}>
      <rect width={size} height={size} fill="#fff" />
      <path d={modules.join("")} />
    </svg>
  );
}
