import open from "open";

/** The address is printed too, so a machine without a browser loses nothing. */
export const openBrowser = (url: string): Promise<unknown> =>
  open(url).then(
    (child) => child.on("error", () => undefined),
    () => undefined,
  );
