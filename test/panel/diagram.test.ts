import type { Route } from "playwright-core";
import { describe, expect, test } from "vitest";
import { shoot } from "../support/browser.ts";
import { openPanel } from "../support/panel.ts";
import { commitAll, git, trama as run } from "../support/projects.ts";
import { DRIFT, openShop, ORDER } from "../support/shop.ts";
import { CHROMIUM } from "../support/vscode-tools.ts";

const FILE = `.trama/model/${ORDER}`;

describe.skipIf(!CHROMIUM)("in Chromium", { timeout: 60_000 }, () => {
  test("it follows edits, keeps the viewport, and keeps the last good drawing of a broken file", async () => {
    const { root, change } = openShop();
    const { page, figure, enter } = await openPanel(root);
    await enter("Fulfilment", "Order");
    const viewport = () => page.locator("#sprotty svg > g").getAttribute("transform");
    const fitted = await viewport();
    await page.locator(".canvas").press("-");
    await expect.poll(viewport).not.toBe(fitted);
    const moved = await viewport();

    change(FILE, ["### Refunding", "### Lost\n\n### Refunding"]);
    await figure("Lost")
      .getByText(/warning/)
      .waitFor();
    expect(await viewport()).toBe(moved);
    change(FILE, ["### Lost", "### Lost (initial)\n\n### Found"]);
    await page.getByText("Showing the last good drawing.").waitFor();
    expect([await figure("Lost").count(), await figure("Found").count()]).toEqual([1, 0]);
    change(FILE, ["### Lost (initial)\n", ""]);
    await figure("Found").waitFor();
  });

  test("it follows a switch of branch, also to one without the open Machine or without a project", async () => {
    const { root, change, trama } = openShop();
    commitAll(root);
    git(root, "checkout", "-b", "changed");
    change(FILE, ["### Refunding", "### Lost\n\n### Refunding"]);
    await trama.taskNew({ title: "Found on a branch", refs: ["order/Lost"] });
    commitAll(root);
    git(root, "checkout", "-b", "smaller", "main");
    git(
      root,
      "rm",
      "-r",
      ".trama/model/fulfilment",
      ".trama/model/checkout/payment.md",
      ".trama/requirements",
    );
    commitAll(root);
    git(root, "checkout", "-b", "none", "main");
    git(root, "rm", "-r", ".trama");
    commitAll(root);
    git(root, "checkout", "main");

    const { page, figure, enter } = await openPanel(root);
    await enter("Fulfilment", "Order");
    for (const detour of ["main", "smaller", "none"]) {
      git(root, "checkout", detour);
      await figure("Lost").waitFor({ state: "detached" });
      await shoot(page, `branch-${detour}`);
      git(root, "checkout", "changed");
      await page.getByLabel("Search the Model").fill("Lost");
      await page.locator(".hits button", { hasText: "order/Lost" }).first().click();
      await page.locator(".side").getByText("Found on a branch").waitFor();
    }
    expect(git(root, "status", "--porcelain")).toBe("");
  });

  test("search finds a State, a parent folds, and Events are stepped through", async () => {
    const { page, press, figure } = await openPanel(openShop().root);
    await page.getByLabel("Search the Model").fill("Awaiting pickup");
    await page.locator(".hits button", { hasText: "order/Awaiting pickup" }).first().click();
    await page.locator('.selected[aria-label="Awaiting pickup"]').waitFor();

    await figure("Paid").press("Enter");
    await page.locator('.selected[aria-label="Paid"]').press("Enter");
    await figure("Packing").waitFor({ state: "detached" });
    await figure("Paid").dblclick();
    await figure("Packing").waitFor();

    for (const name of ["Step through", /^cart.CHECKED_OUT/, /^payment.CAPTURED/])
      await page.locator("button", { hasText: name }).click();
    await page.locator('.current[aria-label^="Packing"]').waitFor();
    expect(await page.locator(".side .choice code").allInnerTexts()).toContain("customer.CANCEL");
    await press("Back");
    await page.locator('.current[aria-label="Awaiting payment"]').waitFor();
  });

  test("when what is shown goes away, the panel moves up; the keyboard keeps its focus", async () => {
    const { root, trama } = openShop();
    const { page, figure } = await openPanel(root);
    for (const name of ["Fulfilment", "Delivery"]) {
      await figure(name).press("Enter");
      await page.locator(`.selected[aria-label="${name}"]`).press("Enter");
      await page.locator(".trail [aria-current=location]", { hasText: name }).waitFor();
      await page.locator(".canvas:focus").waitFor();
    }
    await figure("In transit").press("Enter");
    await page.locator(".side h2", { hasText: "In transit" }).waitFor();
    await trama.rename({ ref: "delivery/In transit", name: "Moving" });
    await page.locator(".side h2", { hasText: "Delivery" }).waitFor();
    await trama.rename({ ref: "delivery", name: "shipment" });
    await page.locator(".trail [aria-current=location]", { hasText: "Fulfilment" }).waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a diagram that nobody has moved stays whole in sight when its frame shrinks or it grows", async () => {
    const { root, change } = openShop();
    const { page, figure, enter } = await openPanel(root);
    await enter("Checkout", "Cart");
    const outOfSight = () =>
      page.locator(".canvas").evaluate((canvas) => {
        const frame = canvas.getBoundingClientRect();
        return [...canvas.querySelectorAll(".node")].filter((node) => {
          const { left, top, right, bottom } = node.getBoundingClientRect();
          return left < frame.left || top < frame.top || right > frame.right || bottom > frame.bottom;
        }).length;
      });
    await page.setViewportSize({ width: 560, height: 800 });
    await expect.poll(outOfSight).toBe(0);
    change(".trama/model/checkout/cart.md", [
      "### Abandoned (final)",
      "### Abandoned\n- `customer.CANCEL` → Gone\n### Gone (final)",
    ]);
    await figure("Gone").waitFor();
    await expect.poll(outOfSight).toBe(0);
  });

  test("a Proposal's changes are marked where they are read, and an invalid file is named with its line", async () => {
    const { root, trama, draft, change, read, addTask } = openShop();
    const proposal = await draft({
      [ORDER]: read(FILE)
        .replace("`payment.FAILED` → Cancelled", "`payment.FAILED` → Draft")
        .replace(/.*OUT_OF_STOCK.*\n/, "")
        .replace("customer.CANCEL", "customer.WITHDRAW"),
      "actors/customer.md": ["CANCEL", "WITHDRAW"],
      "requirements/ui/area.md": [/$/, "\nEvery screen works offline.\n"],
    });
    const task = await addTask("cart");
    await trama.taskMove({ id: task, column: "done" });
    const entry = await trama.historyAdd({ title: "Carts", summary: "Done.", tasks: [task] });
    const { page, press, enter } = await openPanel(root);
    await page.getByLabel("Proposal").selectOption(proposal);
    await page
      .locator(".canvas .changed", { hasText: "− OUT_OF_STOCK" })
      .locator(".label")
      .click({ force: true });
    await page.locator(".side .rows > div", { hasText: "OUT_OF_STOCK" }).getByText("− removed").waitFor();
    await shoot(page, "dropped-event");
    await enter("Fulfilment", "Order");
    await page.locator(".canvas .changed", { hasText: "was CANCEL" }).waitFor();
    await page.locator('.canvas .removed[aria-label*="payment.FAILED"]').press("Enter");
    await page.locator(".side").getByText("transition, removed").waitFor();
    expect(await page.locator(".side .rows b").allInnerTexts()).toEqual(["Cancelled"]);
    await shoot(page, "removed-transition");

    await press("Requirements");
    await page.locator(".page h2").getByText("~ changed").waitFor();
    await page.locator(".page .diff .added", { hasText: "works offline" }).scrollIntoViewIfNeeded();
    await shoot(page, "changed-area");
    await page.getByLabel("Proposal").selectOption("");
    change(".trama/requirements/ui/screens.md", ["## cart", "## kart"]);
    await page
      .getByRole("alert")
      .getByText(/screens\.md:\d+/)
      .waitFor();
    await shoot(page, "invalid-requirement");
    change(entry.path, [/^/, "<<<<<<< HEAD\n"]);
    await press("History");
    await page.getByRole("alert").getByText(`${entry.path}:1`).waitFor();
    await shoot(page, "invalid-history");
  });

  test("a diagram whose layout is slow is a column until that comes", async () => {
    const { page, figure } = await openPanel(openShop().root);
    const held = new Promise<Route>((resolve) => void page.route("**/elk.js", resolve));
    await page.reload();
    await figure("Checkout").waitFor();
    const column = await figure("Checkout").boundingBox();
    expect(await page.locator(".stage").getAttribute("aria-busy")).toBe("true");
    await (await held).continue();
    await page.locator(".stage[aria-busy=false]").waitFor();
    await expect.poll(() => figure("Checkout").boundingBox()).not.toEqual(column);
  });

  test("markup in names and prose stays text, in the page and in the file, and nothing is fetched", async () => {
    const { root, change, trama } = openShop();
    const markup = `<img src=x onerror=alert(1)></text><script>alert(1)</script> & ]]>`;
    const prose = `${markup} ![a](https://pictures.example/a.png) [b](javascript:alert(1)) ${"Long prose. ".repeat(80)}`;
    change(FILE, [/Shipped/g, "<b>Sent & gone"]);
    change(FILE, ["→ Delivered", `→ Delivered: ${prose}`]);
    await trama.driftNew({ ...DRIFT, refs: ["order"], title: markup, happens: prose });
    const { page, press, figure, enter } = await openPanel(root);
    const hosts = new Set();
    page.on(
      "request",
      (request) => request.url().startsWith("http") && hosts.add(new URL(request.url()).hostname),
    );
    const injected = () => page.locator("body img, body script, a[href^=javascript], svg b").count();

    await enter("Fulfilment", "Order");
    await figure("<b>Sent & gone").click();
    await page.locator(".side").getByText(markup).first().waitFor();
    await shoot(page, "long-prose");
    expect(await injected()).toBe(0);
    await press(/^Board/);
    await page.locator(".sides").getByText(markup).waitFor();
    expect([await injected(), [...hosts]]).toEqual([0, ["127.0.0.1"]]);

    const file = await page.context().browser().newPage();
    const parsed = await file.evaluate(
      (svg) => {
        const all = [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*")];
        return { tags: [...new Set(all.map(({ tagName }) => tagName))].sort(), text: all[0].textContent };
      },
      run(root, ["diagram", "order"]).stdout,
    );
    expect(parsed.tags).toEqual(["circle", "g", "path", "rect", "style", "svg", "text", "title"]);
    expect(parsed.text).toContain(markup);
  });
});
