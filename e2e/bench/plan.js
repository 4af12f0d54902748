// Prints the page that the benchmarks use unless they are given one: the example plan, repeated to 30 KB.
import { examplePlan } from "../support/agent.js";

const sections = examplePlan.slice(examplePlan.indexOf("<section"), examplePlan.indexOf("</main>"));
process.stdout.write(examplePlan.replace("</main>", `${sections.repeat(4)}</main>`));
