// Runs in the page, after axe-core. Gives a line for each fault.
async (rules) => {
  // A change of scheme fades the buttons, and axe would measure them half-way.
  await new Promise(requestAnimationFrame);
  for (const one of document.getAnimations()) if (one instanceof CSSTransition) one.finish();

  const { violations } = await axe.run({
    ...(rules && { runOnly: rules }),
    resultTypes: ["violations"],
    selectors: false,
    iframes: false,
    preload: false,
  });
  const faults = violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));

  // A table or a listing may scroll sideways in a box of its own. What scrolls downwards may not.
  const tooWide = [...document.querySelectorAll("html, dialog, .overflow-y-auto")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `scrolls sideways: ${box.cloneNode().outerHTML}`);
  return [...faults, ...tooWide];
};
