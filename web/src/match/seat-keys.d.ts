import "../browser/storage";

declare module "../browser/storage" {
  interface HeldKeys {
    seat?: string;
    invitation?: string;
  }
}
