import type { Fix, Loophole } from "../../social/loopholes";
import { Advice } from "../common/advice";

export function LoopholeAdvice({ of, onFix }: { of?: Loophole; onFix(fix: Fix): void }) {
  if (!of) return null;
  return (
    <Advice action={of.action} onAction={() => onFix(of.fix)}>
      {of.text}
    </Advice>
  );
}
