import { commands, Disposable, window } from "vscode";

/**
 * A typed name may be new, so Enter must not replace it with a suggestion that happens to match. The manifest's
 * keybindings make Enter insert a line break unless the context key `trama.isSuggestionSelected` is set. Up, Down
 * and Ctrl+Space set it at once, and then call `trama.markSuggestionSelected`, which arrives here in order with
 * the cursor events. The next cursor movement clears it.
 */
export function trackSuggestionSelection(): Disposable {
  let isSelected = false;
  function setSelected(value: boolean): void {
    if (value === isSelected) return;
    isSelected = value;
    void commands.executeCommand("setContext", "trama.isSuggestionSelected", value);
  }
  return Disposable.from(
    commands.registerCommand("trama.markSuggestionSelected", () => setSelected(true)),
    window.onDidChangeTextEditorSelection(() => setSelected(false)),
  );
}
