import { type Node, parseSync, Visitor } from "oxc-parser";

export interface Import {
  readonly specifier: string;
  readonly line: number;
}

/** Every module that a file names in a literal, types and re-exports included. Throws on a syntax error. */
export function importsOf(file: string, text: string): Import[] {
  const { program, errors } = parseSync(file, text);
  if (errors[0]) throw new Error(`Cannot parse ${file}: ${errors[0].message}`);
  const imports: Import[] = [];
  const add = (node: Node | null | undefined): void => {
    const specifier = node && literalText(node);
    if (specifier) imports.push({ specifier, line: text.slice(0, node.start).split("\n").length });
  };
  const addSource = ({ source }: { source: Node | null }): void => add(source);
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    TSImportType: addSource,
    CallExpression({ callee, arguments: [first] }) {
      if (callee.type === "Identifier" && callee.name === "require") add(first);
    },
  }).visit(program);
  return imports;
}

function literalText(node: Node): string | undefined {
  if (node.type === "TemplateLiteral") return node.quasis[0]?.value.raw;
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}
