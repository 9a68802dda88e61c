"""Reports from a recipe, as the wizard makes them. Skills import only `dabhand_kit.report`."""
