import { inspect } from '@/lib/scoring/checks/inspect';
import { scoreFrom } from '@/lib/scoring/dimensions';

export const DESCRIPTION =
  'Turns merged pull requests into release notes, grouped by kind of change. Use when someone asks for a changelog, release notes or a summary of what shipped since a tag.';

export const STEPS = `1. Find the last tag with \`git describe --tags\`.
2. Run \`scripts/collect.sh\` to list the pull requests merged since then.
3. Sort them into features, fixes and breaking changes, following [the style guide](references/style.md).
4. Check that every pull request appears exactly once, and show the result.
`;

export const GOOD = `---
name: release-notes
description: ${DESCRIPTION}
---

# Release notes

Write for people who use the product and have not read its code. Each entry is one sentence in the present tense,
which says what they can now do. Leave out changes that they cannot notice, such as refactoring or new tests.

## Steps

${STEPS}
## Example

\`\`\`markdown
- Exports keep their column order (#41)
\`\`\`

## Problems

If the repository has no tag, start from its first commit and say so. If a title does not explain the change, read
the diff before writing the entry. Breaking changes always come first, each with the action that a reader must take.
`;

export const CHINESE = `---
name: release-notes
description: 把已合并的拉取请求整理成发布说明，并按变更类型分组。当用户需要更新日志、发布说明或某个标签之后的变更摘要时使用。
---

# 发布说明

读者是产品的使用者，他们没有读过代码。每个条目只写一句话，说明他们现在可以做什么。重构、新增测试等察觉不到的变更不必列出。

## 步骤

1. 用 \`git describe --tags\` 找到最近的标签。
2. 运行 \`scripts/collect.sh\`，列出此后合并的拉取请求。
3. 按照[写作规范](references/style.md)分为新功能、修复和不兼容变更。
4. 检查每个拉取请求恰好出现一次，然后展示结果。

## 示例

\`\`\`markdown
- 导出的文件保持原有列顺序 (#41)
\`\`\`

## 问题

如果仓库没有标签，就从第一个提交开始，并加以说明。如果标题没有讲清变更，先阅读差异再写条目。不兼容变更总是排在最前面，并写明读者必须采取的措施。
`;

export const JAPANESE = `---
name: release-notes
description: マージ済みのプルリクエストを変更の種類ごとに整理し、リリースノートを作成します。変更履歴、リリースノート、タグ以降の変更の要約を求められたときに使います。
---

# リリースノート

読者は製品の利用者で、コードは読んでいません。各項目は一文にまとめ、新しくできるようになったことを書きます。リファクタリングやテストの追加など、利用者が気づかない変更は省きます。

## 手順

1. \`git describe --tags\` で直近のタグを調べます。
2. \`scripts/collect.sh\` を実行し、それ以降にマージされたプルリクエストを一覧にします。
3. [文体の指針](references/style.md)に従い、新機能、修正、互換性のない変更に分類します。
4. すべてのプルリクエストが一度だけ載っていることを確認し、結果を示します。

## 例

\`\`\`markdown
- 書き出したファイルが列の順序を保ちます (#41)
\`\`\`

## 問題

タグがない場合は最初のコミットから始め、その旨を伝えます。題名から変更が分からない場合は、差分を読んでから項目を書きます。互換性のない変更は常に先頭に置き、読者が取るべき対応を添えます。
`;

export const SPANISH = `---
name: release-notes
description: Convierte las solicitudes fusionadas en notas de versión, agrupadas por tipo de cambio. Úsala cuando alguien pida un registro de cambios o un resumen de lo publicado desde una etiqueta.
---

# Notas de versión

Escribe para quienes usan el producto y no han leído su código. Cada entrada es una frase en presente que dice lo que
ahora pueden hacer. Omite los cambios que no pueden notar, como las refactorizaciones o las pruebas nuevas.

## Pasos

1. Busca la última etiqueta con \`git describe --tags\`.
2. Ejecuta \`scripts/collect.sh\` para listar las solicitudes fusionadas desde entonces.
3. Clasifícalas en novedades, correcciones y cambios incompatibles, según [la guía](references/style.md).
4. Comprueba que cada solicitud aparece una sola vez y muestra el resultado.

## Ejemplo

\`\`\`markdown
- Las exportaciones conservan el orden de las columnas (#41)
\`\`\`

## Problemas

Si el repositorio no tiene etiquetas, empieza por el primer commit y dilo. Si un título no explica el cambio, lee las
diferencias antes de escribir la entrada. Los cambios incompatibles van siempre primero, con lo que debe hacer el lector.
`;

export const COMPANIONS = { 'scripts/collect.sh': 'git log --merges\n', 'references/style.md': '# Style\n' };

export const skill = (main = GOOD, files = COMPANIONS, rest = {}) => ({
  folder: 'release-notes',
  entry: 'SKILL.md',
  files: Object.entries({ 'SKILL.md': main, ...files }).map(([name, text]) => ({
    name,
    bytes: Buffer.from(text),
    link: false,
  })),
  others: [],
  ...rest,
});

export const findingsOf = async (content) => (await inspect(content)).findings;

export const rulesOf = async (content) => (await findingsOf(content)).map(({ rule }) => rule);

/** Structure, trigger, security and functional. */
export const scoresOf = async (content) => {
  const findings = await findingsOf(content);
  return ['structure', 'trigger', 'security', 'functional'].map((dimension) => scoreFrom(findings, dimension));
};
