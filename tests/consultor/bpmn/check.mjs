// Reads {name: xml} from standard input, and prints {name: [complaint]} for the files that have any.
import { json } from "node:stream/consumers";

import { BpmnModdle } from "bpmn-moddle";
import bpmnlint from "bpmnlint";
import NodeResolver from "bpmnlint/lib/resolver/node-resolver.js";

const complaints = {};
for (const [name, xml] of Object.entries(await json(process.stdin))) {
  const { rootElement, warnings } = await new BpmnModdle().fromXML(xml);
  // Some rules remember what they have seen, so each file gets its own linter.
  const config = { extends: "bpmnlint:recommended" };
  const reports = await new bpmnlint.Linter({ config, resolver: new NodeResolver() }).lint(rootElement);
  const found = [
    ...warnings.map((warning) => `moddle: ${warning.message}`),
    ...Object.entries(reports).flatMap(([rule, items]) => items.map((item) => `${rule}: ${item.id}`)),
  ];
  if (found.length) complaints[name] = found;
}
console.log(JSON.stringify(complaints));
