import { pathOfUri, uriOfPath } from "@ahp/client";
import { expect, test } from "vitest";

const POSIX = { environment: { pathStyle: "posix" } };
const WINDOWS = { environment: { pathStyle: "windows" } };

test.each([
  [POSIX, "/", "file:///"],
  [POSIX, "/a b/é#?%.txt", "file:///a%20b/%C3%A9%23%3F%25.txt"],
  [POSIX, "/c:/back\\slash", "file:///c%3A/back%5Cslash"],
  [WINDOWS, "C:\\", "file:///C:/"],
  [WINDOWS, "C:\\My files\\a.txt", "file:///C:/My%20files/a.txt"],
  [WINDOWS, "\\\\server\\share\\a", "file://server/share/a"],
  [{ defaultDirectory: "file:///c%3A/Users/me" }, "D:\\a", "file:///D:/a"],
  [{ defaultDirectory: "file:///home/me" }, "/c:/a", "file:///c%3A/a"],
  [{}, "C:\\a", "file:///C:/a"],
  [{ environment: null, defaultDirectory: 7 }, "/a", "file:///a"],
])("on the host %j, %j is %s", (handshake, path, uri) => {
  expect({ uri: uriOfPath(path, handshake).value, path: pathOfUri(uri, handshake).value }).toEqual({ uri, path });
});

test("other spellings are read too", () => {
  expect(["c:/a", "\\\\?\\c:\\a", "\\\\?\\UNC\\server\\a"].map((path) => uriOfPath(path, WINDOWS).value)).toEqual([
    "file:///c:/a",
    "file:///c:/a",
    "file://server/a",
  ]);
  expect(["file:///c%3A/a", "FILE://localhost/c:"].map((uri) => pathOfUri(uri, WINDOWS).value)).toEqual([
    "c:\\a",
    "c:\\",
  ]);
  expect(pathOfUri("file:/a", POSIX).value).toBe("/a");
});

test.each([
  [POSIX, "relative"],
  [POSIX, "C:\\a"],
  [POSIX, "/\ud800"],
  [WINDOWS, "/a"],
  [WINDOWS, "C:a"],
])("on the host %j, the path %j is refused", (handshake, path) => {
  expect(uriOfPath(path, handshake).problem.errors).toHaveProperty("path");
});

test.each([
  [POSIX, "virtual:///a"],
  [POSIX, "file://server/a"],
  [POSIX, "file:///a%2Fb"],
  [POSIX, "file:///%ff"],
  [POSIX, "file:///a?b"],
  [WINDOWS, "file:///a"],
  [WINDOWS, "file:///c:/a%5Cb"],
])("on the host %j, the URI %s is refused", (handshake, uri) => {
  expect(pathOfUri(uri, handshake).problem.errors).toHaveProperty("uri");
});
