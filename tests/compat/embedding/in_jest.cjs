/* global test, expect */
const { instance } = require("sugi");

test("draws and lays out", async () => {
  const sugi = await instance();
  expect(sugi.renderString("graph { é }", { format: "svg" })).toContain(">é</text>");
  expect(sugi.layOut({ nodes: [{ id: "a", width: 8, height: 6 }] }).width).toBe(8);
});
