const SCROLL_CONTAINERS = ".maths.display, .scroller, pre[tabindex]";

/**
 * Keeps a tab stop only on the containers that overflow, which a keyboard must be able to scroll.
 * @param {ParentNode} root
 */
export function updateScrollerTabStops(root = document) {
  const observer = new ResizeObserver((entries) => {
    const overflows = entries.map(({ target }) => target.scrollWidth > target.clientWidth);
    entries.forEach(({ target }, index) => {
      if (overflows[index]) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    });
  });
  for (const container of root.querySelectorAll(SCROLL_CONTAINERS)) observer.observe(container);
}
