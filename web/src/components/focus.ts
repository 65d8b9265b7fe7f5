/** Calls `render`. If that removes the focused element or makes it inert, focuses its nearest focusable ancestor. */
export function renderPreservingFocus(root: ShadowRoot, render: () => void): void {
  const focused = root.activeElement;
  const ancestors: Element[] = [];
  for (let node = focused?.parentElement; node; node = node.parentElement) ancestors.push(node);
  render();
  const isReachable = (node: Element) => node.isConnected && !node.closest("[inert]");
  if (!focused || isReachable(focused)) return;
  const focusableAncestor = ancestors.find((node) => isReachable(node) && node.matches("[tabindex]"));
  (focusableAncestor as HTMLElement | undefined)?.focus({ preventScroll: true });
}
