/** Finds the OpenAPI document among the objects that an explorer's framework hangs on its element. */
globalThis.web2mdParts.push((/** @type {Shim} */ shim) => {
  const MOST_OBJECTS = 30000;

  shim.widget("api-explorer", (element) => {
    const queue = new Set([element, element.firstElementChild ?? element]);
    let left = MOST_OBJECTS;
    for (const object of queue) {
      if (!left--) break;
      // No getter is called, as one could change the page.
      const members = Object.getOwnPropertyDescriptors(object);
      // Swagger UI alone keeps it in a closure.
      if (typeof members.specJson?.value === "function") return object.specJson().toJS();
      const paths = (members.openapi ?? members.swagger) && members.paths?.value;
      if (paths && Object.keys(paths).length) return object;
      for (const { value } of Object.values(members)) {
        if (value && typeof value === "object" && !(value instanceof Node) && value.window !== value) queue.add(value);
      }
    }
    return null;
  });
});
