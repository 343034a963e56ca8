import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./definitions.ts";

/** The licence of every package that one of these bundled files belongs to. */
export function licenceNotices(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (name: string): string => readFileSync(join(repository, folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
    const texts = readdirSync(join(repository, folder)).filter((file) =>
      /^(licen[cs]e|notice|third-party)/i.test(file),
    );
    return [`${name!} ${version!} (${license!})`, ...texts.map(read)].join("\n\n").trim();
  });
  return `${[...new Set(notices)].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
