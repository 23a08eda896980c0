// nginx and Caddy, run with the files in deploy/ and changed only to fit on loopback.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, stopProgram } from "./programs";

/** Longer than the server's pings are apart. The guide's own is 60. */
export const IDLE_SECONDS = Number(process.env.PROXY_IDLE_SECONDS ?? 20);

/** What the files for serving under a path ask for. */
export const LOGIN = { username: "friends", password: "open-sesame" };

/** By bcrypt at its lowest cost, as the usual one takes a second. */
const PASSWORD_HASH = "$2b$04$Lifepoo1Lifepoo1LifepetHsyzD30yqX79K7hfaOArh6GvkBMZe2";

/** At the root of a site, or under `/life/` with a password. */
type Layout = "root" | "path";

function edited(file: string, changes: Record<string, string>): string {
  let text = readFileSync(join("../deploy", file), "utf8");
  for (const [from, to] of Object.entries(changes)) {
    if (!text.includes(from)) throw new Error(`${file} has no ${from}`);
    text = text.replaceAll(from, () => to);
  }
  return text;
}

export class Proxies {
  private readonly folder = mkdtempSync(join(tmpdir(), "lifepool-proxies-"));
  private readonly children: ChildProcess[] = [];

  constructor(private readonly upstream: string) {
    const files = ["-keyout", "key.pem", "-out", "certificate.pem"];
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"];
    execFileSync("openssl", [...request, ...files], { cwd: this.folder, stdio: "ignore" });
  }

  /** Returns its origin. */
  async nginx(layout: Layout = "root"): Promise<string> {
    const port = await freePort();
    const users = join(this.folder, "users");
    writeFileSync(users, `${LOGIN.username}:{PLAIN}${LOGIN.password}\n`);
    const site = edited(layout === "root" ? "nginx.conf" : "path.nginx.conf", {
      ...(layout === "path" && { "/etc/nginx/lifepool.htpasswd": users }),
      "listen 443": `listen 127.0.0.1:${port}`,
      "/etc/ssl/lifepool": this.folder,
      "127.0.0.1:7878": this.upstream,
      "timeout 60s": `timeout ${IDLE_SECONDS}s`,
    });
    const kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    const scratch = kinds.map((kind) => `${kind}_temp_path ${kind};`).join("\n");
    const main = "daemon off; master_process off; pid pid; error_log stderr; events {}";
    this.run("nginx", `${main}\nhttp { access_log off;\n${scratch}\n${site} }`, (file) => [
      "-e",
      "stderr",
      "-p",
      this.folder,
      "-c",
      file,
    ]);
    return `https://localhost:${port}`;
  }

  async caddy(layout: Layout = "root"): Promise<string> {
    const origin = `https://localhost:${await freePort()}`;
    const certificate = `tls ${this.folder}/certificate.pem ${this.folder}/key.pem`;
    const site = edited(layout === "root" ? "Caddyfile" : "path.Caddyfile", {
      "localhost} {\n": `localhost} {\n\tbind 127.0.0.1\n\t${certificate}\n`,
    });
    const env = {
      LIFEPOOL_DOMAIN: origin,
      LIFEPOOL_UPSTREAM: this.upstream,
      LIFEPOOL_PASSWORD_HASH: PASSWORD_HASH,
    };
    const options = "{\nadmin off\nauto_https off\n}\n";
    this.run(
      "caddy",
      options + site,
      (file) => ["run", "--adapter", "caddyfile", "--config", file],
      env,
    );
    return origin;
  }

  async stop(): Promise<void> {
    for (const child of this.children) await stopProgram(child, "SIGKILL");
    rmSync(this.folder, { recursive: true });
  }

  private run(name: string, config: string, flags: (file: string) => string[], env = {}): void {
    const file = join(this.folder, `${name}.conf`);
    writeFileSync(file, config);
    const options = { env: { PATH: process.env.PATH, HOME: this.folder, ...env } };
    this.children.push(spawn(name, flags(file), { ...options, stdio: "ignore" }));
  }
}
