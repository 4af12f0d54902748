// The compiler runs these tests: `tsc` fails if a line that is marked as an error compiles.
import { count, object, oneOf } from "../../src/frame/checks.ts";

interface Anchor {
  kind: "element" | "area";
  element: number;
  line?: number;
}

object<Anchor>({ kind: oneOf({ element: true, area: true }), element: count, line: count });

// @ts-expect-error A kind that is not listed would be dropped at run time.
object<Anchor>({ kind: oneOf({ element: true }), element: count, line: count });

// @ts-expect-error So would a field that has no check, even an optional one.
object<Anchor>({ kind: oneOf({ element: true, area: true }), element: count });
